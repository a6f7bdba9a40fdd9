// Package transcript boils what a simulation reports down to lines that two machines can compare.
package transcript

import (
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"

	"github.com/carom-physics/carom/internal/digest"
)

// A Log hashes values by topic, so that a difference shows where it began.
type Log struct {
	out    io.Writer
	topics map[string]*entry
}

type entry struct {
	hash  digest.Hash
	count int
}

// New returns a log that writes to out.
func New(out io.Writer) *Log { return &Log{out, map[string]*entry{}} }

// Note adds every bit of some values to a topic. Pointers within them, such as a handle's world, are left out.
func (l *Log) Note(topic string, values ...any) {
	if l.topics[topic] == nil {
		l.topics[topic] = &entry{}
	}
	e := l.topics[topic]
	e.count++
	for _, value := range values {
		e.add(reflect.ValueOf(value))
	}
}

func (e *entry) add(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.CanFloat():
		e.hash.Floats(v.Float())
	case v.CanInt():
		e.hash.Word(uint64(v.Int()))
	case v.CanUint():
		e.hash.Word(v.Uint())
	case kind == reflect.Bool:
		e.hash.Flags(v.Bool())
	case kind == reflect.Struct:
		for i := range v.NumField() {
			e.add(v.Field(i))
		}
	case kind == reflect.Slice || kind == reflect.Array:
		e.hash.Word(uint64(v.Len()))
		for i := range v.Len() {
			e.add(v.Index(i))
		}
	case kind != reflect.Pointer:
		panic(fmt.Sprint("transcript: cannot hash a ", v.Type()))
	}
}

// Flush writes a line for each topic noted since the last time: the topic, the number of notes, their hash and the place.
func (l *Log) Flush(place string) {
	for _, topic := range slices.Sorted(maps.Keys(l.topics)) {
		e := l.topics[topic]
		fmt.Fprintf(l.out, "%s %d %016x %s\n", topic, e.count, e.hash.Sum(), place)
	}
	clear(l.topics)
}
