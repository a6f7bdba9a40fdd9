// Package suggest finds the word that a misspelling was meant to be.
package suggest

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

const (
	maxWordLength = 100 // bytes; comparing two words costs the product of their lengths
	maxListed     = 24  // choices that Hint will spell out
	minPrefix     = 3   // letters that make an abbreviation
)

// Nearest returns the choice that is closest to word, whatever the letter case, if any is close
// enough to be a likely slip or the word abbreviates it. The first of equals wins.
func Nearest(word string, choices []string) (nearest string, found bool) {
	if len(word) > maxWordLength {
		return "", false
	}
	word = strings.ToLower(word)
	length := utf8.RuneCountInString(word)
	allowed := min(length/2, 1+length/3)
	least := allowed + 1
	for _, choice := range choices {
		if len(choice) > maxWordLength {
			continue
		}
		lower := strings.ToLower(choice)
		edits := levenshtein.ComputeDistance(word, lower)
		if length >= minPrefix && strings.HasPrefix(lower, word) {
			edits = min(edits, allowed)
		}
		if edits < least {
			nearest, found, least = choice, true, edits
		}
	}
	return nearest, found
}

// Hint returns the end of a message about an unknown word: the nearest choice, or else all of them
// if they are few, or else nothing.
func Hint(word string, choices []string) string {
	if nearest, found := Nearest(word, choices); found {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	if len(choices) == 0 || len(choices) > maxListed {
		return ""
	}
	return "; the choices are " + strings.Join(choices, ", ")
}
