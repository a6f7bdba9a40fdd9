//carom:derive

package kernel

import "github.com/carom-physics/carom/internal/gen/lane"

// These find the few constraints that need more work, so that Go need not look at each.

func markExpired(c *Contact, expired lane.Bits) { expired.Set(c.Spare.Less(zero)) }

func markBroken(l *Linkage, broken lane.Bits) { broken.Set(zero.Less(l.Broken)) }
