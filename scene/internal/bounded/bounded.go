// Package bounded reads the files that a scene or a map names, within a limit on their size.
package bounded

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
)

// ErrTooLarge says that a file is larger than the room that is left.
var ErrTooLarge = errors.New("the file is too large")

// An Opener opens a regular file by a clean name with forward slashes, from the folder of a scene. If within is not "",
// the name is from that folder instead, and not even a symbolic link may lead it outside.
type Opener func(within, name string) (fs.File, error)

// Read returns a file of at most room bytes. Its errors leave out the name, for the caller to give in its own form.
func Read(open Opener, within, name string, room int) ([]byte, error) {
	file, err := open(within, name)
	if err != nil {
		return nil, nameless(err)
	}
	defer file.Close()
	data, err := ReadAll(file, file, room)
	return data, nameless(err)
}

// ReadAll returns the content of a file, from a reader that is at its start. It reads none of a file whose size is past room.
func ReadAll(file fs.File, r io.Reader, room int) ([]byte, error) {
	var data bytes.Buffer
	if info, err := file.Stat(); err == nil { // a pipe has no size
		if info.Size() > int64(room) {
			return nil, ErrTooLarge
		}
		data.Grow(int(max(0, info.Size())) + bytes.MinRead)
	}
	_, err := data.ReadFrom(io.LimitReader(r, int64(room)+1))
	if data.Len() > room {
		return nil, ErrTooLarge
	}
	return data.Bytes(), err
}

func nameless(err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return cause.Err
	}
	return err
}
