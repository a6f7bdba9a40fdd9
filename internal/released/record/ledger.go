package record

import "fmt"

// A Ledger holds the touches and visits that have begun and not ended, as a game would keep them.
type Ledger map[string]bool

// Enter takes an event. It fails unless beginnings and ends of the pair take turns.
func (l Ledger) Enter(pair string, began bool) error {
	switch {
	case began && l[pair]:
		return fmt.Errorf("%s began twice", pair)
	case began:
		l[pair] = true
	case !l[pair]:
		return fmt.Errorf("%s ended, and had not begun", pair)
	default:
		delete(l, pair)
	}
	return nil
}
