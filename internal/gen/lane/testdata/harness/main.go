// Command harness runs the kernels that the tests of package lane generate. It reads the input of each
// from standard input, and writes what every set of this machine makes of it.
package main

import (
	"bufio"
	"encoding/binary"
	"log"
	"os"

	"github.com/carom-physics/carom/internal/simd"
)

type memory struct {
	Lanes   int32
	Setting settingValue
	Items   [4]itemLanes
	Rows    [128]recordRow
}

func main() {
	in := bufio.NewReader(os.Stdin)
	for _, kernel := range kernels {
		var given memory
		if err := binary.Read(in, binary.LittleEndian, &given); err != nil {
			log.Fatal(err)
		}
		for _, set := range simd.Available() {
			m := given
			kernel(set, m.Items[:], m.Rows[:], &m.Setting, int(m.Lanes))
			if err := binary.Write(os.Stdout, binary.LittleEndian, &m); err != nil {
				log.Fatal(err)
			}
		}
	}
}
