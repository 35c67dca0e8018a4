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

// giveKeys orders newcomers by position. Unlike query order or entity IDs, that is the
// same when a tick is replayed after a rollback, or in another process.
func (e *Engine) giveKeys() {
	for i := range e.fresh {
		if t := e.ids.transform.of(e.world, e.nodes[e.fresh[i].id].entity); t != nil {
			e.fresh[i].position = t.Position
		}
	}
	slices.SortFunc(e.fresh, func(a, b newcomer) int {
		p, q := &a.position, &b.position
		return cmp.Or(cmp.Compare(p[2], q[2]), cmp.Compare(p[0], q[0]), cmp.Compare(p[1], q[1]), cmp.Compare(a.id, b.id))
	})
	for _, newcomer := range e.fresh {
		if n := &e.nodes[newcomer.id]; !e.claimKey(n) {
			e.lastKey++
			n.key = engineKeys | e.lastKey
		}
	}
}

// claimKey gives n the key that the game asks for, if it can.
func (e *Engine) claimKey(n *node) bool {
	asked := e.ids.key.of(e.world, n.entity)
	if asked == nil || asked.Value == 0 || asked.Value >= engineKeys || !e.keys[asked.Value].IsZero() {
		return false
	}
	if e.keys == nil {
		e.keys = map[uint64]ecs.Entity{}
	}
	n.key, e.keys[asked.Value] = asked.Value, n.entity
	return true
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

// rekeyed reports whether the game asks for another key than n has, and can have it.
func (e *Engine) rekeyed(n *node) bool {
	asked := e.ids.key.of(e.world, n.entity)
	return asked != nil && asked.Value != 0 && asked.Value < engineKeys && e.keys[asked.Value].IsZero()
}

// Key returns the number that fixes an entity's place in every order, or zero if the
// engine has not seen the entity yet.
func (e *Engine) Key(entity ecs.Entity) uint64 {
	if n := e.node(entity); n != nil {
		return n.key
	}
	return 0
}
