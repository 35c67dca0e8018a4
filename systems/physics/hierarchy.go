package physics

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/mlange-42/arche/ecs"
)

// hierarchy mirrors the entities that the engine knows, and queues those to fold anew.
// Folding is idempotent, so touching an entity that has not changed costs only time.
type hierarchy struct {
	nodes    []node // by entity ID
	touched  []ecs.Entity
	queue    []uint32
	fresh    []newcomer
	spawned  []ecs.Entity // by the engine since the last sync, in order
	bare     []ecs.Entity // parents with none of our components, which no scan sees die
	strays   []ecs.Entity // entities to try again after any edit, since no link leads to them
	keys     map[uint64]ecs.Entity
	restored map[ecs.Entity]uint64 // the keys to give back, while a snapshot is being restored
	lastKey  uint64
	jointsAt map[ecs.Entity][]ecs.Entity // the joints that name an entity
}

type node struct {
	entity      ecs.Entity // zero if the slot is free
	key         uint64     // zero until the simulation depends on it
	body        *body.Body // its own: declared, or made for a collider with no body above it
	part        *body.Part
	link        *link
	parent      ecs.Entity
	fingerprint uint64  // of all its components, under manual sync
	digest      uint64  // of its components for other systems
	scale       float64 // The parts of a declared body depend on this, and on whether it is dynamic.

	// Children stay linked to the slot when their parent dies, and are folded again then.
	firstChild, next, previous uint32
	kinds                      uint32 // a bit for each that the fingerprint covers

	linked   bool
	dynamic  bool
	declared bool // It has a Body component.
	queued   bool
	enlisted bool // It is about to get a key.
	spread   spread
	bare     bool
}

// spread says how far below an entity its change reaches.
type spread uint8

const (
	nowhere spread = iota
	toBodies
	throughBodies
)

func (e *Engine) touch(entity ecs.Entity) { e.touched = append(e.touched, entity) }

// node returns nil for an entity that the engine does not know.
func (e *Engine) node(entity ecs.Entity) *node {
	if id := entity.ID(); int(id) < len(e.nodes) && id != 0 && e.nodes[id].entity == entity {
		return &e.nodes[id]
	}
	return nil
}

// foldTouched makes the simulation agree with the touched entities.
func (e *Engine) foldTouched() {
	e.bare = slices.DeleteFunc(e.bare, e.dropBare)
	if len(e.touched) == 0 {
		return
	}
	e.touched, e.strays = append(e.touched, e.strays...), e.strays[:0]
	for i := 0; i < len(e.touched); i++ { // Admitting one may touch more.
		e.admit(e.touched[i])
	}
	e.giveKeys()
	slices.SortFunc(e.queue, func(a, b uint32) int { return cmp.Compare(e.nodes[a].key, e.nodes[b].key) })
	for _, id := range e.queue {
		e.ledger.soil(id)
		if n := &e.nodes[id]; n.declared && n.body == nil {
			n.body = e.sim.NewBody(n.key, tagOf(n.entity))
		}
	}
	for _, last := range [...]bool{false, true} { // Joints come last, when every entity that they may name has its place.
		for _, id := range e.queue {
			n := &e.nodes[id]
			switch n.queued, n.spread = false, nowhere; {
			case n.entity.IsZero():
			case e.world.HasUnchecked(n.entity, e.ids.joint.id) == last:
				e.resolve(n)
			case !last:
				e.resolvePlace(n, &check.First{})
			}
		}
	}
	e.sim.Commit(e.tasks.committed)
	e.touched, e.queue, e.fresh = trimmed(e.touched), trimmed(e.queue), trimmed(e.fresh)
}

// trimmed empties a list, and frees it if it is as long as only loading a level makes it.
func trimmed[T any](list []T) []T {
	const kept = 1 << 15
	if cap(list) > kept {
		return nil
	}
	return list[:0]
}

// dropBare reports whether a parent no longer needs to be polled.
func (e *Engine) dropBare(entity ecs.Entity) bool {
	n := e.node(entity)
	if n == nil || !n.bare {
		return true
	}
	if n.firstChild == 0 || !e.world.Alive(entity) {
		e.touch(entity)
	}
	return false
}

