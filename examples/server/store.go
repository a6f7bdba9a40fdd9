package main

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"time"

	natsd "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// shards are the first letters of keys. Each has a stream, as a purge searches the entries of all rooms in one.
	shards     = "0123456789abcdef"
	shardBytes = 64 << 20
	// abandoned is how long a log is kept that nobody resumes.
	abandoned = 10 * time.Minute
)

// A store is all that nodes share: the leases and logs in JetStream, and the messages between players and owners.
type store struct {
	storeOptions
	nats   *nats.Conn
	js     jetstream.JetStream
	leases jetstream.KeyValue
	logs   map[byte]jetstream.Stream // by shard
}

// The storeOptions must be the same on all nodes.
type storeOptions struct {
	term     time.Duration // of a lease
	replicas int
	storage  jetstream.StorageType
}

// keyOf makes a short word, fit for a subject, of a name that a stranger chose.
func keyOf(name string) string {
	sum := sha256.Sum256([]byte(name))
	return hex.EncodeToString(sum[:16])
}

// The owner of a room writes to its log. JetStream repeats each entry on the feed once it has stored it.
func logOf(key string) string   { return "carom.log." + key[:1] + "." + key }
func feedOf(key string) string  { return "carom.feed." + key[:1] + "." + key }
func inboxOf(key string) string { return "carom.inbox." + key }

// embedNATS starts a NATS server that opens no port. It needs a folder, though its streams are in memory.
func embedNATS() (dial nats.Option, stop func(), err error) {
	folder, err := os.MkdirTemp("", "carom-nats-")
	if err != nil {
		return nil, nil, err
	}
	embedded, err := natsd.NewServer(&natsd.Options{
		DontListen: true, NoSigs: true, JetStream: true, StoreDir: folder,
		JetStreamMaxMemory: 2 * int64(len(shards)) * shardBytes, // a bound on what streams may reserve; none is taken yet
	})
	if err != nil {
		return nil, nil, errors.Join(err, os.RemoveAll(folder))
	}
	embedded.Start()
	return nats.InProcessServer(embedded), func() {
		embedded.Shutdown()
		_ = os.RemoveAll(folder)
	}, nil
}

// openStore connects to NATS, and makes the bucket and the streams if no other node has.
func openStore(ctx context.Context, url string, options storeOptions, dial ...nats.Option) (*store, error) {
	conn, err := nats.Connect(url, append(dial,
		nats.Timeout(time.Minute), nats.MaxReconnects(-1),
		nats.ReconnectBufSize(-1), // what cannot be sent now must not be sent later
		nats.SyncQueueLen(horizon))...)
	if err != nil {
		return nil, fmt.Errorf("connecting to NATS: %w", err)
	}
	s := &store{storeOptions: options, nats: conn, logs: map[byte]jetstream.Stream{}}
	err = s.create(ctx)
	if errors.Is(err, jetstream.ErrStreamNameAlreadyInUse) {
		err = fmt.Errorf("all nodes need the same -lease and -replicas: %w", err)
	}
	if err != nil {
		conn.Close()
		return nil, fmt.Errorf("setting up JetStream: %w", err)
	}
	return s, nil
}

func (s *store) create(ctx context.Context) (err error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	s.js, err = jetstream.New(s.nats)
	if err != nil {
		return err
	}
	s.leases, err = s.js.CreateKeyValue(ctx, jetstream.KeyValueConfig{
		Bucket: "carom_leases", TTL: s.term, MaxBytes: shardBytes, Storage: s.storage, Replicas: s.replicas,
	})
	if err != nil {
		return err
	}
	for _, shard := range shards {
		logs, feeds := fmt.Sprintf("carom.log.%c.>", shard), fmt.Sprintf("carom.feed.%c.>", shard)
		s.logs[byte(shard)], err = s.js.CreateStream(ctx, jetstream.StreamConfig{
			Name: "carom_log_" + string(shard), Subjects: []string{logs}, Storage: s.storage, Replicas: s.replicas,
			RePublish:   &jetstream.RePublish{Source: logs, Destination: feeds},
			AllowRollup: true, MaxAge: abandoned, MaxBytes: shardBytes,
			Discard: jetstream.DiscardNew, // a full stream refuses entries, and drops none that it has
		})
		if err != nil {
			return err
		}
	}
	return nil
}
