package lane

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/carom-physics/carom/internal/machines"
	"github.com/carom-physics/carom/internal/simd"
)

// A memory is all that a kernel can reach, laid out as testdata/harness has it.
type memory struct {
	Lanes   int32
	Setting [settingFloats]float32
	Items   [4]struct {
		From, To [Count]uint32
		Whole    [Count]uint32
		Values   [itemFloats][Count]float32
	}
	Rows [128]struct {
		Values [recordFloats]float32
		_      [2]float32
	}
	Marks [4]uint16
	Risen uint32 // what the kernel "rising" returns for the first batch, as it was given
}

// filledMemory gives each lane any row of the first half to read, and one of its own in the second to write.
func filledMemory(random *rand.Rand, lanes int, value func() float32) *memory {
	m := &memory{Lanes: int32(lanes), Setting: [...]float32{value(), value()}}
	for i := range m.Marks {
		m.Marks[i] = uint16(random.Uint32())
	}
	for i, row := range random.Perm(len(m.Rows) / 2) {
		batch, l := &m.Items[i/Count], i%Count
		batch.From[l], batch.To[l] = random.Uint32N(64)|random.Uint32()&simd.Writable, uint32(64+row)
		if i < lanes && random.IntN(4) > 0 {
			batch.To[l] |= simd.Writable
		}
		for k := range batch.Values {
			batch.Values[k][l] = value()
		}
	}
	for i := range m.Rows {
		for k := range recordFloats {
			m.Rows[i].Values[k] = value()
		}
	}
	return m
}

// after returns what a recipe must make of a memory.
func (m memory) after(r recipe) *memory {
	for l := range Count {
		if m.Items[0].Values[0][l] < m.Items[0].Values[1][l] {
			m.Risen |= 1 << l
		}
	}
	for i := range int(m.Lanes) {
		batch, l := &m.Items[i/Count], i%Count
		var item [itemFloats]float32
		for k := range item {
			item[k] = batch.Values[k][l]
		}
		record := m.Rows[batch.From[l]&^simd.Writable].Values
		follow(r, item[:], record[:], m.Setting[:], func(o *operation, a, b, c float32) float32 { return o.plain(a, b, c) })
		for k := range item {
			batch.Values[k][l] = item[k]
		}
		m.Marks[i/Count] = simd.WithBit(m.Marks[i/Count], uint(l), item[0] < item[1])
		size := float32(math.Abs(float64(item[0])))
		batch.Whole[l] = uint32(either(size < largestWhole, size, largestWhole))
		if to := batch.To[l]; to&simd.Writable != 0 {
			m.Rows[to&^simd.Writable].Values = record
		}
	}
	return &m
}

// sameBits takes all NaNs as one: processors differ in the payload, and no operation can tell.
func sameBits(a, b float32) bool {
	return math.Float32bits(a) == math.Float32bits(b) || math.IsNaN(float64(a)) && math.IsNaN(float64(b))
}

func (m *memory) differenceFrom(want *memory) error {
	if m.Risen != want.Risen {
		return fmt.Errorf("the returned mask is %016b, want %016b", m.Risen, want.Risen)
	}
	lanes := int(m.Lanes)
	for i := range len(m.Items) * Count {
		if i >= lanes && i < simd.Batches(lanes)*Count {
			continue // assembly may run the rest of the last batch
		}
		if (m.Marks[i/Count]^want.Marks[i/Count])>>(i%Count)&1 != 0 {
			return fmt.Errorf("the bit of lane %d of %d is wrong", i, lanes)
		}
		if got, want := m.Items[i/Count].Whole[i%Count], want.Items[i/Count].Whole[i%Count]; got != want {
			return fmt.Errorf("the index of lane %d of %d is %v, want %v", i, lanes, got, want)
		}
		for k := range itemFloats {
			if got, want := m.Items[i/Count].Values[k][i%Count], want.Items[i/Count].Values[k][i%Count]; !sameBits(got, want) {
				return fmt.Errorf("value %d of lane %d of %d is %v, want %v", k, i, lanes, got, want)
			}
		}
	}
	for i := range m.Rows {
		for k, got := range m.Rows[i].Values {
			if want := want.Rows[i].Values[k]; !sameBits(got, want) {
				return fmt.Errorf("value %d of row %d is %v, want %v", k, i, got, want)
			}
		}
	}
	return nil
}

