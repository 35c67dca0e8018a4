package blueprint

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/mlange-42/arche/ecs"
)

// source is where a node came from, for messages: a place in a file, or a captured entity.
type source struct {
	path   string         // such as "parts[2]"
	lines  map[string]int // by key, such as "mass.density"; "" is the node itself
	entity ecs.Entity
}

// fault blames a key, at the line of the nearest thing around it that the file has.
func (s source) fault(key string, err error) error {
	if !s.entity.IsZero() {
		return fmt.Errorf("entity %d: %s: %w", s.entity.ID(), key, err)
	}
	section, _, _ := strings.Cut(key, ".")
	return faultAt(cmp.Or(s.lines[key], s.lines[section], s.lines[""]), join(s.path, key), err)
}

func faultAt(line int, path string, err error) error {
	if path == "" {
		return fmt.Errorf("line %d: %w", line, err)
	}
	return fmt.Errorf("line %d: %s: %w", line, path, err)
}
