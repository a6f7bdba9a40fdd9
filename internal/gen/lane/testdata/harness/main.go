// Command harness runs the kernels that the tests of package lane generate. It reads the input of each
// from standard input, and writes what every set of this machine makes of it.
package main

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"log"
	"os"

	"github.com/carom-physics/carom/internal/simd"
)

type memory struct {
	Lanes   int32
	Setting settingValue
	Items   [4]itemLanes
	Rows    [128]recordRow
	Marks   [4]uint16
	Risen   uint32
}

func main() {
	fmt.Println(simd.Available())
	in := bufio.NewReader(os.Stdin)
	for _, kernel := range kernels {
		var given memory
		if err := binary.Read(in, binary.LittleEndian, &given); err != nil {
			log.Fatal(err)
		}
		for _, set := range simd.Available() {
			m := given
			m.Risen = rising(set, &m.Items[0])
			kernel(set, m.Items[:], m.Rows[:], &m.Setting, m.Marks[:], int(m.Lanes))
			if err := binary.Write(os.Stdout, binary.LittleEndian, &m); err != nil {
				log.Fatal(err)
			}
		}
	}
}
