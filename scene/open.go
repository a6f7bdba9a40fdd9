package scene

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/carom-physics/carom/scene/internal/bounded"
)

var (
	errNotRegular = errors.New("is not a regular file")
	errOutside    = errors.New("is outside the file system that the scene was loaded from")
	errLink       = errors.New("is reached by a symbolic link, which could lead out of the folder")
)

// besidePath opens files from the folder of a scene on disk, and adds the path of each that it is asked for to a list.
func besidePath(scene string, sought *[]string) bounded.Opener {
	onDisk := func(name string) string {
		name = filepath.FromSlash(name)
		if filepath.IsAbs(name) {
			return name
		}
		return filepath.Join(filepath.Dir(scene), name)
	}
	return func(within, name string) (fs.File, error) {
		*sought = append(*sought, onDisk(path.Join(within, name)))
		if within != "" {
			root, err := os.OpenRoot(onDisk(within))
			if err != nil {
				return nil, err
			}
			defer root.Close()
			return openRegular(root.FS(), name)
		}
		if info, err := os.Stat(onDisk(name)); err == nil && !info.Mode().IsRegular() {
			return nil, errNotRegular
		}
		return os.Open(onDisk(name))
	}
}

// besideName opens files from the folder of a scene in fsys, and none outside fsys.
func besideName(fsys fs.FS, scene string) bounded.Opener {
	return func(within, name string) (fs.File, error) {
		joined := path.Join(path.Dir(scene), within, name)
		if path.IsAbs(name) || !fs.ValidPath(joined) {
			return nil, errOutside
		}
		for part := name; within != "" && part != "."; part = path.Dir(part) {
			if info, err := fs.Lstat(fsys, path.Join(path.Dir(scene), within, part)); err != nil {
				return nil, err
			} else if info.Mode()&fs.ModeSymlink != 0 {
				return nil, errLink
			}
		}
		return openRegular(fsys, joined)
	}
}

func openRegular(fsys fs.FS, name string) (fs.File, error) {
	if info, err := fs.Stat(fsys, name); err == nil && !info.Mode().IsRegular() {
		return nil, errNotRegular // opening a pipe would wait for ever
	}
	return fsys.Open(name)
}
