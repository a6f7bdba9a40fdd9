//carom:derive

package impact

// A Event is a predicted impact between two shapes.
type Event struct {
	Time               float64
	A, B               int32 // shapes
	SegmentA, SegmentB int32 // the flights that it was predicted from
	Part               int64 // of A, if that is a level
	Lenient            bool  // the shapes were let sink into each other first
}

func (m *Event) before(o *Event) bool {
	switch {
	case m.Time != o.Time:
		return m.Time < o.Time
	case m.SegmentA+m.SegmentB != o.SegmentA+o.SegmentB:
		return m.SegmentA+m.SegmentB < o.SegmentA+o.SegmentB // of simultaneous blows the oldest first, so that one spreads evenly
	case m.A != o.A:
		return m.A < o.A
	case m.B != o.B:
		return m.B < o.B
	}
	return m.Part < o.Part
}

// A Queue hands out meetings in order of time, and equal ones in an order that does not depend on when they came.
// It is a binary heap of its own because container/heap allocates for each item.
type Queue struct{ heap []Event }

// Push adds a meeting.
func (q *Queue) Push(m Event) {
	q.heap = append(q.heap, m)
	at := len(q.heap) - 1
	for ; at > 0 && m.before(&q.heap[(at-1)/2]); at = (at - 1) / 2 {
		q.heap[at] = q.heap[(at-1)/2]
	}
	q.heap[at] = m
}

// Pop takes out the earliest meeting, if there is one.
func (q *Queue) Pop() (Event, bool) {
	count := len(q.heap) - 1
	if count < 0 {
		return Event{}, false
	}
	first, last, at := q.heap[0], q.heap[count], 0
	for child := 1; child < count; child = 2*at + 1 {
		if child+1 < count && q.heap[child+1].before(&q.heap[child]) {
			child++
		}
		if !q.heap[child].before(&last) {
			break
		}
		q.heap[at], at = q.heap[child], child
	}
	q.heap[at], q.heap = last, q.heap[:count]
	return first, true
}
