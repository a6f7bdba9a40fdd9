package kernel

// The one angular row is the twist.
const linearRows, angularRows = 2, 1

// A Rot is a rotation. It stores cos-1, so that zero is none.
type Rot struct{ CosLess1, Sin Float }

var (
	noVec     = Vec{zero, zero}
	noAngular = Angular{zero}
	noRot     = Rot{zero, zero}
)

// rotation takes what halfTurn returns.
func rotation(sin Angular, cosLess1 Float) Rot {
	twice := sin.Value.Add(sin.Value)
	return Rot{twice.Mul(sin.Value).Neg(), twice.Mul(cosLess1.Add(one))}
}

func (r Rot) x() Vec { return Vec{r.CosLess1.Add(one), r.Sin} }

// mul returns the rotation that applies o, then r.
func (r Rot) mul(o Rot) Rot {
	moved := r.moves(o.x())
	return Rot{o.CosLess1.Add(moved.X), o.Sin.Add(moved.Y)}
}

// moves returns how far r moves the end of an arm.
func (r Rot) moves(arm Vec) Vec { return arm.scale(r.CosLess1).add(swing(Angular{r.Sin}, arm)) }

func (r Rot) inverse() Rot { return Rot{r.CosLess1, r.Sin.Neg()} }

// turns returns a spin whose axis r has turned, which in the plane leaves it as it was.
func (Rot) turns(w Angular) Angular { return w }

// turnsInertia returns an inertia that r has turned, times a number.
func (Rot) turnsInertia(m Inertia, by Float) Inertia { return Inertia{m.Value.Mul(by)} }

func (r Rot) onlyIf(flag Float) Rot { return Rot{r.CosLess1.Mul(flag), r.Sin.Mul(flag)} }

func (r Rot) axes() [linearRows]Vec { return [...]Vec{r.x(), {r.Sin.Neg(), r.x().X}} }

// vector returns the angle of a rotation, which is the sum of its parts.
func (Rot) vector(sum Angular) Angular { return sum }

// anglesTo returns the axis and value of the twist from frame r to frame o.
func (r Rot) anglesTo(o Rot) (axes [angularRows]Angular, angles [angularRows]Float) {
	return [...]Angular{{one}}, [...]Float{atan2(r.x().cross(o.x()).Value, r.x().dot(o.x()))}
}

// A SwingEffort is empty: no axle swings in 2D.
type SwingEffort struct{}

func (SwingEffort) scale(Float) SwingEffort { return SwingEffort{} }
func (link) addSwing(*Rows)                 {}
func (link) addCone(*Rows)                  {}
func (*pass) keepInCone()                   {}
func (*pass) swing()                        {}

func (link) pastCone() Float         { return zero }
func (link) coneSlack(Substep) Float { return zero }

// pinsWind says that a pin is a hinge, and counts its turns.
const pinsWind = true

func vecOf(r Rows) Vec      { return Vec{r[0], r[1]} }
func partsOf(v Vec) []Float { return []Float{v.X, v.Y} }

// levers returns the moment of a unit force along each of the world's axes, at the end of an arm.
func levers(arm Vec) [linearRows]Angular { return [...]Angular{{arm.Y.Neg()}, {arm.X}} }

// skew returns the cross product of two spins, which are parallel.
func skew(_, _ Angular) Angular { return noAngular }

// onlyAngle returns the angle of a turn.
func onlyAngle(turn Angular) Float { return turn.Value }

// A Swivel is empty: a general joint has but one way to turn, on which its spring acts.
type Swivel struct{}

// A SwivelStep is empty too.
type SwivelStep struct{}

func (*SwivelStep) begin(*Swivel) {}

func (link) mix(int) []Float { return nil }

func (k link) springStretch(a drivenRow) Float { return k.Values[a.row].Sub(a.Rest) }

func (link) angles(a, b Rot) ([angularRows]Angular, [angularRows]Float) { return a.anglesTo(b) }