type trial struct {
	name   string
	recipe recipe
	given  *memory
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// checkTrials compiles each recipe, runs it on every set of this machine and of arm64, and returns the files.
func checkTrials(t *testing.T, trials []trial) map[string][]byte {
	if testing.Short() {
		t.Skip("builds a program")
	}
	p, list, input := Package{"main", []Kernel{{Name: "rising", Source: rising}}}, "", []byte{}
	for i, trial := range trials {
		p.Kernels = append(p.Kernels, Kernel{Name: fmt.Sprint("kernel", i), Source: trial.recipe.kernel, Prefetch: i%2 == 1, Paired: i%3 > 0})
		list += fmt.Sprint("kernel", i, ",")
		input = must(binary.Append(input, binary.LittleEndian, trial.given))
	}
	files := must(p.Files())
	files["list.go"] = []byte("package main\n" + simdImport + "\nvar kernels = []func(simd.Set, []itemLanes, []recordRow, *settingValue, []uint16, int){" + list + "}")

	// An overlay puts the files inside this module, whose internal packages they need.
	folder, replace := t.TempDir(), map[string]string{}
	write := func(name string, content []byte) string {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o644); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(folder, name)
	}
	for name, content := range files {
		replace[must(filepath.Abs(filepath.Join("testdata", "harness", name)))] = write(name, content)
	}
	overlay := write("overlay.json", must(json.Marshal(map[string]any{"Replace": replace})))

	for _, target := range slices.Compact([]machines.Target{machines.Host, machines.ARM64}) {
		t.Run(target.String(), func(t *testing.T) {
			checkOutput(t, trials, target.Build(t, "-overlay", overlay, "./testdata/harness").Run(t, input))
		})
	}
	return files
}

// checkOutput reads the harness's report: a line that names its sets, then each trial's memory after each set.
func checkOutput(t *testing.T, trials []trial, report []byte) {
	output := bytes.NewBuffer(report)
	sets := strings.Fields(strings.Trim(must(output.ReadString('\n')), "[]\n"))
	t.Logf("the sets are %v", sets)
	for _, trial := range trials {
		want := trial.given.after(trial.recipe)
		for _, set := range sets {
			var got memory
			if err := binary.Read(output, binary.LittleEndian, &got); err != nil {
				t.Fatal(err)
			}
			if err := got.differenceFrom(want); err != nil {
				t.Errorf("%s on %s: %v", trial.name, set, err)
			}
		}
	}
}

func TestEveryOperationGivesTheSameBitsOnNaNZerosDenormalsAndInfinities(t *testing.T) {
	awkward := []float32{
		0, math.Float32frombits(1 << 31), float32(math.NaN()), float32(math.Inf(1)), float32(math.Inf(-1)),
		math.SmallestNonzeroFloat32, -3e-39, 1.2e-38, math.MaxFloat32, 1, -1, 1 + 1.0/4096, 0.1,
	}
	random := rand.New(rand.NewPCG(1, 1))
	var trials []trial
	for o, operation := range operations {
		// Thirteen results in each of 64 lanes cover all pairs of inputs.
		given, r := filledMemory(random, 64, func() float32 { return awkward[random.IntN(len(awkward))] }), make(recipe, len(awkward))
		for k := range r {
			r[k].operation, r[k].to, r[k].a, r[k].b, r[k].c = o, 3*k, 3*k, 3*k+1, 3*k+2
			for i := range 64 {
				values := &given.Items[i/Count].Values
				values[3*k][i%Count], values[3*k+1][i%Count] = awkward[k], awkward[i%len(awkward)]
			}
		}
		trials = append(trials, trial{operation.name, r, given})
	}
	checkTrials(t, trials)
}

func TestLongKernelsGiveTheSameBitsThroughSpillsAndPartialBatches(t *testing.T) {
	var choices []int
	for o, operation := range operations {
		if operation.name != "Sqrt" { // its NaNs would drown the rest
			choices = append(choices, o)
		}
	}
	random := rand.New(rand.NewPCG(2, 2))
	var trials []trial
	for i, lanes := range []int{0, 1, 3, 4, 5, 7, 8, 9, 15, 16, 17, 24, 31, 33, 47, 48, 63, 64, 64} {
		given := filledMemory(random, lanes, func() float32 { return float32(random.NormFloat64()) })
		trials = append(trials, trial{fmt.Sprint("recipe ", i), randomRecipe(random, []int{300, 40}[i%2], choices), given})
	}
	files := checkTrials(t, trials)
	for spill, file := range map[string]string{
		`VMOVUPS Y\d+, \d+\(BX\)`: "kernels_amd64.s",
		`VMOVUPS Z\d+, \d+\(BX\)`: "kernels_amd64.s",
		`FMOVQ F\d+, \d+\(RSP\)`:  "kernels_arm64.s",
	} {
		if !regexp.MustCompile(spill).Match(files[file]) {
			t.Errorf("no kernel has the spill %s: the recipes are too tame", spill)
		}
	}
}
