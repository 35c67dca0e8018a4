package fold

import (
	"cmp"
	"math"

	"github.com/mlange-42/arche/ecs"
)

// newcomer is an entity that is about to get a key.
type newcomer struct {
	position [3]float64
	id       uint32
}

// keyOrder orders the entities that are new in one fold, by what is the same when a tick is replayed after
// a rollback or in another process. Query order and entity IDs are not.
type keyOrder struct {
	*Folder
	births   map[ecs.Entity]int // Both are made when first needed, as most newcomers differ in position.
	contents map[*node]string
}

func (o *keyOrder) compare(a, b newcomer) int {
	order := comparePositions(&a.position, &b.position)
	if order != 0 {
		return order
	}
	const generations = 4
	m, n := &o.nodes[a.id], &o.nodes[b.id]
	if order := o.compareDependencies(m, n, generations); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(o.contentsOf(m), o.contentsOf(n)), cmp.Compare(a.id, b.id))
}

func comparePositions(p, q *[3]float64) int {
	switch {
	case p[2] < q[2]: // The first cases spare most comparisons the care that NaN needs.
		return -1
	case p[2] > q[2]:
		return 1
	case p[2] == q[2] && p[0] < q[0]:
		return -1
	case p[2] == q[2] && p[0] > q[0]:
		return 1
	}
	return cmp.Or(cmp.Compare(p[2], q[2]), cmp.Compare(p[0], q[0]), cmp.Compare(p[1], q[1]))
}

// compareDependencies goes by parents and by the ends of joints, and then by the order of calls to Spawn.
func (o *keyOrder) compareDependencies(m, n *node, generations int) int {
	ours, theirs := o.dependencies(m), o.dependencies(n)
	for i, a := range ours {
		b, order := theirs[i], 0
		switch {
		case a == b:
		case a == nil || b == nil || a.key != 0 || b.key != 0:
			order = cmp.Compare(rank(a), rank(b))
		case generations > 0:
			order = comparePositions(new(o.positionOf(a)), new(o.positionOf(b)))
			if order == 0 {
				order = o.compareDependencies(a, b, generations-1)
			}
		}
		if order != 0 {
			return order
		}
	}
	return cmp.Compare(o.birthOf(m), o.birthOf(n))
}

// rank puts nobody first, then those that have keys, and then newcomers.
func rank(n *node) uint64 {
	if n == nil {
		return 0
	}
	return cmp.Or(n.key, math.MaxUint64)
}

// birthOf returns an entity's place among the engine's spawns, from 1, or 0 if the game spawned it itself.
func (o *keyOrder) birthOf(n *node) int {
	if o.births == nil {
		o.births = make(map[ecs.Entity]int, len(o.keys.spawned))
		for i, entity := range o.keys.spawned {
			o.births[entity] = i + 1
		}
	}
	return o.births[n.entity]
}

func (o *keyOrder) contentsOf(n *node) string {
	if o.contents == nil {
		o.contents = map[*node]string{}
	}
	if _, known := o.contents[n]; !known {
		o.contents[n] = o.store.SortKey(n.entity)
	}
	return o.contents[n]
}
