package layout

import (
	"bytes"
	"encoding/binary"
	"math"
	"reflect"
	"strings"
	"testing"
)

type (
	sample struct {
		small  int8
		wide   int64
		count  uint16
		spare  []int `save:"scratch"`
		ratio  float32
		given  float64 `save:"rebuilt"`
		rows   []row
		engine *engine `save:"owned"`
	}
	row struct {
		cells []int32
		set   [2]bool
	}
	engine struct{ speed float64 }
)

var samplePlan = NewPlan[sample]()

func newSample() *sample {
	s := &sample{small: -128, wide: math.MinInt64, count: 65535, ratio: 0.1, given: 2, engine: &engine{math.Inf(-1)}}
	s.rows = []row{{[]int32{1, -2}, [2]bool{false, true}}, {cells: []int32{3}}}
	return s
}

func TestACopyIsDeepAndLeavesScratchAlone(t *testing.T) {
	from, to, want := newSample(), &sample{spare: []int{7}}, newSample()
	from.spare, want.spare = []int{1}, []int{7}
	samplePlan.Copy(to, from)
	from.rows[0].cells[0], from.engine.speed = 9, 9
	if !reflect.DeepEqual(to, want) {
		t.Errorf("the copy is %+v", to)
	}
}

func TestACopyDoesNotReuseSlicesFromSpareRoom(t *testing.T) {
	shared := []int32{0, 0}
	to := &sample{rows: []row{{cells: shared}, {cells: shared}}[:1]} // as a removal leaves it
	samplePlan.Copy(to, newSample())
	if to.rows[0].cells[0] != 1 {
		t.Errorf("the rows are %v", to.rows)
	}
}

func TestReadUndoesAppendButForWhatIsRebuilt(t *testing.T) {
	into, want := &sample{given: 5}, newSample()
	want.given = 5
	if err := samplePlan.Read(samplePlan.Append(nil, newSample()), into); err != nil || !reflect.DeepEqual(into, want) {
		t.Errorf("read %+v, with the error %v", into, err)
	}
}

func TestTheEncodingIsAsDocumented(t *testing.T) {
	type point struct {
		X      int     `stored:"X"`
		Height float64 `stored:"Y"`
	}
	points := []point{{-2, 1.5}, {64, math.Float64frombits(0xfff8000000000123)}}
	want := []byte{2, 2, 1, 'X', 1, 'Y', 3, 2, 0x3f, 0xf8, 0x80, 1, 2, 0x7f, 0xf8}
	if got := NewNamedPlan[[]point]().Append(nil, &points); !bytes.Equal(got, want) {
		t.Errorf("got % x, want % x", got, want)
	}
}

func TestNamedFieldsMayBeAddedRenamedAndReordered(t *testing.T) {
	type (
		older struct {
			A int `stored:"A"`
			B int `stored:"B"`
		}
		newer struct {
			C       int `stored:"C"`
			Renamed int `stored:"B"`
			A       int `stored:"A"`
		}
	)
	oldPlan, newPlan := NewNamedPlan[older](), NewNamedPlan[newer]()
	var got newer
	if err := newPlan.Read(oldPlan.Append(nil, &older{1, 2}), &got); err != nil || got != (newer{0, 2, 1}) {
		t.Errorf("read %+v, with the error %v", got, err)
	}
	if err := oldPlan.Read(newPlan.Append(nil, &got), &older{}); err == nil || !strings.Contains(err.Error(), `"C" is unknown`) {
		t.Errorf("the error is %v", err)
	}
	if oldPlan.Fingerprint() == newPlan.Fingerprint() {
		t.Error("the fingerprints are alike")
	}
}

func TestBadDataIsRefusedBeforeMemoryIsTaken(t *testing.T) {
	data := samplePlan.Append(nil, newSample())
	for length := range data {
		if samplePlan.Read(data[:length], &sample{}) == nil {
			t.Errorf("%d bytes of %d were accepted", length, len(data))
		}
	}
	if samplePlan.Read(append(data, 0), &sample{}) == nil || NewPlan[int8]().Read([]byte{0x80, 2}, new(int8)) == nil {
		t.Error("a byte too many, or a number too large, was accepted")
	}
	// Elements without fields take no bytes.
	type vast struct {
		A [1000]int `stored:"A"`
	}
	var large []vast
	data = append(binary.AppendUvarint(nil, 500), make([]byte, 500)...)
	if err := NewNamedPlan[[]vast]().Read(data, &large); err == nil || cap(large) > 0 {
		t.Errorf("took room for %d, with the error %v", cap(large), err)
	}
}

func TestAPlanNamesWhatItCannotSave(t *testing.T) {
	type odd struct {
		Index map[int]int
		Next  *row
		Typo  int `save:"scrach"`
	}
	got := strings.Join(NewPlan[odd]().Problems(), "\n")
	for _, name := range []string{"Index", "Next", "Typo"} {
		if !strings.Contains(got, name) {
			t.Errorf("%s is not among the problems:\n%s", name, got)
		}
	}
}

func TestANamedPlanWantsAStoredNameForEveryField(t *testing.T) {
	if problems := NewNamedPlan[engine]().Problems(); len(problems) != 1 || !strings.Contains(problems[0], "engine.speed") {
		t.Errorf("the problems are %q", problems)
	}
}
