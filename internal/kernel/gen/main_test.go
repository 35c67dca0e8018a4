package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// asCompiler is set in the environment to make the test binary run as the command, which saves building that.
const asCompiler = "KERNEL_GEN_TEST_AS_COMPILER"

func TestMain(m *testing.M) {
	if os.Getenv(asCompiler) != "" {
		main()
		return
	}
	m.Run()
}

// runCompiler runs the command in a folder, and returns what it printed.
func runCompiler(t *testing.T, folder string) (string, error) {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	command := exec.Command(self)
	command.Dir = folder
	command.Env = append(command.Environ(), asCompiler+"=1")
	output, err := command.CombinedOutput()
	return string(output), err
}

func putFile(t *testing.T, folder, name, text string) {
	t.Helper()
	err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644)
	if err != nil {
		t.Fatal(err)
	}
}

// folderContents returns the text of each file, by name.
func folderContents(t *testing.T, folder string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	contents := map[string]string{}
	for _, entry := range entries {
		text, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			t.Fatal(err)
		}
		contents[entry.Name()] = string(text)
	}
	return contents
}
