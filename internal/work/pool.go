// Package work spreads loops over a few goroutines, with barriers cheap enough for hundreds a step.
package work

import (
	"runtime"
	"sync/atomic"
)

const (
	// spins is how often a waiting goroutine looks before it starts to yield: a few microseconds.
	spins = 4000
	// patience is how often an idle helper yields before it ends: a few hundred microseconds.
	patience = 3000
)

type task interface{ run(from, to int) }

// A share is one worker's part of a loop. Others take from it once their own is done,
// so the caller finishes alone if a helper is late.
type share struct {
	blocks  atomic.Uint64 // the next block, and in the upper half the end
	running atomic.Bool
	start   func()
	_       [104]byte // a pair of cache lines to itself
}

func (s *share) take() (block int, ok bool) {
	for {
		state := s.blocks.Load()
		if uint32(state) >= uint32(state>>32) {
			return 0, false
		}
		if s.blocks.CompareAndSwap(state, state+1) {
			return int(uint32(state)), true
		}
	}
}

// A Pool runs one loop at a time. Its helpers start when there is work and end when there is none,
// so it needs no closing. The zero Pool runs everything on the caller.
type Pool struct {
	shares []share // the first is the caller's

	// The current loop. A helper reads it only while it holds a block, so never while it changes.
	task         task
	count, grain int

	_     [128]byte
	round atomic.Uint32
	_     [128]byte
	left  atomic.Int64 // blocks not yet finished
	_     [128]byte
}

// NewPool returns a pool of this many workers, the caller included, but no more than can run at once.
func NewPool(workers int) *Pool {
	p := &Pool{}
	p.Resize(workers)
	return p
}

// Resize changes the number of workers, between loops. It waits for idle helpers to end, as they read the shares.
func (p *Pool) Resize(workers int) {
	workers = max(min(workers, runtime.GOMAXPROCS(0)), 1)
	if workers == p.Workers() {
		return
	}
	for i := range p.shares {
		for p.shares[i].running.Load() {
			runtime.Gosched()
		}
	}
	p.shares = nil
	if workers > 1 {
		p.shares = make([]share, workers)
		for i := range p.shares {
			p.shares[i].start = func() { p.help(i) }
		}
	}
}

// Workers returns the most goroutines that run a loop at once.
func (p *Pool) Workers() int { return max(len(p.shares), 1) }

func (p *Pool) run(t task, count, grain int) {
	blocks := Blocks(count, grain)
	p.task, p.count, p.grain = t, count, grain
	p.left.Store(int64(blocks))
	for i := range p.shares {
		from, to := blocks*i/len(p.shares), blocks*(i+1)/len(p.shares)
		p.shares[i].blocks.Store(uint64(to)<<32 | uint64(from))
	}
	p.round.Add(1)
	for i := 1; i < len(p.shares); i++ {
		if s := &p.shares[i]; !s.running.Load() {
			s.running.Store(true)
			go s.start()
		}
	}

	p.drain(0)
	for waited := 0; p.left.Load() > 0; waited++ {
		if waited > spins {
			runtime.Gosched()
		}
	}
}

// drain runs blocks until none is left, starting with the worker's own: it has their data in its cache.
func (p *Pool) drain(worker int) {
	for i := range p.shares {
		s, done := &p.shares[(worker+i)%len(p.shares)], int64(0)
		for block, ok := s.take(); ok; block, ok = s.take() {
			p.task.run(block*p.grain, min((block+1)*p.grain, p.count))
			done++
		}
		if done > 0 && p.left.Add(-done) == 0 {
			return
		}
	}
}

func (p *Pool) help(worker int) {
	defer p.shares[worker].running.Store(false)
	for {
		round := p.round.Load()
		p.drain(worker)
		for waited := 0; p.round.Load() == round; waited++ {
			if waited > spins+patience {
				return
			}
			if waited > spins {
				runtime.Gosched()
			}
		}
	}
}
