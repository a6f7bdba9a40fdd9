package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/signal"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"github.com/carom-physics/carom/scene"
)

const defaultSeconds = 10 // simulated

var errInterrupted = errors.New("interrupted")

type runFlags struct {
	steps, every, workers int
	json, profile         bool
	save                  string
}

func newRunCommand() *cobra.Command {
	var flags runFlags
	cmd := &cobra.Command{
		Use:   "run SCENE",
		Short: "Run a scene file, a built-in scene or a saved run, and print where things end up",
		Example: `  carom run pyramid
  carom run level.json --steps 120
  carom run level.json --json --every 10
  carom run level.json --steps 120 --save mid.snapshot
  carom run mid.snapshot`,
		Args:              cobra.MatchAll(oneScene, func(*cobra.Command, []string) error { return flags.validate() }),
		ValidArgsFunction: cobra.FixedCompletions(builtInNames(), cobra.ShellCompDirectiveDefault),
		RunE:              func(cmd *cobra.Command, args []string) error { return runScene(cmd, args[0], flags) },
	}
	cmd.Flags().IntVar(&flags.steps, "steps", 0, "take `N` steps (default: ten simulated seconds)")
	cmd.Flags().IntVar(&flags.every, "every", 0, "also print the state at step 0 and after every `K` steps")
	cmd.Flags().IntVar(&flags.workers, "workers", 0, "share each step among `N` threads (default: all cores)")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print each state as one line of JSON")
	cmd.Flags().BoolVar(&flags.profile, "profile", false, "print the mean time of each stage of a step, on standard error")
	cmd.Flags().StringVar(&flags.save, "save", "", "save the run at its end to `FILE`, which can be run in turn")
	return cmd
}

func (f runFlags) validate() error {
	notNegative := func(flag string, value int) error {
		if value < 0 {
			return fmt.Errorf("--%s: must not be negative, got %d", flag, value)
		}
		return nil
	}
	return errors.Join(notNegative("steps", f.steps), notNegative("every", f.every), notNegative("workers", f.workers))
}

func runScene(cmd *cobra.Command, name string, flags runFlags) error {
	file, err := loadScene(name)
	if err != nil {
		return err
	}
	writeWarnings(cmd.ErrOrStderr(), file)
	if cmd.Flags().Changed("save") {
		if err := checkSavable(flags.save); err != nil {
			return err
		}
	}
	if !cmd.Flags().Changed("steps") {
		flags.steps = int(math.Round(defaultSeconds * file.Hertz()))
	}
	if flags.workers == 0 {
		flags.workers = runtime.GOMAXPROCS(0)
	}
	sim, err := build(file, scene.Options{Workers: flags.workers})
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt)
	defer stop()
	context.AfterFunc(ctx, stop) // so that a second Ctrl-C ends even a very slow step
	r := runner{
		runFlags: flags, name: name, file: file, sim: sim, first: sim.state().Step,
		stdout: cmd.OutOrStdout(), stderr: cmd.ErrOrStderr(),
		progress: newProgress(cmd.ErrOrStderr(), flags.steps),
	}
	return r.run(ctx)
}

// runner steps a scene and prints its states.
type runner struct {
	runFlags
	name           string
	file           *scene.File
	sim            simulation
	stdout, stderr io.Writer
	progress       *progress

	first   int           // the step at which a saved run was resumed
	done    int           // steps since
	elapsed time.Duration // inside steps
	stages  profile
}

func (r *runner) run(ctx context.Context) error {
	if !r.json {
		writeHeading(r.stdout, r.name, r.file)
	}
	for r.done < r.steps && ctx.Err() == nil {
		if r.every > 0 && (r.done == 0 || (r.first+r.done)%r.every == 0) {
			if err := r.printState(); err != nil {
				return err
			}
		}
		r.step()
	}
	if r.save != "" {
		if err := saveAtomically(r.save, r.sim.Save); err != nil {
			return errors.Join(r.printState(), err)
		}
	}
	if err := r.printState(); err != nil {
		return err
	}
	if !r.json && r.done > 0 {
		writeSpeed(r.stdout, r.sim.state(), r.done, r.elapsed, r.workers)
	}
	if r.profile && r.done > 0 {
		r.stages.write(r.stderr, r.done)
	}
	if r.done < r.steps {
		return fmt.Errorf("%w at step %d of %d", errInterrupted, r.first+r.done, r.first+r.steps)
	}
	return nil
}

func (r *runner) step() {
	start := time.Now()
	r.sim.Step()
	r.elapsed += time.Since(start)
	r.stages.add(r.sim.times())
	r.done++
	for _, name := range r.sim.faults() {
		r.progress.clear()
		writeFault(r.stderr, r.first+r.done, name)
	}
	r.progress.show(r.done)
}

func (r *runner) printState() error {
	r.progress.clear()
	if r.json {
		return writeJSON(r.stdout, r.sim.state())
	}
	return writeSummary(r.stdout, r.sim.state())
}