// admit brings an entity's node and links up to date, and queues it.
func (e *Engine) admit(entity ecs.Entity) {
	id := entity.ID()
	if int(id) < len(e.nodes) && !e.nodes[id].entity.IsZero() && !e.world.Alive(e.nodes[id].entity) {
		e.retire(id)
	}
	if e.node(entity) == nil && !clinker.Alive(e.world, entity) {
		return
	}
	e.makeSlot(id)
	n, mask := &e.nodes[id], e.world.Mask(entity)
	bare := !mask.ContainsAny(&e.ids.watched)
	switch {
	case bare && n.firstChild == 0:
		e.retire(id)
		return
	case n.queued && n.entity == entity:
		return
	case bare && !n.bare:
		e.bare = append(e.bare, entity)
	case n.entity == entity && e.restored == nil && e.freeKey(n) != 0:
		e.retire(id) // It starts again under the new key.
	}
	reach := toBodies
	if n.entity.IsZero() {
		n.entity, reach = entity, throughBodies
	}
	if n.bare = bare; !n.queued {
		n.queued, e.queue = true, append(e.queue, id)
	}

	declared, scale := mask.Get(e.ids.body.id), 1.0
	dynamic := declared && e.ids.body.of(e.world, entity).Kind == components.Dynamic
	if t := e.ids.transform.of(e.world, entity); t != nil && declared {
		scale = t.Scale
	}
	if declared != n.declared {
		e.dropBody(n)
	} else if declared && scale == n.scale && dynamic == n.dynamic && reach == toBodies {
		reach = nowhere // Moving a body touches none of its parts.
	}
	n.declared, n.scale, n.dynamic = declared, scale, dynamic
	if e.relink(id) {
		reach = throughBodies
	}
	e.touchBelow(id, reach)
	e.touched = append(e.touched, e.jointsAt[entity]...)
}

func (e *Engine) makeSlot(id uint32) {
	if missing := int(id) + 1 - len(e.nodes); missing > 0 {
		e.nodes = append(e.nodes, make([]node, missing)...)
	}
}

func (e *Engine) touchBelow(id uint32, reach spread) {
	if e.nodes[id].spread >= reach {
		return
	}
	e.nodes[id].spread = reach
	for child := e.nodes[id].firstChild; child != 0; child = e.nodes[child].next {
		if e.touch(e.nodes[child].entity); reach == throughBodies {
			e.touchBelow(child, reach)
		}
	}
}

// relink follows a change of Parent, and reports whether there was one.
func (e *Engine) relink(id uint32) bool {
	var parent components.Parent
	if p := e.ids.parent.of(e.world, e.nodes[id].entity); p != nil {
		parent = *p
	}
	n := &e.nodes[id]
	if parent.Entity == n.parent && (n.linked || n.parent.IsZero()) {
		return false
	}
	e.unlink(n)
	n.parent = parent.Entity
	slot := parent.Entity.ID()
	switch {
	case slot == 0:
		return true
	case int(slot) >= len(e.nodes) && !clinker.Alive(e.world, parent.Entity):
		e.strays = append(e.strays, n.entity)
		return true
	case e.node(parent.Entity) == nil:
		e.touch(parent.Entity)
		e.makeSlot(slot)
	}
	n, above := &e.nodes[id], &e.nodes[slot]
	n.linked, n.next, n.previous, above.firstChild = true, above.firstChild, 0, id
	if n.next != 0 {
		e.nodes[n.next].previous = id
	}
	return true
}

func (e *Engine) unlink(n *node) {
	if !n.linked {
		return
	}
	if n.linked = false; n.next != 0 {
		e.nodes[n.next].previous = n.previous
	}
	if n.previous != 0 {
		e.nodes[n.previous].next = n.next
	} else {
		e.nodes[n.parent.ID()].firstChild = n.next
	}
}

// retire forgets an entity that has died or lost all our components.
func (e *Engine) retire(id uint32) {
	n := &e.nodes[id]
	if n.entity.IsZero() {
		return
	}
	e.dropBody(n)
	e.dropPart(n)
	e.dropJoint(n)
	e.unlink(n)
	e.touched = append(e.touched, e.jointsAt[n.entity]...)
	delete(e.problems.aside, n.entity)
	if e.keys[n.key] == n.entity {
		delete(e.keys, n.key)
	}
	*n = node{firstChild: n.firstChild, queued: n.queued, spread: n.spread}
	if e.touchBelow(id, throughBodies); !n.queued {
		n.queued, e.queue = true, append(e.queue, id)
	}
}

func (e *Engine) dropBody(n *node) {
	if n.body != nil {
		e.sim.RemoveBody(n.body)
		n.body = nil
	}
}

func (e *Engine) dropPart(n *node) {
	if n.part != nil {
		e.standing.set(e, n, components.ConstantForce{})
		e.sim.RemovePart(n.part)
		n.part = nil
	}
}
