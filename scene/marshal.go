package scene

import (
	"errors"
	"fmt"

	"github.com/carom-physics/carom/scene/internal/doc"
	"github.com/carom-physics/carom/scene/internal/emit"
)

// marshal puts f's header before a world's keys. It reads the result, so that no file is written that cannot be loaded.
func (f *File) marshal(world emit.Object) ([]byte, error) {
	var root emit.Object
	root.Set("carom", emit.Int(formatVersion))
	root.Set("dimensions", emit.Int(f.dimensions))
	root.Text("title", f.title)
	root.Text("description", f.description)
	root.NumberUnless("hertz", f.hertz, defaultHertz)
	root.Texts("properties", f.properties)
	text := append(root, world...).File()

	if _, err := Parse("", text); err != nil {
		if mistake := (*doc.Mistake)(nil); errors.As(err, &mistake) {
			mistake.Place = "scene" // the text that it was in is not handed out
		}
		return nil, fmt.Errorf("the world cannot be written as a %w", err)
	}
	return text, nil
}
