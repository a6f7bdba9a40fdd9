package meshfile

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/suggest"
)

// MaterialNames numbers the materials of a file, from 1. Number 0 is no material, whose name is "".
type MaterialNames struct {
	names   []string
	numbers map[string]int32
}

// Number returns that of a name, which it adds if it is new.
func (m *MaterialNames) Number(name string) int32 {
	if name != "" && m.numbers[name] == 0 {
		if m.numbers == nil {
			m.numbers = map[string]int32{}
		}
		name = strings.Clone(name) // so that it does not keep its file in memory
		m.names = append(m.names, name)
		m.numbers[name] = int32(len(m.names))
	}
	return m.numbers[name]
}

// Name returns that of a number.
func (m *MaterialNames) Name(number int32) string {
	if number == 0 {
		return ""
	}
	return m.names[number-1]
}

// Materials says what each triangle of a surface is made of. The zero value says nothing of any.
type Materials struct {
	Names   *MaterialNames
	numbers []int32 // up to the last triangle that has a material
}

// Number returns that of a triangle's material, which is 0 if there is no such triangle.
func (m Materials) Number(triangle int) int32 {
	if triangle < 0 || triangle >= len(m.numbers) {
		return 0
	}
	return m.numbers[triangle]
}

// Name returns that of a triangle's material, or "".
func (m Materials) Name(triangle int) string { return m.Names.Name(m.Number(triangle)) }

func (m *Materials) set(triangle int, number int32) {
	if number != 0 {
		m.numbers = append(append(m.numbers, make([]int32, triangle-len(m.numbers))...), number)
	}
}

// choose returns, for some triangles, the place of each one's material in a list of names, or else the list's length.
func (m Materials) choose(list []string, triangles int) ([]uint8, error) {
	places := map[int32]int{}
	for i, name := range list {
		if name != "" && m.Names.numbers[name] == 0 {
			return nil, fmt.Errorf("the file has no material %.60q%s", name, suggest.Hint(name, m.Names.names))
		}
		places[m.Names.numbers[name]] = i
	}
	chosen := make([]uint8, triangles)
	for i := range chosen {
		place, listed := places[m.Number(i)]
		if !listed {
			place = len(list)
		}
		if place > math.MaxUint8 {
			return nil, errors.New("must be at most 255 materials, unless they are all of the file's")
		}
		chosen[i] = uint8(place)
	}
	return chosen, nil
}

type namedRecipe struct {
	mesh *geom3.Mesh
	list string
}

// Materials returns those of a file from which the library has made a geometry.
func (l *Library) Materials(name string) Materials { return l.surfaces[cleanName(name)].Materials }

// WithMaterials returns a mesh that the library made from a file, with each triangle numbered by the place of its
// material in a list of names. Shapes with the same list share it.
func (l *Library) WithMaterials(name string, mesh *geom3.Mesh, list []string) (*geom3.Mesh, error) {
	r, s := namedRecipe{mesh, fmt.Sprintf("%q", list)}, l.surfaces[cleanName(name)]
	if made, ok := l.named[r]; ok {
		return made, nil
	}
	made, err := l.number(name, s, mesh, list)
	if err != nil {
		return nil, err
	}
	if l.named == nil {
		l.named = map[namedRecipe]*geom3.Mesh{}
	}
	l.named[r] = made
	return made, nil
}

func (l *Library) number(name string, s *Surface, mesh *geom3.Mesh, list []string) (*geom3.Mesh, error) {
	if base, scale := mesh.Unscaled(); base != mesh { // all its scales share the numbers
		numbered, err := l.WithMaterials(name, base, list)
		if err != nil {
			return nil, err
		}
		return numbered.Scaled(scale)
	}
	l.namedSize += len(s.Triangles)
	if l.namedSize > MaxTriangles {
		return nil, fmt.Errorf("the scene's mesh files, counted once for each list of materials, hold more than the limit of %d triangles", MaxTriangles)
	}
	numbers, err := s.choose(list, len(s.Triangles))
	if err != nil {
		return nil, err
	}
	return mesh.WithMaterials(numbers)
}
