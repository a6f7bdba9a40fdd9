//carom:derive

package scene

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"

	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/d3/stage"
)

// Save writes the run as it is now: the world's snapshot, with the scene file and the files that it names.
// A scene that is loaded from that goes on as this one would, to the bit, with its names and its remaining actions.
func (s *Scene3D) Save(to io.Writer) error {
	entries := maps.Clone(s.file.sources)
	if s.file.snapshot == nil { // labels never change, so a resumed run keeps what it came with
		labels, err := json.Marshal(s.stage.Labels())
		if err != nil {
			return err
		}
		entries[labelsEntry] = labels
	}
	entries[snapshotEntry] = s.World().Snapshot(nil)
	return entries.save(to)
}

// resume takes a scene that has just been built to where its run was saved, if it was.
func (s *Scene3D) resume() error {
	if s.file.snapshot == nil {
		return nil
	}
	types := map[phys3.Joint]phys3.JointType{}
	for j := range s.World().Joints() {
		types[j] = j.Type()
	}
	var labels *stage.Labels
	if text, given := s.file.sources[labelsEntry]; given {
		if err := json.Unmarshal(text, &labels); err != nil {
			return fmt.Errorf("%s: %s is damaged: %w", s.file.name, labelsEntry, err)
		}
	}
	if err := s.stage.Restore(s.file.snapshot, labels); err != nil {
		return fmt.Errorf("%s: %w", s.file.name, err)
	}
	for j, was := range types {
		if j.Valid() && j.Type() != was { // an action could give it a setting that it does not take
			return fmt.Errorf("%s: the snapshot is not of the scene that is saved with it", s.file.name)
		}
	}
	return nil
}
