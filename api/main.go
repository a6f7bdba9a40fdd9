// Command api fails if the public API has changed in a way that would break a program written against
// the baseline: the .txt files in this folder, one a package. Package apidiff is the judge.
//
//	go -C api run .           check
//	go -C api run . -update   make today's API the baseline
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
)

func main() {
	log.SetFlags(0)
	refresh := flag.Bool("update", false, "make today's API the baseline")
	flag.Parse()
	run := check
	if *refresh {
		run = update
	}
	if err := run(os.Stdout, "..", "."); err != nil {
		log.Fatal("api: ", err)
	}
}

var errIncompatible = errors.New("these changes would break users' programs")

// check compares the module in root with the baseline in folder. Additions are listed, and pass.
func check(out io.Writer, root, folder string) error {
	current, err := loadPublic(root)
	if err != nil {
		return err
	}
	baseline, err := readBaseline(root, folder, current.Path)
	if err != nil {
		return err
	}
	report := compare(baseline, current)
	if err := report.Text(out); err != nil {
		return err
	}
	for _, change := range report.Changes {
		if !change.Compatible {
			return errIncompatible
		}
	}
	return nil
}

// update writes the baseline, and proves that it reads back as the same API.
func update(out io.Writer, root, folder string) error {
	current, err := loadPublic(root)
	if err != nil {
		return err
	}
	if err := writeBaseline(folder, current); err != nil {
		return err
	}
	baseline, err := readBaseline(root, folder, current.Path)
	if err != nil {
		return err
	}
	if report := compare(baseline, current); len(report.Changes) > 0 {
		return fmt.Errorf("the baseline cannot express all of this API:\n%v", report)
	}
	_, err = fmt.Fprintf(out, "wrote the baseline of %d packages\n", len(current.Packages))
	return err
}
