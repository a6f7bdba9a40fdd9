package main

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// A draft is a file that is written beside its place, and then takes that whole or not at all.
type draft struct {
	*os.File
	place string
}

// newDraft fails if the file could not be saved, so that a long run need not find that out at its end.
func newDraft(path string) (*draft, error) {
	if path == "" {
		return nil, errors.New("--save: needs the name of a file")
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	mode := fs.FileMode(0o666)
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("--save %s: is not a regular file", path)
	} else if err == nil {
		mode = info.Mode().Perm()
	}
	file, err := os.OpenFile(filepath.Join(filepath.Dir(path), ".carom-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, fmt.Errorf("--save %s: %w", path, cmp.Or(errors.Unwrap(err), err))
	}
	return &draft{file, path}, nil
}

// discard does nothing to a draft that has taken its place.
func (d *draft) discard() {
	_ = d.Close()
	_ = os.Remove(d.Name())
}

// checkSavable fails if saveAtomically could not begin. It leaves nothing behind.
func checkSavable(path string) error {
	d, err := newDraft(path)
	if err == nil {
		d.discard()
	}
	return err
}

// saveAtomically leaves at path all that write gives, or else what was there before.
func saveAtomically(path string, write func(io.Writer) error) error {
	d, err := newDraft(path)
	if err != nil {
		return err
	}
	defer d.discard()
	buffered := bufio.NewWriter(d)
	err = cmp.Or(write(buffered), buffered.Flush(), d.Sync(), d.Close())
	if err == nil {
		err = os.Rename(d.Name(), d.place)
	}
	if err != nil {
		return fmt.Errorf("--save %s: %w", path, err)
	}
	return nil
}
