package record

import "testing"

func TestOnlyADepartureFromTheRecordIsADifference(t *testing.T) {
	const keys = "keys: body.Tag body.Mass body.Spin body.Asleep\n"
	want, err := Parse(keys + "body 1: Tag=7 Mass~2 Spin~~1,0\n")
	if err != nil {
		t.Fatal(err)
	}
	for text, count := range map[string]int{
		"body 1: Tag=7 Mass~2 Spin~~1,0":                  0,
		"body 1: Tag=7 Mass~2.0000000000001 Spin~~1,0.01": 0,
		"body 1: Tag=7 Mass~2 Spin~~1,0 NewField=1":       0,
		"body 1: Tag=7.0000000000001 Mass~2 Spin~~1,0":    1,
		"body 1: Tag=7 Mass~2.000001 Spin~~1,0":           1,
		"body 1: Tag=7 Mass~NaN Spin~~1,0":                1,
		"body 1: Tag=7 Mass~2 Spin~~1,0.1":                1,
		"body 1: Tag=7 Mass~2 Spin~~1":                    1,
		"body 1: Tag=7 Spin~~1,0":                         1,
		"body 1: Tag=7 Mass~2 Spin~~1,0 Asleep=true":      1,
		"body 2: Tag=7":                                   4,
	} {
		got, err := Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		if found := want.Differences(got); len(found) != count {
			t.Errorf("%s: got %q, want %d differences", text, found, count)
		}
	}
}

func TestALedgerRefusesEventsThatDoNotTakeTurns(t *testing.T) {
	l := Ledger{}
	for i, event := range []struct{ began, refused bool }{{false, true}, {true, false}, {true, true}, {false, false}, {false, true}} {
		if err := l.Enter("a b", event.began); (err != nil) != event.refused {
			t.Errorf("event %d: got %v", i, err)
		}
	}
}
