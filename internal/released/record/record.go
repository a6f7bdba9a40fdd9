// Package record holds what was read from a world, as text that a later release is compared with.
//
// A line is a subject, a colon and its facts, such as "body 4294967297: Tag=7 Mass~2.5". A fact that is zero is
// left out. So the line "keys" lists all that were asked for, and a later release may have more.
package record

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A Match says how closely a fact must agree with its record.
type Match string

// The matches, as a record spells them.
const (
	Exact   Match = "="  // for stored values
	Derived Match = "~"  // for arithmetic on stored values, whose rounding may change
	Rough   Match = "~~" // for free motion after many steps, which another integrator changes a little
)

type fact struct {
	match Match
	text  string
}

// A Record holds facts by their subjects. The first word of a subject is its kind.
type Record struct {
	subjects []string // in the order first noted
	facts    map[string]map[string]fact
	keys     map[string]bool // as kind.Key; true if some subject has a value other than zero

	// Open has the touches and visits that had begun and not ended when the world was saved.
	Open Ledger
}

// New returns an empty record.
func New() *Record {
	return &Record{facts: map[string]map[string]fact{}, keys: map[string]bool{}, Open: Ledger{}}
}

func qualify(subject, key string) string {
	kind, _, _ := strings.Cut(subject, " ")
	return kind + "." + key
}

func (r *Record) put(subject, key string, f fact) {
	qualified := qualify(subject, key)
	r.keys[qualified] = r.keys[qualified] || f.text != ""
	if f.text == "" {
		return
	}
	if r.facts[subject] == nil {
		r.subjects = append(r.subjects, subject)
		r.facts[subject] = map[string]fact{}
	}
	r.facts[subject][key] = f
}

// Keys returns each kind.Key that was asked for, and whether some subject has a value other than zero for it.
func (r *Record) Keys() map[string]bool { return r.keys }

// String returns the record as [Parse] reads it.
func (r *Record) String() string {
	var text strings.Builder
	fmt.Fprintln(&text, "keys:", strings.Join(slices.Sorted(maps.Keys(r.keys)), " "))
	for _, subject := range r.subjects {
		text.WriteString(subject + ":")
		for _, key := range slices.Sorted(maps.Keys(r.facts[subject])) {
			f := r.facts[subject][key]
			fmt.Fprintf(&text, " %s%s%s", key, f.match, f.text)
		}
		text.WriteString("\n")
	}
	for _, pair := range slices.Sorted(maps.Keys(r.Open)) {
		fmt.Fprintln(&text, "open:", pair)
	}
	return text.String()
}

var factPattern = regexp.MustCompile(`^([\w.]+)(=|~~|~)(.+)$`)

// Parse reads a record.
func Parse(text string) (*Record, error) {
	r := New()
	for line := range strings.Lines(text) {
		subject, rest, _ := strings.Cut(line, ":")
		switch subject {
		case "keys":
			for key := range strings.FieldsSeq(rest) {
				r.keys[key] = false
			}
		case "open":
			r.Open[strings.TrimSpace(rest)] = true
		default:
			for word := range strings.FieldsSeq(rest) {
				parts := factPattern.FindStringSubmatch(word)
				if parts == nil {
					return nil, fmt.Errorf("%s: %q is no fact", subject, word)
				}
				r.put(subject, parts[1], fact{Match(parts[2]), parts[3]})
			}
		}
	}
	return r, nil
}
