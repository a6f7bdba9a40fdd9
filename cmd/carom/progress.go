package main

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const (
	progressDelay  = time.Second // a shorter wait needs no bar
	progressRedraw = 100 * time.Millisecond
)

// progress is a bar that appears on a terminal once a run has lasted a while. A bar that cannot be
// drawn is no reason to stop a run, so its errors are dropped.
type progress struct {
	bar     *progressbar.ProgressBar // nil without a terminal
	due     time.Time                // of the next drawing
	visible bool
}

func newProgress(w io.Writer, steps int) *progress {
	p := &progress{due: time.Now().Add(progressDelay)}
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) && steps > 0 {
		p.bar = newBar(w, steps)
	}
	return p
}

func newBar(w io.Writer, steps int) *progressbar.ProgressBar {
	return progressbar.NewOptions(steps,
		progressbar.OptionSetWriter(w),
		progressbar.OptionSetWidth(30),
		progressbar.OptionShowCount(),
		progressbar.OptionClearOnFinish())
}

func (p *progress) show(done int) {
	if p.bar != nil && time.Now().After(p.due) {
		_ = p.bar.Set(done)
		p.due, p.visible = time.Now().Add(progressRedraw), true
	}
}

// clear takes the bar off the screen, to make way for other output.
func (p *progress) clear() {
	if p.visible {
		_ = p.bar.Clear()
		p.visible = false
	}
}
