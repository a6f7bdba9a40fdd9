package meshfile

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

// Identity is the same for the shapes that share some materials. It is nil if no triangle has one.
func (m Materials) Identity() *int32 {
	if len(m.numbers) == 0 {
		return nil
	}
	return &m.numbers[0]
}

// MarshalJSON lists the triangles of each name, as a saved run stores them.
func (m Materials) MarshalJSON() ([]byte, error) {
	byName := map[string][]int{}
	for triangle := range m.numbers {
		byName[m.Name(triangle)] = append(byName[m.Name(triangle)], triangle)
	}
	return json.Marshal(byName)
}

// UnmarshalJSON reads what [Materials.MarshalJSON] wrote.
func (m *Materials) UnmarshalJSON(text []byte) error {
	var byName map[string][]int
	if err := json.Unmarshal(text, &byName); err != nil {
		return err
	}
	count := 0
	for _, triangles := range byName {
		count += len(triangles)
	}
	*m = Materials{&MaterialNames{}, make([]int32, count)}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		number := m.Names.Number(name)
		for _, triangle := range byName[name] {
			if triangle < 0 || triangle >= count {
				return fmt.Errorf("there is no triangle %d among %d", triangle, count)
			}
			m.numbers[triangle] = number
		}
	}
	return nil
}
