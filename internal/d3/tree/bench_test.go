//carom:derive

package tree

import "testing"

func reportEach(b *testing.B, count int) {
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(count), "ns/item")
}

func BenchmarkMove(b *testing.B) {
	c := newCrowd(1, 10_000, 0)
	for b.Loop() {
		for item, box := range c.boxes {
			c.Move(int32(item), box)
		}
	}
	reportEach(b, c.Len())
}

// benchmarkRefit includes the rebuilds, and the arithmetic that moves the boxes.
func benchmarkRefit(b *testing.B, count, movers int) {
	c := newCrowd(1, count, 0)
	velocities := c.velocities(movers, 0.05)
	for b.Loop() {
		c.drift(velocities)
		c.Refit()
	}
	reportEach(b, movers)
	b.ReportMetric(c.meanVisits(), "visits/query")
}

func BenchmarkMoveAndRefitAll(b *testing.B) { benchmarkRefit(b, 10_000, 10_000) }
func BenchmarkMoveAndRefitTen(b *testing.B) { benchmarkRefit(b, 100_000, 10) }

func BenchmarkRebuild(b *testing.B) {
	c := newCrowd(1, 10_000, 0)
	for b.Loop() {
		c.rebuild()
	}
	reportEach(b, c.Len())
}

func BenchmarkInsertAMillion(b *testing.B) {
	boxes := newCrowd(1, 1_000_000, 0).boxes
	for b.Loop() {
		var tree Tree
		for item, box := range boxes {
			tree.Insert(int32(item), box)
		}
		tree.Refit()
	}
}

func BenchmarkOverlaps(b *testing.B) {
	c := newCrowd(1, 10_000, 0)
	var found []int32
	for b.Loop() {
		for _, box := range c.boxes {
			found = c.Overlaps(box, found[:0])
		}
	}
	reportEach(b, c.Len())
	b.ReportMetric(c.meanVisits(), "visits/query")
}

func BenchmarkCastToFirstBox(b *testing.B) {
	c := newCrowd(1, 10_000, 0)
	for b.Loop() {
		c.Cast(c.point(), c.offset(c.side), all(0), 1, func(int32, float64) float64 { return -1 })
	}
}
