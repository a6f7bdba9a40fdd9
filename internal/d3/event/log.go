//carom:derive

package event

// A Log holds events that changes between steps can cause too. Those are pending until the next step has run.
type Log[T any] struct {
	Items     []T
	published int // how many belong to the last step
}

// Add appends a pending event.
func (l *Log[T]) Add(item T) { l.Items = append(l.Items, item) }

// Clear drops the published events.
func (l *Log[T]) Clear() {
	l.Items = l.Items[:copy(l.Items, l.Pending())]
	l.published = 0
}

// Publish makes the pending events those of the last step.
func (l *Log[T]) Publish() { l.published = len(l.Items) }

// All visits the events of the last step. The loop may take a step.
func (l *Log[T]) All(yield func(*T) bool) {
	for i := 0; i < l.published && yield(&l.Items[i]); i++ {
	}
}

// Pending returns the events that the next step will report.
func (l *Log[T]) Pending() []T { return l.Items[l.published:] }

// Sound reports whether a log that was read from a snapshot makes sense.
func (l *Log[T]) Sound() bool { return l.published >= 0 && l.published <= len(l.Items) }

// Each visits the events of a plain list. The loop may take a step, which can shorten it.
func Each[T any](list *[]T, yield func(*T) bool) {
	for i := 0; i < len(*list) && yield(&(*list)[i]); i++ {
	}
}
