package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

const (
	changelog      = "CHANGELOG.md"
	releaseHeading = "## Unreleased"
	stepsHeading   = "### Upgrade steps"
)

// upgradeSteps returns the text of the next release's upgrade steps. Those of earlier ones excuse no new break.
func upgradeSteps(root string) (string, error) {
	text, err := os.ReadFile(filepath.Join(root, changelog))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	var steps strings.Builder
	var release, section string
	for line := range strings.Lines(string(text)) {
		switch {
		case strings.HasPrefix(line, "## "):
			release, section = strings.TrimSpace(line), ""
		case strings.HasPrefix(line, "### "):
			section = strings.TrimSpace(line)
		case release == releaseHeading && section == stepsHeading:
			steps.WriteString(line)
		}
	}
	return steps.String(), nil
}

// decoration matches what apidiff puts round a name: a prefix, a receiver's marks, type parameters and a remark.
var decoration = regexp.MustCompile(`^package |\./|[(*)]|\[.*\]|,.*`)

// nameOf returns what a change concerns, as the changelog spells it: phys3.World.Step for "./phys3.(*World).Step: removed".
func nameOf(message, module string) string {
	subject, _, _ := strings.Cut(message, ": ")
	return strings.TrimPrefix(decoration.ReplaceAllString(subject, ""), module+"/")
}
