package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestASaveThatFailsLeavesTheOldFileAndNoOther(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.snapshot")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	full := errors.New("the disk is full")
	err := saveAtomically(path, func(to io.Writer) error {
		_, _ = to.Write(make([]byte, 1<<16))
		return full
	})
	kept, _ := os.ReadFile(path)
	files, _ := os.ReadDir(filepath.Dir(path))
	if !errors.Is(err, full) || string(kept) != "old" || len(files) != 1 {
		t.Errorf("the error is %v, the file has %d bytes, and the folder %d files", err, len(kept), len(files))
	}
}
