package blueprint

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// Load reads a blueprint from a file, as [Parse] does.
func Load(path string) (*Blueprint, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("blueprint: %w", err)
	}
	text, err := io.ReadAll(io.LimitReader(file, MaxFileSize+1))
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
// before or all of the blueprint.
func (b *Blueprint) Save(path string) error {
	if err := replace(path, b.Format()); err != nil {
		return fmt.Errorf("blueprint: saving %s: %w", path, err)
	}
	return nil
}

func replace(path string, text []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // A rename would replace the link itself.
	}
	// os.CreateTemp would ignore the umask, and make every new file private.
	temporary := filepath.Join(filepath.Dir(path), ".blueprint-"+rand.Text())
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old, err := os.Stat(path); err == nil {
		_ = file.Chmod(old.Mode().Perm()) // Not every file system has modes.
	}
	_, err = file.Write(text)
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary)
	}
	return err
}
