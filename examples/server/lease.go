package main

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// A lease is a node's right to write one room's log. It is a key in a bucket, which expires unless it is renewed.
//
// Clocks only decide when another node may take over. Safety rests on JetStream: each write names the revision or the
// entry that it follows, and is refused if another has come between. So the next owner's first entry shuts this one out.
type lease struct {
	*store
	key      string
	holder   []byte
	first    uint64    // the key's revision when it was taken
	revision uint64    // and now
	until    time.Time // no later than the key expires
	last     uint64    // the sequence number of the log's last entry, or 0
}

// acquire takes a room's lease. The error is [jetstream.ErrKeyExists] if it is held.
func (s *store) acquire(key, holder string) (*lease, error) {
	l := &lease{store: s, key: key, holder: []byte(holder), until: time.Now().Add(s.term)}
	ctx, cancel := l.held()
	defer cancel()
	revision, err := s.leases.Create(ctx, key, l.holder)
	if err != nil {
		return nil, err
	}
	l.first, l.revision = revision, revision
	return l, nil
}

// held returns a context that ends with the lease, so that nothing is sent after that.
func (l *lease) held() (context.Context, context.CancelFunc) {
	return context.WithDeadline(context.Background(), l.until)
}

func (l *lease) renew() error {
	ctx, cancel := l.held()
	defer cancel()
	until := time.Now().Add(l.term)
	revision, err := l.leases.Update(ctx, l.key, l.holder, l.revision)
	if err == nil {
		l.revision, l.until = revision, until
	}
	return err
}

func (l *lease) release() error {
	ctx, cancel := l.held()
	defer cancel()
	return l.leases.Delete(ctx, l.key, jetstream.LastRevision(l.revision))
}

// read returns the room as its log leaves it, or a new one if there is no log.
func (l *lease) read() (*room, error) {
	r := &room{}
	for {
		e, err := l.next()
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			if r.world == nil {
				r.world = newArena()
			}
			return r, nil
		}
		if err == nil {
			err = r.replay(e)
		}
		if err == nil && time.Until(l.until) < l.term/2 {
			err = l.renew()
		}
		if err != nil {
			return nil, err
		}
	}
}

func (l *lease) next() (e entry, err error) {
	ctx, cancel := l.held()
	defer cancel()
	stored, err := l.logs[l.key[0]].GetMsg(ctx, l.last+1, jetstream.WithGetMsgSubject(logOf(l.key)))
	if err != nil {
		return e, err
	}
	l.last = stored.Sequence
	err = json.Unmarshal(stored.Data, &e)
	return e, err
}

// write returns once an entry is stored. A snapshot replaces all that came before it.
func (l *lease) write(e entry) error {
	ctx, cancel := l.held()
	defer cancel()
	e.Lease = l.first
	data, err := json.Marshal(e)
	if err != nil {
		return err
	}
	m := &nats.Msg{Subject: logOf(l.key), Header: nats.Header{}, Data: data}
	if e.Snapshot != nil {
		m.Header.Set(jetstream.MsgRollup, jetstream.MsgRollupSubject)
	}
	ack, err := l.js.PublishMsg(ctx, m, jetstream.WithExpectLastSequencePerSubject(l.last))
	if err == nil {
		l.last = ack.Sequence
	}
	return err
}

// erase removes the log. A purge cannot name the entry that it follows, so a last write proves that the log is this node's.
func (l *lease) erase() error {
	if err := l.write(entry{Players: &roster{}}); err != nil {
		return err
	}
	ctx, cancel := l.held()
	defer cancel()
	return l.logs[l.key[0]].Purge(ctx, jetstream.WithPurgeSubject(logOf(l.key)), jetstream.WithPurgeSequence(l.last+1))
}
