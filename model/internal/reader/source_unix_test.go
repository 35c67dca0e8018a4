//go:build linux || darwin

package reader_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/clinker-physics/clinker/model"
)

func TestLinksDoNotLeadOutOfTheFolder(t *testing.T) {
	d := tetraDocument()
	folder := folderWith(t, "a.bin", d.buffer, "in/file.gltf", d.withURI("link.bin"), "in/folder.gltf", d.withURI("up/a.bin"))
	must(t, os.Symlink("../a.bin", filepath.Join(folder, "in/link.bin")))
	must(t, os.Symlink("..", filepath.Join(folder, "in/up")))
	wantRefusalOnDisk(t, `buffer 0 ("link.bin")`, folder, "in/file.gltf")
	wantRefusalOnDisk(t, `buffer 0 ("up/a.bin")`, folder, "in/folder.gltf")
}

func TestTheModelItselfMayBeALink(t *testing.T) {
	folder := folderWith(t, "store/1234", boxOBJ)
	link := filepath.Join(t.TempDir(), "box.obj")
	must(t, os.Symlink(filepath.Join(folder, "store/1234"), link))
	_, err := model.Load(link, model.Options{})
	must(t, err)
}

func TestPipesAreNotOpened(t *testing.T) {
	folder := folderWith(t, "a.gltf", tetraDocument().withURI("pipe.stl"), "a.obj", "mtllib pipe.stl\n"+boxOBJ)
	must(t, syscall.Mkfifo(filepath.Join(folder, "pipe.stl"), 0o644))
	wantRefusalOnDisk(t, "not a regular file", folder, "pipe.stl")
	wantRefusalOnDisk(t, "not a regular file", folder, "a.gltf")
	_, err := model.Load(filepath.Join(folder, "a.obj"), model.Options{})
	must(t, err)
}
