package clinker_test

import (
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/clinker-physics/clinker/"

// layers reads the table of packages in the architecture page: the row of each.
func layers(t *testing.T) map[string]int {
	page, err := os.ReadFile("docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(page), "## Packages")
	rows := map[string]int{}
	for row, line := range strings.Split(table, "\n") {
		if cells := strings.Split(line, "|"); len(cells) > 1 {
			for _, name := range regexp.MustCompile("`(.+?)`").FindAllStringSubmatch(cells[1], -1) {
				rows[name[1]] = row
			}
		}
	}
	return rows
}

// converters are the packages that turn their own types into the stored forms and back.
var converters = []string{
	"internal/format", "systems/internal/assets", "systems/internal/history", "systems/physics", "systems/buoyancy", "systems/character",
}

func TestImportsPointDownTheTable(t *testing.T) {
	rows := layers(t)
	for name := range rows {
		if _, err := os.Stat(name); err != nil {
			t.Errorf("the table names %s, which is not there", name)
		}
	}
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || path == "." {
			return err
		}
		if path = filepath.ToSlash(path); path[0] == '.' || entry.Name() == "gen" || entry.Name() == "testdata" {
			return fs.SkipDir
		}
		_, err = os.Stat(filepath.Join(path, "go.mod"))
		if err == nil { // A nested module, such as the desktop example, is not in the table.
			return fs.SkipDir
		}
		pkg, _ := build.ImportDir(path, 0)
		if top, _, _ := strings.Cut(path, "/"); top == "examples" || top == "bench" {
			path = top
		}
		row, listed := rows[path]
		if !listed && len(pkg.GoFiles) > 0 {
			t.Errorf("%s is not in the table", path)
		}
		for _, imported := range pkg.Imports {
			name, ours := strings.CutPrefix(imported, module)
			if strings.HasPrefix(name, "internal/format") && !slices.Contains(converters, path) {
				t.Errorf("%s uses the stored forms, and is not one of %v", path, converters)
			}
			switch inner := strings.HasPrefix(path, "internal/"); {
			case ours && rows[name] <= row,
				inner && (strings.Contains(imported, "arche") || strings.Contains(imported, "mathgl")),
				(path == "examples" || path == "bench") && strings.Contains(name, "internal/"):
				t.Errorf("%s imports %s", path, imported)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
