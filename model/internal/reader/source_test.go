package reader_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/clinker-physics/clinker/model"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// folderWith returns a new folder with files, which are given as name, contents, name, contents.
func folderWith(t *testing.T, files ...string) string {
	folder := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(folder, files[i])
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(files[i+1]), 0o644))
	}
	return folder
}

// wantRefusalOnDisk checks that Load and LoadFS both fail with a message that has the given text.
func wantRefusalOnDisk(t *testing.T, text, folder, name string) {
	t.Helper()
	sub, err := fs.Sub(os.DirFS(filepath.Dir(folder)), filepath.Base(folder))
	must(t, err)
	_, loadErr := model.Load(filepath.Join(folder, name), model.Options{})
	_, fsErr := model.LoadFS(sub, name, model.Options{})
	for _, err := range []error{loadErr, fsErr} {
		if err == nil || !strings.Contains(err.Error(), text) {
			t.Errorf("%s: got error %v, want one with %q", name, err, text)
		}
	}
}

func TestLoadFindsABufferBesideTheModel(t *testing.T) {
	d := tetraDocument()
	folder := folderWith(t, "in/a.gltf", d.withURI("a.bin"), "in/a.bin", d.buffer)
	t.Chdir(filepath.Join(folder, "in"))
	for _, path := range []string{"a.gltf", "../in/a.gltf", filepath.Join(folder, "in", "a.gltf")} {
		m, err := model.Load(path, model.Options{})
		must(t, err)
		wantNear(t, path, volume(m.Parts[0]), tetraVolume)
	}
}

func TestMissingFileIsErrNotExist(t *testing.T) {
	_, err := model.Load(filepath.Join(t.TempDir(), "gone.obj"), model.Options{})
	if !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

func TestFilesCountTogetherTowardTheSizeLimit(t *testing.T) {
	folder := folderWith(t, "a.stl", "", "a.bin", "", "a.gltf", tetraDocument().withURI("a.bin"))
	must(t, os.Truncate(filepath.Join(folder, "a.stl"), model.MaxFileSize+1))
	must(t, os.Truncate(filepath.Join(folder, "a.bin"), model.MaxFileSize))
	spent := allocatedBy(func() {
		wantRefusalOnDisk(t, "the most is 1073741824", folder, "a.stl")
		wantRefusalOnDisk(t, "the most is 1073741824", folder, "a.gltf")
	})
	if spent > 1<<20 {
		t.Errorf("refusing cost %d bytes", spent)
	}
}
