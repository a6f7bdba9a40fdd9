// Command probe takes the tours and plays the scene files that it is given, and prints a transcript
// that must be the same on every machine. Only its first line, which names the kernels, may differ.
package main

import (
	"bufio"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	tour2 "github.com/carom-physics/carom/internal/machines/d2/tour"
	tour3 "github.com/carom-physics/carom/internal/machines/d3/tour"
	"github.com/carom-physics/carom/internal/machines/transcript"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene"
)

func main() {
	workers := flag.Int("workers", 1, "threads for each world")
	flag.Parse()

	out := bufio.NewWriter(os.Stdout)
	fmt.Fprintln(out, phys3.Kernels())
	notes := transcript.New(out)
	tour2.TakeAll(notes, *workers)
	tour3.TakeAll(notes, *workers)
	for _, path := range flag.Args() {
		if err := play(notes, path, *workers); err != nil {
			log.Fatal(err)
		}
	}
	if err := out.Flush(); err != nil {
		log.Fatal(err)
	}
}

func play(notes *transcript.Log, path string, workers int) error {
	file, err := scene.Load(path)
	if err != nil {
		return err
	}
	play := tour3.Play
	if file.Dimensions() == 2 {
		play = tour2.Play
	}
	return play(notes, filepath.Base(path), file, workers)
}
