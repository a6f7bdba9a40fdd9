//carom:derive

package impact

// An Event is a TOI event: a predicted impact between two shapes.
type Event struct {
	Time               float64
	A, B               int32 // shapes
	SegmentA, SegmentB int32 // the segments of the bodies' sweeps that it was predicted from
	Part               int64 // of A, if that is a level
	Generation         int32 // the length of the chain of events that led to its prediction
	Lenient            bool  // the shapes were allowed some penetration first
}

// Before is the order of events. It depends on no body but theirs, and an event always follows the one that caused it.
func (e *Event) Before(o *Event) bool {
	switch {
	case e.Time != o.Time:
		return e.Time < o.Time
	case e.Generation != o.Generation:
		return e.Generation < o.Generation // oldest first, so that an impact spreads evenly
	case e.A != o.A:
		return e.A < o.A
	case e.B != o.B:
		return e.B < o.B
	}
	return e.Part < o.Part
}

// A Queue returns TOI events in order of time. The order of simultaneous ones does not depend on when they were pushed.
// It is a binary heap of its own because container/heap allocates for each item.
type Queue struct{ heap []Event }

// Push adds an event.
func (q *Queue) Push(e Event) {
	q.heap = append(q.heap, e)
	at := len(q.heap) - 1
	for ; at > 0 && e.Before(&q.heap[(at-1)/2]); at = (at - 1) / 2 {
		q.heap[at] = q.heap[(at-1)/2]
	}
	q.heap[at] = e
}

// Clear drops all events.
func (q *Queue) Clear() { q.heap = q.heap[:0] }

// Pop takes out the earliest event, if there is one.
func (q *Queue) Pop() (Event, bool) {
	count := len(q.heap) - 1
	if count < 0 {
		return Event{}, false
	}
	first, last, at := q.heap[0], q.heap[count], 0
	for child := 1; child < count; child = 2*at + 1 {
		if child+1 < count && q.heap[child+1].Before(&q.heap[child]) {
			child++
		}
		if !q.heap[child].Before(&last) {
			break
		}
		q.heap[at], at = q.heap[child], child
	}
	q.heap[at], q.heap = last, q.heap[:count]
	return first, true
}
