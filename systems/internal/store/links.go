package store

import (
	"bytes"
	"cmp"
	"slices"
	"unsafe"

	"github.com/mlange-42/arche/ecs"
)

// Links follows references backward: from an entity to its children, and to the joints that name it.
//
// A game may rewrite a reference through a pointer at any time, and nothing says so. So each use begins by
// comparing the references with a copy, which takes well under a nanosecond for each Parent in the world. Only
// those that differ are indexed again.
type Links struct{ children, joints backlinks }

// Links calls use with the links as they are now. The world is locked meanwhile.
func (s *Store) Links(use func(*Links)) {
	if s.links == nil {
		s.links = &Links{newBacklinks(s, parentKind), newBacklinks(s, jointKind)}
	}
	parents, joints := s.links.children.refresh(), s.links.joints.refresh()
	defer parents.Close()
	defer joints.Close()
	use(s.links)
}

// Children appends the entities directly below one, in order of IDs.
func (l *Links) Children(parent ecs.Entity, list []ecs.Entity) []ecs.Entity {
	return l.children.naming(parent, list)
}

// Joints appends the joints that have an end on an entity, in order of IDs.
func (l *Links) Joints(end ecs.Entity, list []ecs.Entity) []ecs.Entity {
	return l.joints.naming(end, list)
}

// Dependents returns an entity, all below it, and then the joints on any of those with all below them.
func (s *Store) Dependents(root ecs.Entity) (all []ecs.Entity) {
	listed := map[ecs.Entity]bool{}
	var found []ecs.Entity
	listFound := func() {
		for _, entity := range found {
			if !listed[entity] { // Parents may form a cycle, and a joint may have both ends here.
				listed[entity] = true
				all = append(all, entity)
			}
		}
	}
	s.Links(func(links *Links) {
		found = append(found, root)
		listFound()
		for below, joined := 0, 0; joined < len(all); listFound() {
			if below < len(all) {
				found = links.Children(all[below], found[:0])
				below++
			} else {
				found = links.Joints(all[joined], found[:0])
				joined++
			}
		}
	})
	return all
}

func (l *Links) close() {
	l.children.world.Cache().Unregister(&l.children.filter)
	l.joints.world.Cache().Unregister(&l.joints.filter)
}

// backlinks indexes the references in one kind of component.
type backlinks struct {
	world  *ecs.World
	id     ecs.ID
	kind   int
	filter ecs.CachedFilter
	tables mirrors[linkTable]
	cells  map[ecs.Entity][]linkCell // by the entity that they name
}

// linkTable is the copy of one archetype's references, row after row.
type linkTable struct {
	first  ecs.Query // at its first row
	named  []ecs.Entity
	places []int32 // of each reference in the list for the entity that it names
}

// linkCell is one reference. It does not say whose: arche moves entities between rows that may look the same.
type linkCell struct {
	table *linkTable
	index int
}

func newBacklinks(s *Store, kind int) backlinks {
	id := s.ids[kind]
	filter := s.World.Cache().Register(ecs.All(id))
	return backlinks{world: s.World, id: id, kind: kind, filter: filter, cells: map[ecs.Entity][]linkCell{}}
}

// refresh returns a query that must stay open for as long as the index is used.
func (b *backlinks) refresh() ecs.Query {
	query := b.world.Query(&b.filter)
	b.tables.walk(b.world, &query, b.follow, func(t *linkTable) { b.resize(t, 0) })
	return query
}

func (b *backlinks) follow(t *linkTable, first ecs.Query, rows int) {
	perRow, stride := Kinds[b.kind].references, sizes[b.kind]/referenceSize
	t.first = first
	b.resize(t, rows*perRow)
	column := unsafe.Slice((*ecs.Entity)(first.Get(b.id)), rows*stride)
	const rowsPerBlock = 256
	for start := 0; start < rows; start += rowsPerBlock {
		end := min(start+rowsPerBlock, rows)
		if stride == perRow && bytes.Equal(raw(column[start*stride:end*stride]), raw(t.named[start*stride:end*stride])) {
			continue
		}
		for i := range perRow {
			for row := start; row < end; row++ {
				if named := column[row*stride+i]; named != t.named[row*perRow+i] {
					b.set(linkCell{t, row*perRow + i}, named)
				}
			}
		}
	}
}

func (b *backlinks) resize(t *linkTable, n int) {
	for i := len(t.named) - 1; i >= n; i-- {
		b.set(linkCell{t, i}, ecs.Entity{})
	}
	t.named, t.places = resized(t.named, n), resized(t.places, n)
}

// set moves a cell from the list of the entity that it named to that of another.
func (b *backlinks) set(cell linkCell, named ecs.Entity) {
	if old := cell.table.named[cell.index]; !old.IsZero() {
		list, place := b.cells[old], cell.table.places[cell.index]
		last := list[len(list)-1]
		list[place] = last
		last.table.places[last.index] = place
		if len(list) > 1 {
			b.cells[old] = list[:len(list)-1]
		} else {
			delete(b.cells, old)
		}
	}
	cell.table.named[cell.index] = named
	if !named.IsZero() {
		cell.table.places[cell.index] = int32(len(b.cells[named]))
		b.cells[named] = append(b.cells[named], cell)
	}
}

// naming appends the entities whose component names another.
func (b *backlinks) naming(named ecs.Entity, list []ecs.Entity) []ecs.Entity {
	first := len(list)
	for _, cell := range b.cells[named] {
		at := cell.table.first
		if row := cell.index / Kinds[b.kind].references; row > 0 {
			at.Step(row)
		}
		list = append(list, at.Entity())
	}
	slices.SortFunc(list[first:], func(a, b ecs.Entity) int { return cmp.Compare(a.ID(), b.ID()) })
	return list[:first+len(slices.Compact(list[first:]))] // A joint may name one entity twice.
}
