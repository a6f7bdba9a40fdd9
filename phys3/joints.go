//carom:derive

package phys3

import "github.com/carom-physics/carom/internal/digest"

// joints holds a world's joints.
type joints struct{}

func (j *joints) count() int   { return 0 }
func (j *joints) clearEvents() {}

func (w *World) prepareJoints()          {}
func (w *World) finishJoints()           {}
func (w *World) hashJoints(*digest.Hash) {}

// keptApart reports whether a joint keeps two bodies from colliding. Many workers call it at once.
func (w *World) keptApart(a, b int32) bool { return false }
