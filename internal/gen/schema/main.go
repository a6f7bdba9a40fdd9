// Schema writes the JSON Schema of scene files from the tables of docs/scene-files.md, so that the two cannot differ.
// Package scene's tests hold the schema against the reader.
package main

//go:generate go run .

import (
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"os"
	"regexp"
	"slices"
)

const (
	manualPath = "../../../docs/scene-files.md"
	schemaPath = "../../../scene/scene.schema.json"
)

type schema = map[string]any

func main() {
	text, err := generate()
	if err == nil {
		err = os.WriteFile(schemaPath, text, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// generate uses draft 7, which editors know best.
func generate() ([]byte, error) {
	manual, err := os.ReadFile(manualPath)
	if err != nil {
		return nil, err
	}
	sections, definitions := readSections(string(manual)), schema{}
	var byDimensions []schema
	for _, dimensions := range []int{2, 3} {
		b := builder{dimensions, sections, definitions}
		byDimensions = append(byDimensions, when("dimensions", dimensions, b.object("scene")))
	}
	return format(schema{
		"$schema":     "http://json-schema.org/draft-07/schema#",
		"$comment":    "Code generated from docs/scene-files.md by internal/gen/schema. DO NOT EDIT.",
		"title":       "Carom scene",
		"type":        "object",
		"required":    []string{"carom", "dimensions"},
		"properties":  schema{"carom": schema{"const": 1}, "dimensions": schema{"enum": []int{2, 3}}},
		"allOf":       byDimensions,
		"definitions": definitions,
	})
}

// format puts each definition on a line.
func format(root schema) ([]byte, error) {
	text, err := json.Marshal(root)
	return append(definitionName.ReplaceAll(text, []byte("\n$0")), '\n'), err
}

var definitionName = regexp.MustCompile(`"[23]D\.[^"]+":`)

func when(key string, value any, then schema) schema {
	return schema{"if": schema{"required": []string{key}, "properties": schema{key: schema{"const": value}}}, "then": then}
}

// A builder makes the definitions of one dimension.
type builder struct {
	dimensions  int
	sections    map[string]*section
	definitions schema
}

// define returns a reference to a definition, which it makes on first use.
func (b builder) define(name string, build func() schema) schema {
	name = fmt.Sprintf("%dD.%s", b.dimensions, name)
	if b.definitions[name] == nil {
		b.definitions[name] = build()
	}
	return schema{"$ref": "#/definitions/" + name}
}

// object returns the schema of the section with this anchor.
func (b builder) object(anchor string) schema {
	return b.define(anchor, func() schema {
		s := b.sections[anchor]
		if s == nil {
			log.Panicf("the manual has no section %q", anchor)
		}
		if s.types == nil {
			return b.variant(s, "")
		}
		var names []string
		var variants []schema
		for _, t := range s.types {
			if t.dimensions == 0 || t.dimensions == b.dimensions {
				names = append(names, t.name)
				variants = append(variants, when("type", t.name, b.define(anchor+"."+t.name, func() schema { return b.variant(s, t.name) })))
			}
		}
		return schema{"type": "object", "required": []string{"type"}, "properties": schema{"type": schema{"enum": names}}, "allOf": variants}
	})
}

// variant returns the schema of a section's objects of one type, or of all if it has no types.
func (b builder) variant(s *section, kind string) schema {
	properties, required := schema{}, []string{}
	if kind != "" {
		properties["type"] = schema{"const": kind}
	}
	keys := slices.Clone(s.keys)
	for _, anchor := range s.includes {
		keys = append(keys, b.sections[anchor].keys...)
	}
	for _, k := range keys {
		if k.dimensions != 0 && k.dimensions != b.dimensions || k.types != nil && !slices.Contains(k.types, kind) {
			continue
		}
		described := func() schema {
			property := schema{"description": k.description()}
			maps.Copy(property, b.value(k.value))
			return property
		}
		if kind != "" && k.types == nil { // every type has it alike
			properties[k.name] = b.define(s.anchor+"-"+k.name, described)
		} else {
			properties[k.name] = described()
		}
		if k.usual == "required" {
			required = append(required, k.name)
		}
	}
	return schema{"type": "object", "properties": properties, "required": required, "additionalProperties": false}
}
