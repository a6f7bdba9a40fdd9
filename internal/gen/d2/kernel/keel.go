package kernel

import "github.com/carom-physics/carom/internal/gen/lane"

// A contact in the plane slides along one line, and so needs no keel.
var keelKernels []lane.Kernel
