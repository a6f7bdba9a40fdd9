package meshfile

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/carom-physics/carom/geom3"
)

// A scanner hands out the words of a text, line by line.
type scanner struct {
	rest    string
	line    int
	keyword string // the line's first word
	words   string // what is left of the line
	comment string // the rest of the line from its first "#"

	endsUnread bool // a backslash in what is left unread does not continue the line
}

// nextLine moves to the next line that has any word, and reports whether there is one.
func (s *scanner) nextLine() bool {
	for !s.endsUnread && strings.HasSuffix(strings.TrimRight(s.words, " \t"), `\`) { // what was left unread goes on in the next line
		s.takeLine()
	}
	for s.rest != "" {
		s.takeLine()
		s.keyword = s.word()
		if s.keyword != "" {
			return true
		}
	}
	return false
}

// takeLine accepts any line end, and leaves out a comment.
func (s *scanner) takeLine() {
	s.line++
	end := strings.IndexAny(s.rest, "\r\n")
	if end < 0 {
		s.words, s.rest = s.rest, ""
	} else {
		s.words, s.rest = s.rest[:end], strings.TrimPrefix(strings.TrimPrefix(s.rest[end:], "\r"), "\n")
	}
	s.comment = ""
	if at := strings.IndexByte(s.words, '#'); at >= 0 {
		s.words, s.comment = s.words[:at], s.words[at:]
	}
}

// word returns the line's next word, or "". A backslash at its end joins it to the next.
func (s *scanner) word() string {
	for {
		s.words = strings.TrimLeft(s.words, " \t")
		if !strings.HasPrefix(s.words, `\`) || strings.TrimSpace(s.words) != `\` {
			break
		}
		s.takeLine()
	}
	end := strings.IndexAny(s.words, " \t")
	if end < 0 {
		end = len(s.words)
	}
	if end > 1 && s.words[end-1] == '\\' {
		end--
	}
	word := s.words[:end]
	s.words = s.words[end:]
	return word
}

// name returns the rest of the line, which may hold spaces. 3ds Max names a material as in "Material #25",
// so only a "#" that stands alone begins a comment here.
func (s *scanner) name() string {
	name, _, _ := strings.Cut(strings.ReplaceAll(s.words+s.comment, "\t", " ")+" ", " # ")
	s.words = ""
	return strings.ToValidUTF8(strings.TrimSpace(name), "\uFFFD")
}

func (s *scanner) is(keyword string) bool { return strings.EqualFold(s.keyword, keyword) }

// vertex reads three numbers. Any more, such as a colour, are left.
func (s *scanner) vertex() (geom3.Vec, error) {
	var v [3]float64
	for i := range v {
		word := s.word()
		x, err := strconv.ParseFloat(word, 64)
		switch {
		case word == "":
			return geom3.Vec{}, fmt.Errorf("a vertex needs 3 numbers, got %d", i)
		case err != nil && strings.Contains(word, ","):
			return geom3.Vec{}, fmt.Errorf("%.40q is not a number: write decimals with a point, and part numbers by spaces", word)
		case err != nil || !(math.Abs(x) <= MaxLength):
			return geom3.Vec{}, fmt.Errorf("%.40q is not a finite number of at most 1e12", word)
		}
		v[i] = x
	}
	return geom3.V(v[0], v[1], v[2]), nil
}
