package main

import (
	"regexp"
	"strings"
)

// A section is the part of the manual under one heading, which describes one kind of object.
type section struct {
	anchor   string
	types    []objectType
	keys     []key
	includes []string // the anchors of sections whose keys it also takes
}

type objectType struct {
	name       string
	dimensions int // or 0 for both
}

type key struct {
	name, value, usual, meaning string
	types                       []string // or nil for all
	dimensions                  int      // or 0 for both
}

var (
	link         = regexp.MustCompile(`\[[^\]]+\]\(#([a-z-]+)\)`)
	dimensionsOf = map[string]int{"2D": 2, "3D": 3}
)

func readSections(manual string) map[string]*section {
	sections, current := map[string]*section{}, &section{}
	var header []string
	for line := range strings.Lines(manual) {
		line = strings.TrimSpace(line)
		switch {
		case strings.HasPrefix(line, "##"):
			current = &section{anchor: strings.ReplaceAll(strings.ToLower(strings.TrimLeft(line, "# ")), " ", "-")}
			sections[current.anchor] = current
		case strings.HasPrefix(line, "It also takes"):
			for _, match := range link.FindAllStringSubmatch(line, -1) {
				current.includes = append(current.includes, match[1])
			}
		case !strings.HasPrefix(line, "|"):
			header = nil
		case header == nil:
			header = cells(line)
		case !strings.HasPrefix(line, "|---"):
			row := map[string]string{}
			for i, cell := range cells(line) {
				row[header[i]] = cell
			}
			current.add(row)
		}
	}
	return sections
}

func cells(line string) []string {
	all := strings.Split(strings.Trim(line, "|"), "|")
	for i := range all {
		all[i] = strings.TrimSpace(all[i])
	}
	return all
}

// words splits a list such as "`a`, `b`".
func words(cell string) []string { return strings.Split(strings.ReplaceAll(cell, "`", ""), ", ") }

func (s *section) add(row map[string]string) {
	if name := row["type"]; name != "" {
		s.types = append(s.types, objectType{words(name)[0], dimensionsOf[row["in"]]})
	}
	if row["key"] == "" {
		return
	}
	k, types := key{value: row["value"], usual: row["default"], meaning: row["meaning"]}, row["for"]
	if first, rest, _ := strings.Cut(types, " "); dimensionsOf[first] != 0 {
		k.dimensions, types = dimensionsOf[first], rest
	}
	if types != "" && types != "all" {
		k.types = words(types)
	}
	for _, k.name = range words(row["key"]) {
		s.keys = append(s.keys, k)
	}
}

func (k key) description() string {
	if k.usual == "" || k.usual == "required" {
		return k.meaning
	}
	return k.meaning + " (default: " + k.usual + ")"
}
