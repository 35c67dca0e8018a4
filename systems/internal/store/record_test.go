package store_test

import (
	"slices"
	"testing"

	"github.com/clinker-physics/clinker/components"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// cast is some entities, each of whose keys is its place. The first is the zero entity.
type cast []ecs.Entity

func (c cast) keyOf(entity ecs.Entity) uint64 { return uint64(slices.Index(c, entity)) }
func (c cast) entityOf(key uint64) ecs.Entity { return c[key] }

// spawnDoor makes a body with a part and a hinge to the world, after some entities that only use up IDs.
func (w *world) spawnDoor(skipped int) cast {
	ecs.NewBuilder(w.World, w.score).NewBatch(skipped)
	door, knob, hinge := w.spawnBody(), w.World.NewEntity(), w.World.NewEntity()
	set(w, door, components.Transform{Position: mgl64.Vec3{1, 2, 3}, Scale: 2})
	set(w, door, components.Velocity{Angular: mgl64.Vec3{0, 1, 0}})
	set(w, knob, components.At(0.4, 0, 0))
	set(w, knob, components.Parent{Entity: door})
	set(w, knob, components.Buoyant{})
	set(w, hinge, components.Joint{B: door, Kind: components.HingeJoint, BreakForce: 50})
	return cast{{}, door, knob, hinge}
}

func TestRecordsRebuildEntitiesInAnotherWorld(t *testing.T) {
	from, to := newWorld(t, 1), newWorld(t, 1)
	originals := from.spawnDoor(5)
	reused := to.spawnBody() // It becomes the knob, and must lose what the knob does not have.
	set(to, reused, score{7})
	copies := cast{{}, {}, reused, {}}
	for key := 1; key < len(copies); key++ {
		copies[key] = to.Apply(copies[key], from.Capture(originals[key], originals.keyOf))
	}
	for key := 1; key < len(copies); key++ {
		record := from.Capture(originals[key], originals.keyOf)
		to.Link(copies[key], record, copies.entityOf)
		if to.Capture(copies[key], copies.keyOf) != record {
			t.Errorf("the copy of entity %d has another record", key)
		}
	}
	door, knob, hinge := copies[1], copies[2], copies[3]
	to.SetMotion(door, new(from.MotionOf(originals[1])))
	if *to.Transform.Of(door) != *from.Transform.Of(originals[1]) || *to.Velocity.Of(door) != *from.Velocity.Of(originals[1]) {
		t.Errorf("the door has %+v and %+v", to.Transform.Of(door), to.Velocity.Of(door))
	}
	if *to.Transform.Of(knob) != components.At(0.4, 0, 0) || to.Parent.Of(knob).Entity != door || !to.Buoyant.Has(knob) {
		t.Errorf("the knob has %+v and %+v, and is buoyant: %t", to.Transform.Of(knob), to.Parent.Of(knob), to.Buoyant.Has(knob))
	}
	if knob != reused || to.Body.Has(knob) || !to.World.Has(knob, to.score) {
		t.Error("the reused entity must lose its Body and keep the game's own component")
	}
	if *to.Joint.Of(hinge) != (components.Joint{B: door, Kind: components.HingeJoint, BreakForce: 50}) {
		t.Errorf("the hinge is %+v", to.Joint.Of(hinge))
	}
}

func TestSortKeyFollowsContentsButNotEntityIDsOrMotion(t *testing.T) {
	w := newWorld(t, 1)
	first, second := w.spawnDoor(1), w.spawnDoor(300)
	w.Transform.Of(second[1]).Position[0]++
	w.Velocity.Of(second[1]).Linear[0]++
	for key := 1; key < len(first); key++ {
		if w.SortKey(first[key]) != w.SortKey(second[key]) {
			t.Errorf("entity %d of two like doors has two sort keys", key)
		}
	}
	w.Transform.Of(second[1]).Scale++
	w.Transform.Of(second[2]).Position[0]++ // A part's place is not motion.
	w.Joint.Of(second[3]).Kind = components.BallJoint
	for key := 1; key < len(first); key++ {
		if w.SortKey(first[key]) == w.SortKey(second[key]) {
			t.Errorf("an edit of entity %d left its sort key as it was", key)
		}
	}
}
