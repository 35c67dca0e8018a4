package blueprint

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// Load reads a blueprint from a file, as [Parse] does.
func Load(path string) (*Blueprint, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("blueprint: %w", err)
	}
	text, err := io.ReadAll(io.LimitReader(file, MaxMachineSize+1))
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, fmt.Errorf("blueprint: %w", err)
	}
	b, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("blueprint: %s: %w", path, err)
	}
	return b, nil
}

// Save writes the blueprint to a file. Whatever goes wrong, the path holds either all that it held
// before or all of the blueprint. A symbolic link is followed, and anything but a file is refused.
func (b *Blueprint) Save(path string) error {
	if err := replace(path, b.Format()); err != nil {
		return fmt.Errorf("blueprint: saving %s: %w", path, err)
	}
	return nil
}

// follow returns where a chain of links ends, even if nothing is there yet. A rename would replace the link itself.
func follow(path string) (string, error) {
	const mostLinks = 40
	for range mostLinks {
		name := filepath.Base(path)
		folder, err := filepath.EvalSymlinks(strings.TrimSuffix(path, name) + ".") // filepath.Dir would misread "link/..".
		if err != nil {
			return "", err
		}
		path = filepath.Join(folder, name)
		target, err := os.Readlink(path)
		if err != nil {
			return path, nil
		}
		path = target
		if !filepath.IsAbs(target) {
			path = folder + string(filepath.Separator) + target
		}
	}
	return "", errors.New("its symbolic links form a loop")
}

func replace(path string, text []byte) error {
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		return errors.New("it is a folder, a pipe or a device, and not a file; write Format to it yourself")
	}
	path, err = follow(path)
	if err != nil {
		return err
	}
	// os.CreateTemp would ignore the umask, and make every new file private.
	temporary := filepath.Join(filepath.Dir(path), ".blueprint-"+rand.Text())
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old != nil {
		_ = file.Chmod(old.Mode().Perm()) // Not every file system has modes.
	}
	_, err = file.Write(text)
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary)
		return err
	}
	// Until the folder is on the disk, a power cut can undo the rename. Not every system can sync one.
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_ = errors.Join(folder.Sync(), folder.Close())
	}
	return nil
}
