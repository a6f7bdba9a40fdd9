package playground

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// records are the best times, in seconds, by the name of the maze.
type records struct {
	best map[string]float64
	file string // or "", to keep them in memory
	err  error  // why the file is not in use
}

func openRecords(file string) *records {
	r := &records{best: map[string]float64{}, file: file}
	r.check(r.load())
	return r
}

// enter reports whether a time is the best so far, and keeps it if so.
func (r *records) enter(name string, seconds float64) bool {
	r.check(r.load()) // another playground may have added to the file
	if !r.keep(name, seconds) {
		return false
	}
	r.check(r.save())
	return true
}

func (r *records) keep(name string, seconds float64) bool {
	if best, ok := r.best[name]; ok && best <= seconds {
		return false
	}
	r.best[name] = seconds
	return true
}

// check gives up the file after an error, so that one which could not be read is never overwritten.
func (r *records) check(err error) {
	if err != nil {
		r.file, r.err = "", fmt.Errorf("best times will not be saved in %s: %w", r.file, err)
	}
}

func (r *records) load() error {
	if r.file == "" {
		return nil
	}
	data, err := os.ReadFile(r.file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var saved map[string]float64
	if err == nil {
		err = json.Unmarshal(data, &saved)
	}
	if err != nil {
		return err
	}
	for name, seconds := range saved {
		r.keep(name, seconds)
	}
	return nil
}

func (r *records) save() error {
	if r.file == "" {
		return nil
	}
	data, err := json.MarshalIndent(r.best, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(r.file), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(r.file+".new", data, 0o644); err != nil {
		return err
	}
	return os.Rename(r.file+".new", r.file)
}
