package main

import (
	"fmt"
	"log"
	"strings"
)

// value returns the schema of a table's "value" column, such as "number or list of number".
func (b builder) value(text string) schema {
	if items, found := strings.CutPrefix(text, "list of "); found {
		return schema{"type": "array", "items": b.value(items)}
	}
	if items, found := strings.CutPrefix(text, "pair of "); found {
		return tuple(2, b.value(items))
	}
	if first, rest, found := strings.Cut(text, " or "); found && rest != "more" {
		return anyOf(b.value(first), b.value(rest))
	}
	if match := link.FindStringSubmatch(text); match != nil {
		return anyOf(b.object(match[1])) // beside a bare reference, a description would be ignored
	}
	if strings.HasPrefix(text, "`") {
		return schema{"enum": words(text)}
	}
	var least, most float64
	if _, err := fmt.Sscanf(text, "whole %g to %g", &least, &most); err == nil {
		return schema{"type": "integer", "minimum": least, "maximum": most}
	}
	if _, err := fmt.Sscanf(text, "%g to %g", &least, &most); err == nil {
		return schema{"type": "number", "minimum": least, "maximum": most}
	}
	if simple, found := simpleValues[text]; found {
		return simple
	}
	return anyOf(b.define(text, func() schema { return b.compound(text) }))
}

var simpleValues = map[string]schema{
	"number":    {"type": "number"},
	"positive":  {"type": "number", "exclusiveMinimum": 0},
	"0 or more": {"type": "number", "minimum": 0},
	"whole":     {"type": "integer"},
	"text":      {"type": "string"},
	"switch":    {"type": "boolean"},
	"null":      {"type": "null"},
}

func (b builder) compound(name string) schema {
	flat := b.dimensions == 2
	switch {
	case name == "vector":
		return tuple(b.dimensions, b.value("number"))
	case name == "cell":
		return tuple(b.dimensions, b.value("whole"))
	case name == "angle":
		return schema{"type": []string{"number", "string"}, "pattern": `^[-+.0-9e]+ ?(deg|degrees|°|rad|radians)$`}
	case flat && (name == "spin" || name == "rotation"):
		return b.value("angle")
	case name == "spin":
		return tuple(3, b.value("angle"))
	case name == "rotation":
		return anyOf(tuple(4, b.value("number")), b.object("axis-and-angle"))
	case flat && name == "moments":
		return b.value("positive")
	case name == "moments":
		return tuple(3, b.value("positive"))
	case name == "colour":
		return schema{"type": "string", "pattern": `^(#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})|[a-zA-Z]+)$`}
	case name == "layers":
		return b.value("list of whole 0 to 63")
	case name == "bits":
		return schema{"type": []string{"integer", "string"}, "minimum": 0, "pattern": `^[0-9]{1,20}$`}
	case name == "properties":
		return schema{"type": "object", "additionalProperties": schema{"type": []string{"string", "number", "boolean"}}}
	case flat && name == "lock":
		return b.value("`x`, `y`")
	case name == "lock":
		return b.value("`x`, `y`, `z`, `rotationX`, `rotationY`, `rotationZ`")
	}
	log.Panicf("the manual has an unknown kind of value, %q", name)
	return nil
}

func tuple(length int, item schema) schema {
	return schema{"type": "array", "items": item, "minItems": length, "maxItems": length}
}

func anyOf(choices ...schema) schema { return schema{"anyOf": choices} }
