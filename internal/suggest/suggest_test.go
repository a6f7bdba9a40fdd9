package suggest

import (
	"strings"
	"testing"
)

func TestHintNamesTheLikelyWordOrListsThemAll(t *testing.T) {
	choices := []string{"type", "position", "restitution", "angularVelocity", "velocity"}
	const all = "; the choices are type, position, restitution, angularVelocity, velocity"
	for word, want := range map[string]string{
		"restitutoin":             `; did you mean "restitution"?`,
		"tpye":                    `; did you mean "type"?`,
		"ANGULAR_VELOCITY":        `; did you mean "angularVelocity"?`,
		"pos":                     `; did you mean "position"?`,
		"место":                   all,
		"bounce":                  all,
		"":                        all,
		strings.Repeat("a", 1000): all,
	} {
		if got := Hint(word, choices); got != want {
			t.Errorf("Hint(%.20q) = %q, want %q", word, got, want)
		}
	}
}

func TestHintDoesNotListACrowd(t *testing.T) {
	if got := Hint("bounce", make([]string, maxListed+1)); got != "" {
		t.Errorf("got %q, want nothing", got)
	}
}
