package record

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

const (
	derivedShare = 1e-9 // of the value, or of 1 if that is more
	roughMargin  = 0.02 // m, m/s or rad/s
)

// Differences lists where got departs from the record. It passes over keys that the record's release did not have.
func (r *Record) Differences(got *Record) (found []string) {
	for _, subject := range union(r.facts, got.facts) {
		for _, key := range union(r.facts[subject], got.facts[subject]) {
			_, known := r.keys[qualify(subject, key)]
			want, have := r.facts[subject][key], got.facts[subject][key]
			if known && !agree(cmp.Or(want.match, have.match), want.text, have.text) {
				found = append(found, fmt.Sprintf("%s: %s is %s, and was %s", subject, key, cmp.Or(have.text, "zero"), cmp.Or(want.text, "zero")))
			}
		}
	}
	return found
}

func union[T any](a, b map[string]T) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}

func agree(match Match, want, got string) bool {
	if match == Exact {
		return want == got
	}
	wanted, have := numbers(want), numbers(got)
	switch {
	case want == "":
		wanted = make([]float64, len(have))
	case got == "":
		have = make([]float64, len(wanted))
	}
	return slices.EqualFunc(wanted, have, func(a, b float64) bool {
		if match == Rough {
			return math.Abs(a-b) <= roughMargin
		}
		return math.Abs(a-b) <= derivedShare*max(1, math.Abs(a))
	})
}

// numbers gives NaN, which agrees with nothing, for a word that is no number.
func numbers(text string) (all []float64) {
	for word := range strings.SplitSeq(text, ",") {
		number, err := strconv.ParseFloat(word, 64)
		if err != nil {
			number = math.NaN()
		}
		all = append(all, number)
	}
	return all
}
