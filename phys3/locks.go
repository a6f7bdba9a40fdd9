package phys3

import "github.com/carom-physics/carom/internal/d3/space"

// Locks is a set of world axes along or about which a dynamic body cannot move. Combine them with |.
type Locks uint8

// The locks. LockZ | LockRotationX | LockRotationY keeps a body in its plane of z.
const (
	LockX         = Locks(space.LockX)
	LockY         = Locks(space.LockY)
	LockZ         = Locks(space.LockZ)
	LockRotationX = Locks(space.LockRotationX)
	LockRotationY = Locks(space.LockRotationY)
	LockRotationZ = Locks(space.LockRotationZ)
)

const allLocks = LockX | LockY | LockZ | LockRotationX | LockRotationY | LockRotationZ
