//carom:derive

package phys3

import "github.com/carom-physics/carom/internal/digest"

// ambient holds a world's fields, particles and shrapnel.
type ambient struct{}

func (a *ambient) particleCount() int { return 0 }

func (w *World) beginAmbient(dt float64)  {}
func (w *World) stepAmbient()             {}
func (w *World) hashAmbient(*digest.Hash) {}

// applyFields adds to a dynamic body's force for the running step. Many workers call it at once.
func (w *World) applyFields(i int32) {}
