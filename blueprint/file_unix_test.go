//go:build unix

package blueprint_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/clinker-physics/clinker/blueprint"
)

func TestSaveLeavesALinkALinkAndAPipeAPipe(t *testing.T) {
	folder, b := t.TempDir(), must(blueprint.Parse([]byte(ground)))
	in := func(name string) string { return filepath.Join(folder, name) }
	must(0, os.MkdirAll(in("deep/boats"), 0o700))
	must(0, os.Symlink("deep/boats", in("boats")))
	must(0, os.Symlink("../new.json", in("boats/latest"))) // Nothing is there yet.
	must(0, os.Symlink("boats/latest", in("link")))
	must(0, os.Symlink("loop", in("loop")))
	must(0, syscall.Mkfifo(in("pipe"), 0o600))
	for range 2 {
		must(0, b.Save(in("link")))
		if text := must(os.ReadFile(in("deep/new.json"))); string(text) != ground {
			t.Errorf("the link's target holds %q", text)
		}
	}
	wantError(t, b.Save(in("pipe")), "pipe")
	wantError(t, b.Save(in("loop")), "loop")
	for name, want := range map[string]os.FileMode{"link": os.ModeSymlink, "loop": os.ModeSymlink, "pipe": os.ModeNamedPipe} {
		if got := must(os.Lstat(in(name))).Mode().Type(); got != want {
			t.Errorf("%s has become %v", name, got)
		}
	}
}
