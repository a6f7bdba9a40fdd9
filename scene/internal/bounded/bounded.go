// Package bounded reads the files that a scene or a map names, within a limit on their size.
package bounded

import (
	"errors"
	"io"
	"io/fs"
)

// ErrTooLarge says that a file is larger than the room that is left.
var ErrTooLarge = errors.New("the file is too large")

// Read returns a file of at most room bytes. Its errors leave out the name, for the caller to give in its own form.
func Read(open func(name string) (fs.File, error), name string, room int) ([]byte, error) {
	file, err := open(name)
	if err != nil {
		return nil, nameless(err)
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > int64(room) {
		return nil, ErrTooLarge
	}
	data, err := io.ReadAll(io.LimitReader(file, int64(room)+1))
	if len(data) > room {
		return nil, ErrTooLarge
	}
	return data, nameless(err)
}

func nameless(err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return cause.Err
	}
	return err
}
