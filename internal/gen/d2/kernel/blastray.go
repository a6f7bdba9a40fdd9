package kernel

import "github.com/carom-physics/carom/internal/gen/lane"

// A blast in the plane needs no rays.
var rayKernels []lane.Kernel
