package reader

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// Source is a file and the folder that it lies in. All that is read from it counts toward MaxFileSize.
type Source struct {
	fsys  fs.FS
	name  string
	spent int64 // bytes read so far
}

// OnDisk returns the source for a path of the operating system.
func OnDisk(path string) *Source { return &Source{fsys: disk{}, name: path} }

// InFS returns the source for a file in a file system.
func InFS(fsys fs.FS, name string) *Source { return &Source{fsys: fsys, name: name} }

// disk takes any path that the game gives, which [os.DirFS] does not.
type disk struct{}

func (disk) Open(name string) (fs.File, error)     { return os.Open(name) }
func (disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

// Read returns the file's contents.
func (s *Source) Read() ([]byte, error) { return s.read(s.fsys, s.name) }

// readNamed returns the contents of a file that the first one names, if that lies in or below its folder.
func (s *Source) readNamed(name string) ([]byte, error) {
	name = path.Clean(slashed(name))
	if !fs.ValidPath(name) || strings.Contains(name, ":") {
		return nil, errors.New("it is outside the model's folder; put it beside the model, and name it by a relative path")
	}
	if s.fsys != (disk{}) {
		return s.readWithoutLinks(name)
	}
	folder, _ := filepath.Split(s.name)
	root, err := os.OpenRoot(folder + ".")
	if err != nil {
		return nil, err
	}
	defer root.Close() //nolint:errcheck // It is only read.
	return s.read(root.FS(), name)
}

// readWithoutLinks does for any file system what [os.Root] does for the disk, by following no link at all.
func (s *Source) readWithoutLinks(name string) ([]byte, error) {
	place := path.Dir(s.name)
	for element := range strings.SplitSeq(name, "/") {
		place = path.Join(place, element)
		info, err := fs.Lstat(s.fsys, place)
		if err != nil {
			return nil, withoutPath(err)
		}
		if info.Mode()&fs.ModeSymlink != 0 {
			return nil, errors.New("a symbolic link leads to it, perhaps outside the model's folder; put the file itself there")
		}
	}
	return s.read(s.fsys, place)
}

func (s *Source) read(fsys fs.FS, name string) ([]byte, error) {
	size, err := regularSize(fsys, name)
	if err != nil {
		return nil, withoutPath(err)
	}
	if size > MaxFileSize-s.spent {
		return nil, fmt.Errorf("it has %d bytes; the most is %d for all of a model's files, so simplify it", size, MaxFileSize)
	}
	s.spent += size

	file, err := fsys.Open(name)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer file.Close() //nolint:errcheck // It is only read.
	data := make([]byte, size)
	_, err = io.ReadFull(file, data)
	switch {
	case err != nil:
		return nil, withoutPath(err)
	case size == 0:
		return nil, errors.New("the file is empty; copy or export it again")
	case bytes.HasPrefix(data, []byte("version https://git-lfs.")):
		return nil, errors.New("it is a Git LFS pointer and not the file itself; run git lfs pull")
	}
	return data, nil
}

// regularSize returns the size of a regular file without opening it, since opening a pipe may never return.
func regularSize(fsys fs.FS, name string) (int64, error) {
	info, err := fs.Lstat(fsys, name) // What fs.Sub returns has Lstat, but answers Stat by opening the file.
	if err == nil && info.Mode()&fs.ModeSymlink != 0 {
		info, err = fs.Stat(fsys, name)
	}
	if err != nil {
		return 0, err
	}
	if !info.Mode().IsRegular() {
		return 0, errors.New("it is a folder, a pipe or a device, and not a regular file")
	}
	return info.Size(), nil
}

// withoutPath returns an error's bare cause, for callers that name the file themselves.
func withoutPath(err error) error {
	pathError, hasPath := errors.AsType[*fs.PathError](err)
	if hasPath {
		return pathError.Err
	}
	return err
}

// slashed returns a path that may have been written on Windows with forward slashes.
func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }
