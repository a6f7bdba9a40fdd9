//carom:derive

package geom3

import "github.com/carom-physics/carom/internal/invalid"

// ValueError is what the Validate method of a geometry or a def returns. Its Name is that of the field at fault,
// such as "Size.Y", and its Err is the cause. It is the same type in both dimensions.
type ValueError = invalid.Error
