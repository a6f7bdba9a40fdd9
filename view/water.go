package view

// A wavy is the key of the mesh of one shape that has waves. The page draws each such mesh under its own surface.
type wavy struct {
	geometry any
	shape    uint64
}

// A waveClock follows that of a world's waves, so that they are drawn as far through the last step as the bodies are.
type waveClock struct {
	time, step float64 // s
	steps      int
}

// read returns the time a share alpha through the last step, of a world that has taken so many.
func (c *waveClock) read(time float64, steps int, alpha float64) float64 {
	if steps > c.steps && time > c.time {
		c.step = (time - c.time) / float64(steps-c.steps)
	}
	c.time, c.steps = time, steps
	return time - (1-alpha)*c.step
}
