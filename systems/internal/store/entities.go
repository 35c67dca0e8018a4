package store

import (
	"reflect"
	"unsafe"

	"github.com/mlange-42/arche/ecs"
)

// fieldPath is the way from a query to the array of its archetype's entities. arche hands those out only one at a
// time, which would take a fifth of a scan.
type fieldPath struct {
	access, entities uintptr // offsets
	known            bool    // This version of arche has the fields.
}

var entityPath = func() (path fieldPath) {
	access, found := reflect.TypeFor[ecs.Query]().FieldByName("access")
	if !found || access.Type.Kind() != reflect.Pointer || access.Type.Elem().Kind() != reflect.Struct {
		return path
	}
	entities, found := access.Type.Elem().FieldByName("entityPointer")
	path.access, path.entities = access.Offset, entities.Offset
	path.known = found && len(entities.Index) == 1 && entities.Type.Kind() == reflect.UnsafePointer
	return path
}()

// entityColumn lists the entities of archetypes.
type entityColumn struct{ copied []ecs.Entity }

// of returns those of one, given a query at the first. They are good until an entity or a component is next
// added or removed.
func (c *entityColumn) of(first *ecs.Query, count int) []ecs.Entity {
	if !entityPath.known {
		return c.copy(*first, count)
	}
	access := *(*unsafe.Pointer)(unsafe.Add(unsafe.Pointer(first), entityPath.access))
	return unsafe.Slice(*(**ecs.Entity)(unsafe.Add(access, entityPath.entities)), count)
}

func (c *entityColumn) copy(query ecs.Query, count int) []ecs.Entity {
	c.copied = append(c.copied[:0], query.Entity())
	for range count - 1 {
		query.Next()
		c.copied = append(c.copied, query.Entity())
	}
	return c.copied
}
