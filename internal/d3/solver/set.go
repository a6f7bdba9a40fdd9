//carom:derive

package solver

import "github.com/carom-physics/carom/internal/simd"

// Kernels returns the set that the solver runs, for the rest of its world to run too.
func (s *Solver) Kernels() simd.Set { return s.kernels }
