package main

import (
	"bytes"
	"errors"
	"os"
	"testing"
)

func TestTheSchemaIsThatOfTheManual(t *testing.T) {
	want, err := generate()
	got, readErr := os.ReadFile(schemaPath)
	if err := errors.Join(err, readErr); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(got, want) {
		t.Error("the schema is stale: run go generate ./internal/gen/schema")
	}
}
