package physics

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mlange-42/arche/ecs"
)

// engineKeys marks the keys that the engine gives, apart from those of a game.
const engineKeys = 1 << 63

type newcomer struct {
	position [3]float64
	id       uint32
}

// census orders the entities that are new in one fold, by what is the same when a tick is replayed after
// a rollback or in another process. Query order and entity IDs are not.
type census struct {
	*Engine
	births   map[ecs.Entity]int
	contents map[*node]string
}

func (c *census) compare(a, b newcomer) int {
	if order := comparePositions(a.position, b.position); order != 0 {
		return order
	}
	const generations = 4
	m, n := &c.nodes[a.id], &c.nodes[b.id]
	if order := c.compareKin(m, n, generations); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(c.describe(m), c.describe(n)), cmp.Compare(a.id, b.id))
}

func comparePositions(p, q [3]float64) int {
	return cmp.Or(cmp.Compare(p[2], q[2]), cmp.Compare(p[0], q[0]), cmp.Compare(p[1], q[1]))
}

// compareKin goes by parents and by the ends of joints, and then by the order of calls to Spawn.
func (c *census) compareKin(m, n *node, generations int) int {
	ours, theirs := c.kin(m), c.kin(n)
	for i, a := range ours {
		b, order := theirs[i], 0
		switch {
		case a == b:
		case a == nil || b == nil || a.key != 0 || b.key != 0:
			order = cmp.Compare(rank(a), rank(b))
		case generations > 0:
			if order = comparePositions(c.positionOf(a), c.positionOf(b)); order == 0 {
				order = c.compareKin(a, b, generations-1)
			}
		}
		if order != 0 {
			return order
		}
	}
	if c.births == nil {
		c.births, c.contents = make(map[ecs.Entity]int, len(c.spawned)), map[*node]string{}
		for i, entity := range c.spawned {
			c.births[entity] = i + 1
		}
	}
	return cmp.Compare(c.births[m.entity], c.births[n.entity])
}

func (c *census) kin(n *node) (kin [3]*node) {
	for i, reference := range c.references(n.entity) {
		if reference != nil && c.node(*reference) != nil && c.world.Alive(*reference) {
			kin[i] = c.node(*reference)
		}
	}
	return kin
}

// rank puts nobody first, then those that have keys, and then newcomers.
func rank(n *node) uint64 {
	if n == nil {
		return 0
	}
	return cmp.Or(n.key, nobody)
}

func (c *census) positionOf(n *node) (position [3]float64) {
	if t := c.ids.transform.of(c.world, n.entity); t != nil {
		return t.Position
	}
	return position
}

func (c *census) describe(n *node) string {
	if _, known := c.contents[n]; !known {
		c.contents[n] = c.record(n).stored().Components
	}
	return c.contents[n]
}

func (e *Engine) giveKeys() {
	if len(e.fresh) == 0 {
		return
	}
	c := census{Engine: e}
	e.fresh = slices.DeleteFunc(e.fresh, func(n newcomer) bool { return e.nodes[n.id].entity.IsZero() })
	for i := range e.fresh {
		e.fresh[i].position = c.positionOf(&e.nodes[e.fresh[i].id])
	}
	slices.SortFunc(e.fresh, c.compare)
	for _, newcomer := range e.fresh {
		n := &e.nodes[newcomer.id]
		if n.key != 0 { // It is listed twice.
			continue
		}
		if n.key = cmp.Or(e.restored[n.entity], e.freeKey(n)); n.key == 0 {
			e.lastKey++
			n.key = engineKeys | e.lastKey
		}
		e.keys[n.key] = n.entity
	}
}

// freeKey returns the key that the game asks for if nothing has it, and otherwise zero.
func (e *Engine) freeKey(n *node) uint64 {
	if asked := e.ids.key.of(e.world, n.entity); asked != nil && asked.Value < engineKeys && e.keys[asked.Value].IsZero() {
		return asked.Value
	}
	return 0
}

// keyFault returns what is wrong with the entity's Key component, if anything.
func (e *Engine) keyFault(n *node) error {
	switch asked := e.ids.key.of(e.world, n.entity); {
	case asked == nil || asked.Value == 0 || asked.Value == n.key:
		return nil
	case asked.Value >= engineKeys:
		return fmt.Errorf("it is %d; it must be below 2⁶³", asked.Value)
	default:
		return fmt.Errorf("it is %d, which entity %d has already", asked.Value, e.keys[asked.Value].ID())
	}
}

// Key returns the number that fixes an entity's place in every order, or zero if the
// engine has not seen the entity yet.
func (e *Engine) Key(entity ecs.Entity) uint64 {
	if n := e.node(entity); n != nil {
		return n.key
	}
	return 0
}

// Entity is the inverse of [Engine.Key]. It returns the zero entity for a key that nothing has.
func (e *Engine) Entity(key uint64) ecs.Entity { return e.keys[key] }
