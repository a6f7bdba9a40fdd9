package phys2

import "github.com/carom-physics/carom/internal/d2/space"

// Locks is a set of world axes along which a dynamic body cannot move. Combine them with |.
type Locks uint8

// The locks. [BodyDef.FixedRotation] locks rotation.
const (
	LockX = Locks(space.LockX)
	LockY = Locks(space.LockY)
)

const allLocks = LockX | LockY
