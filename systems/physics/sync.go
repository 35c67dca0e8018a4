package physics

import (
	"errors"
	"hash/maphash"
	"math"
	"math/bits"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/mlange-42/arche/ecs"
)

// Sync reads the game's edits without ticking, so that queries and [Engine.Body] see them.
// No time passes and nothing moves.
func (e *Engine) Sync() {
	if e.usable(e.world, "Sync") {
		e.sync()
		e.team.Rest()
	}
}

// Changed names entities that the game has spawned, edited or removed, for Config.ManualSync. Without
// that it is never needed, and does no harm.
func (e *Engine) Changed(entities ...ecs.Entity) {
	e.attach()
	e.touched = append(e.touched, entities...)
}

// sync feeds one queue of touched entities, whichever way they are found.
func (e *Engine) sync() {
	if !e.config.ManualSync || !e.scanned {
		if e.watcher.Scan(e.team, e.tasks.touch); e.config.ManualSync {
			e.watcher.Forget()
		}
		e.scanned = true
	} else {
		e.thorough = true
		e.touchMovedBodies()
		e.thorough = false
	}
	if e.foldTouched(); e.config.VerifySync {
		e.verify()
	}
	e.spawned = trimmed(e.spawned)
}

// fingerprint digests how many components an entity has, and the bytes of those that it had when it was
// last folded, but for a body's pose and velocity.
func (e *Engine) fingerprint(n *node) uint64 {
	mask := e.world.Mask(n.entity)
	sum := uint64(new(mask.And(&e.ids.watched)).TotalBitsSet())
	for rest := n.kinds; rest != 0; rest &= rest - 1 {
		switch c := e.ids.all[bits.TrailingZeros32(rest)]; {
		case !mask.Get(c.ID):
			sum = sum*31 + 1
		case c.ID == e.ids.velocity.id, c.Size == 0:
		case c.ID == e.ids.transform.id && n.declared:
			sum = sum*31 + math.Float64bits(e.ids.transform.of(e.world, n.entity).Scale)
		default:
			sum = sum*31 + maphash.Bytes(seed, bytesOf(e.world, n.entity, c))
		}
	}
	return sum
}

// unmoved reports whether a body's entity is alive and has the pose and velocity that the engine gave it.
func (e *Engine) unmoved(b *body.Body) bool {
	entity := entityOf(b.Tag)
	if !e.world.Alive(entity) {
		return false
	}
	t, v := e.ids.transform.of(e.world, entity), e.ids.velocity.of(e.world, entity)
	return t != nil && hasPose(b, t) && (v == nil || hasVelocity(b, v))
}

// verify reports the edits that the game did not name, and then reads them.
func (e *Engine) verify() {
	unnamed := func(entity ecs.Entity, how string) {
		e.Report(entity, "Changed", errors.New("the entity was "+how+" without being named to Engine.Changed"))
		e.touch(entity)
	}
	for _, entity := range e.watcher.Entities() {
		if n := e.node(entity); n == nil {
			unnamed(entity, "spawned")
		}
	}
	for i := range e.nodes {
		switch n := &e.nodes[i]; {
		case n.entity.IsZero():
		case !e.world.Alive(n.entity):
			unnamed(n.entity, "removed")
		case n.fingerprint != e.fingerprint(n), n.declared && n.body.Present && !e.unmoved(n.body):
			unnamed(n.entity, "edited")
		}
	}
	e.foldTouched()
}
