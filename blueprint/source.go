package blueprint

import (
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

// entityFault is what is wrong with an entity that is being captured.
type entityFault struct {
	entity ecs.Entity
	key    string
	err    error
}

func (f *entityFault) Error() string {
	return fmt.Sprintf("entity %d: %s: %v", f.entity.ID(), f.key, f.err)
}

func (f *entityFault) Unwrap() error { return f.err }

// fault blames a key.
func (s source) fault(key string, err error) error {
	if !s.entity.IsZero() {
		return &entityFault{s.entity, key, err}
	}
	return faultAt(s.line(key), join(s.path, key), err)
}

// line returns that of a key, or of the nearest thing around it that the file has.
func (s source) line(key string) int {
	for key != "" && s.lines[key] == 0 {
		key = key[:max(strings.LastIndexAny(key, ".["), 0)]
	}
	return s.lines[key]
}

func faultAt(line int, path string, err error) error {
	if path == "" {
		return fmt.Errorf("line %d: %w", line, err)
	}
	return fmt.Errorf("line %d: %s: %w", line, path, err)
}
