package main

import (
	"bytes"
	"os"
	"testing"
)

func TestGeneratedKernelsAreCurrent(t *testing.T) {
	files, err := compile()
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range files {
		if got, err := os.ReadFile(path); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is stale or missing: run go generate ./...", path)
		}
	}
}
