package physics

import (
	"cmp"
	"fmt"
	"slices"

	clinker "github.com/clinker-physics/clinker/ecs"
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

// enlist lines an entity up for a key, and with it whatever it depends on.
func (c *census) enlist(n *node) {
	for waiting := append(make([]*node, 0, 8), n); len(waiting) > 0; {
		n, waiting = waiting[len(waiting)-1], waiting[:len(waiting)-1]
		if n.key == 0 && !n.enlisted {
			n.enlisted, c.fresh = true, append(c.fresh, newcomer{c.positionOf(n), n.entity.ID()})
		}
		for _, other := range c.kin(n) {
			if other != nil && other.key == 0 && !other.enlisted {
				waiting = append(waiting, other)
			}
		}
	}
}

// giveKeys leaves out an entity that is only placed and drawn. Peers may differ in those, and a restore lets them be.
func (e *Engine) giveKeys() {
	c := census{Engine: e}
	for _, id := range e.queue {
		if n := &e.nodes[id]; !n.entity.IsZero() && (n.key != 0 || new(e.world.Mask(n.entity)).ContainsAny(&e.ids.physical) || e.restored[n.entity] != 0) {
			c.enlist(n)
		}
	}
	slices.SortFunc(e.fresh, c.compare)
	for _, newcomer := range e.fresh {
		n := &e.nodes[newcomer.id]
		n.enlisted = false
		e.ledger.soil(newcomer.id)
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

// Key returns the number that fixes an entity's place in every order. It is zero until a fold has seen the
// entity, and for one with no physics at or below it. Those that the engine gives have their highest bit set.
func (e *Engine) Key(entity ecs.Entity) uint64 {
	if n := e.node(entity); n != nil {
		return n.key
	}
	return 0
}

// Entity is the inverse of [Engine.Key]. It returns the zero entity for a key that nothing alive has.
func (e *Engine) Entity(key uint64) ecs.Entity {
	if entity := e.keys[key]; clinker.Alive(e.world, entity) {
		return entity
	}
	return ecs.Entity{}
}
