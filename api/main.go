// Command api fails if a change of the public API would break a program, and CHANGELOG.md has no upgrade step
// that names it. It compares with the baseline, the .txt files in this folder, by the rules of package apidiff.
//
//	go -C api run .           check
//	go -C api run . -update   check, and then make today's API the baseline
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"golang.org/x/exp/apidiff"
)

func main() {
	log.SetFlags(0)
	refresh := flag.Bool("update", false, "check, and then make today's API the baseline")
	flag.Parse()
	run := check
	if *refresh {
		run = update
	}
	if err := run(os.Stdout, "..", "."); err != nil {
		log.Fatal("api: ", err)
	}
}

var errIncompatible = errors.New("these changes would break users' programs, and have no upgrade step")

// check compares the module in root with the baseline in folder. Additions are listed, and pass.
func check(out io.Writer, root, folder string) error {
	current, err := loadPublic(root)
	if err != nil {
		return err
	}
	return checkModule(out, root, folder, current)
}

func checkModule(out io.Writer, root, folder string, current *apidiff.Module) error {
	baseline, err := readBaseline(root, folder, current.Path)
	if err != nil {
		return err
	}
	report := compare(baseline, current)
	if err := report.Text(out); err != nil {
		return err
	}
	steps, err := upgradeSteps(root)
	if err != nil {
		return err
	}
	var missing []string
	for _, change := range report.Changes {
		name := "`" + nameOf(change.Message, current.Path) + "`"
		if !change.Compatible && !strings.Contains(steps, name) {
			missing = append(missing, name)
		}
	}
	if len(missing) > 0 {
		return fmt.Errorf("%w: %s\nUndo them, or name each in %s, under %q and %q",
			errIncompatible, strings.Join(missing, ", "), changelog, releaseHeading, stepsHeading)
	}
	return nil
}

// update writes the baseline, and proves that it reads back as the same API. It refuses what check does.
func update(out io.Writer, root, folder string) error {
	current, err := loadPublic(root)
	if err != nil {
		return err
	}
	if err := checkModule(out, root, folder, current); err != nil {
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
