package scene_test

import (
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/carom-physics/carom/scene"
)

// repeat joins what a format gives for each number up to count, which it knows as %[1]d.
func repeat(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format+"%.0[2]s,", i, "")
	}
	return text.String()
}

func allocated(do func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	do()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestAFilePastALimitIsRefusedBeforeItsMemoryIsTaken(t *testing.T) {
	wide := `"` + strings.Repeat("#", 100_000) + `",`
	for want, keys := range map[string]string{
		"16777216 particles":         `"particles": [{"capacity": 16000000}, {"capacity": 0, "emitters": [{"rate": 1e6, "life": 1}]}]`,
		"1000 particle systems":      `"particles": [` + repeat(1001, "{}") + `]`,
		"10000 fields":               `"fields": [` + repeat(10_001, "{}") + `]`,
		"1000000 bodies, characters": `"actions": [` + repeat(245, `{"step": 0, "blast": {"center": [0, 0], "shrapnel": {"count": 4096, "speed": 1}}}`) + `]`,
		"4000000 solid cells":        `"bodies": [{"type": "static", "shapes": [{"type": "grid", "cell": 1, "rows": [` + strings.Repeat(wide, 41) + `]}]}]`,
	} {
		text := []byte(`{"carom": 1, "dimensions": 2, ` + keys + `}`)
		var err error
		taken := allocated(func() { _, err = scene.Parse("f", text) })
		if !strings.Contains(fmt.Sprint(err), "more than the limit of "+want) || taken > uint64(8<<20+8*len(text)) {
			t.Errorf("%s: got %v, and %d bytes were taken", want, err, taken)
		}
	}
}

// BenchmarkLoad reads and builds scenes that grow in one way each. Its ns/item should hardly grow with them.
func BenchmarkLoad(b *testing.B) {
	const box = `{"type": "box", "size": [1, 1, 1], "position": [%[1]d, 0, 0]}`
	bodies := func(n int) string {
		return `"bodies": [` + repeat(n, `{"name": "b%[1]d", "position": [%[1]d, 0, 0], "shapes": [`+box+`]}`) + `]`
	}
	shape := func(keys string) string { return `"bodies": [{"type": "static", "shapes": [{` + keys + `}]}]` }
	for _, kind := range []struct {
		name string
		keys func(n int) string
	}{
		{"bodies", bodies},
		{"shapes", func(n int) string { return `"bodies": [{"shapes": [` + repeat(n, box) + `]}]` }},
		{"joints", func(n int) string {
			return bodies(n) + `, "joints": [` + repeat(n-1, fmt.Sprintf(`{"type": "weld", "a": "b%d", "b": "b%%[1]d", "anchor": [0, 0, 0]}`, n-1)) + `]`
		}},
		{"actions", func(n int) string {
			return bodies(n) + `, "actions": [` + repeat(n, `{"step": %[1]d, "remove": "b%[1]d"}`) + `]`
		}},
		{"cells", func(n int) string {
			return shape(`"type": "grid", "cell": 1, "cells": [` + repeat(n, `[%[1]d, 0, %[1]d]`) + `]`)
		}},
		{"particles", func(n int) string {
			return `"particles": [{"points": [` + repeat(n, `{"position": [%[1]d, 0, 0]}`) + `]}]`
		}},
		{"fields", func(n int) string {
			return bodies(n) + `, "fields": [` + repeat(n/3, `{"type": "point", "strength": 1}`) + `]`
		}},
		{"hull", func(n int) string {
			var points []byte // all on a sphere, so that none is dropped
			for i := range n {
				y := 1 - 2*(float64(i)+0.5)/float64(n)
				sin, cos := math.Sincos(2.399963 * float64(i))
				points = fmt.Appendf(points, "[%g, %g, %g],", cos*math.Sqrt(1-y*y), y, sin*math.Sqrt(1-y*y))
			}
			return shape(`"type": "hull", "points": [` + string(points) + `]`)
		}},
	} {
		for _, count := range []int{3_000, 30_000} {
			b.Run(fmt.Sprint(kind.name, "/", count), func(b *testing.B) {
				benchmarkLoad(b, []byte(`{"carom": 1, "dimensions": 3, `+kind.keys(count)+`}`), count)
			})
		}
	}
}

// BenchmarkLoadMap is BenchmarkLoad for a Tiled map with as many tiles as objects.
func BenchmarkLoadMap(b *testing.B) {
	for _, count := range []int{3_000, 30_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			tiles := row(strings.Repeat("1,", count-1)+"1", "")
			text := []byte(`<map tilewidth="16" tileheight="16">` + plainTiles + tiles + objects(repeat(count, `<object name="o" gid="1" x="%[1]d00"/>`)) + `</map>`)
			benchmarkLoad(b, text, count)
		})
	}
}

func benchmarkLoad(b *testing.B, text []byte, count int) {
	for b.Loop() {
		file, err := scene.Parse("", text)
		if err == nil && file.Dimensions() == 2 {
			_, err = file.Build2D(scene.Options{})
		} else if err == nil {
			_, err = file.Build3D(scene.Options{})
		}
		if err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/item")
}
