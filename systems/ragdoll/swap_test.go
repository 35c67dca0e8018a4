package ragdoll_test

import (
	"errors"
	"fmt"
	"math"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/systems/character"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/clinker-physics/clinker/systems/ragdoll"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

var up = vec{0, 1, 0}

type health struct{ Points int }

func (w *world) momentum(entity ecs.Entity) vec {
	return w.Body(entity).Velocity().Linear.Mul(w.Body(entity).Mass())
}

// ceiling spawns a wide slab with its underside at some height.
func (w *world) ceiling(height float64) ecs.Entity {
	return w.Spawn(c.At(0, height+0.05, 0), c.Box(20, 0.05, 20), c.Collider{})
}

func TestSwapsKeepTheEntityItsMassAndItsMomentum(t *testing.T) {
	t.Parallel()
	settings := c.Character{Height: 1.5, Radius: 0.25, Grip: 0.7}
	collider := c.Collider{Friction: c.Some(0.0), FrictionRule: c.Least, Layers: 4, Mask: 5}
	backpack := clinker.Child{c.At(-0.15, 0.3, 0), c.Box(0.1, 0.15, 0.12), c.Collider{Layers: 4}, c.Mass{Kilograms: 12}}
	for name, extra := range map[string][]any{
		"plain": nil, "backpack": {backpack}, "override": {backpack, c.MassOverride{Kilograms: 100}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, physics.Config{ManualSync: true, VerifySync: true})
			values := []any{c.Mass{Kilograms: 60}, collider, c.Key{Value: 9}, health{3}, c.Velocity{Linear: vec{3, 4, -1}}}
			player := character.Spawn(w.Engine, vec{5, 10, 0}, settings, append(values, extra...)...)
			w.Engine.Sync()
			entities, mass, momentum := w.entities(), w.Body(player).Mass(), w.momentum(player)

			r := w.fall(player)
			w.Want("the ragdoll's mass", w.motion(r).mass, mass, 1e-9)
			w.WantVector("its momentum", w.motion(r).linear, momentum, 1e-9)
			w.WantPosition(player, vec{5, 10.75, 0}, 1e-9)
			low, high := w.extent(r, up)
			w.Want("its soles", low, 10, 1e-6)
			w.Want("its crown", high, 11.5, 1e-6)
			for part := range w.Body(r.Body(r.Index("head"))).Parts() {
				if layers, mask := part.Layers(); part.Collides() && (layers != 4 || mask != 5) {
					t.Errorf("the head has layers %b and mask %b", layers, mask)
				}
			}
			w.Run(0.3) // Nothing in it pushes on anything else.
			w.Want("the chest's turn", angleBetween(w.Body(r.Body(r.Index("chest"))).Rotation(), mgl64.QuatIdent()), 0, 0.001)

			kick := vec{-20, 0, 15}
			w.Engine.Push(r.Body(r.Index("left shin")), physics.Impulse, kick)
			w.Run(0.2)
			before := w.motion(r)
			w.WantVector("its momentum in flight", before.linear, momentum.Add(kick).Add(vec{0, -mass * gravity * 0.5, 0}), 0.01)
			w.must(r.Stand())
			w.WantVector("the character's momentum", w.momentum(player), before.linear, 1e-4)
			w.WantPosition(player, before.center, 1e-6)
			w.WantVector("its up", w.Body(player).Rotation().Rotate(up), up, 1e-6)
			w.Want("its mass", w.Body(player).Mass(), mass, 0)
			w.Want("the entities", float64(w.entities()), float64(entities), 0)
			if *get[c.Character](w, player) != settings || *get[c.Collider](w, player) != collider ||
				get[health](w, player).Points != 3 || w.Engine.Key(player) != 9 || r.Len() != 0 {
				t.Error("it is not the character that it was")
			}
			w.Tick(2)
		})
	}
}

func TestCrouchedCharacterFallsClearOfFloorAndCeiling(t *testing.T) {
	t.Parallel()
	for _, height := range []float64{1.8, 1.5, 1.2, 0.9, 0.6} {
		t.Run(fmt.Sprint(height), func(t *testing.T) {
			w := onFloor(t, physics.Config{})
			player := character.Spawn(w.Engine, vec{}, c.Character{Crouch: true, CrouchHeight: height})
			w.Run(0.2)
			w.ceiling(height + 0.01)
			get[c.Character](w, player).Crouch = false
			w.Run(0.2)
			r := w.fall(player)
			low, high := w.extent(r, up)
			w.Want("the lowest point", low, 0, 0.005)
			w.WantBetween("the highest point", high, 0.7*height, height+0.005)
			w.Want("the angle beyond a limit", w.beyondLimits(r, human), 0, 1e-3)
			w.Want("the widest joint", w.widestGap(r), 0, 1e-5)
			w.Tick(1)
			for i := range r.Len() { // Nothing is thrown out of anything: gravity gives 0.16 m/s in a tick.
				w.Want(human[i].Name+"'s speed", w.Body(r.Body(i)).Velocity().Linear.Len(), 0, 0.35)
			}

			w.untilAsleep(10, r)
			w.must(r.Stand())
			w.Want("the height of its centre", w.Body(player).Position().Y(), height/2, 0.005)
			w.Run(0.5)
			state, _ := w.Characters.State(player)
			if !state.Standing || state.Crouched != (height < 1.8) {
				t.Errorf("it is %+v", state)
			}
		})
	}
}

func TestSwapsFollowFacingAndGravity(t *testing.T) {
	t.Parallel()
	tilt := mgl64.QuatRotate(2, vec{0.6, 0, 0.8})
	rotation := tilt.Mul(mgl64.QuatRotate(1, up))
	sky := tilt.Rotate(up)
	w := newWorld(t, physics.Config{Gravity: c.Some(sky.Mul(-gravity))})
	w.Spawn(c.Plane(), c.Collider{}, c.Transform{Rotation: tilt})
	player := character.Spawn(w.Engine, vec{}, c.Character{}, c.Transform{Position: sky.Mul(0.9), Rotation: rotation})
	r := w.fall(player)
	for i, bone := range human {
		at, _ := r.Transform(i, 1)
		w.Want(bone.Name+"'s turn", angleBetween(at.Rotation, rotation), 0, 1e-6)
		w.WantVector(bone.Name, at.Position, rotation.Rotate(bone.From), 0.003)
	}
	w.must(r.Stand())
	w.WantRotation(player, rotation, 1e-6)

	w.fall(player) // The old handle serves again.
	w.Engine.Push(r.Body(r.Index("chest")), physics.Impulse, rotation.Rotate(vec{80, 0, 0}))
	w.untilAsleep(10, r)
	w.must(r.Stand())
	w.WantVector("its up", w.Body(player).Rotation().Rotate(up), sky, 1e-6)
	w.Want("the height of its centre", w.Body(player).Position().Dot(sky), 0.9, 0.005)
}

func TestSwapsOnASlopeAndByAWallStartInsideNothing(t *testing.T) {
	t.Parallel()
	w := newWorld(t, physics.Config{})
	slope := mgl64.QuatRotate(0.45, vec{0, 0, 1})
	normal := slope.Rotate(up)
	w.Spawn(c.Plane(), c.Collider{}, c.Transform{Rotation: slope})
	w.Spawn(c.At(0, 0, 0.31), c.Box(20, 20, 0.01), c.Collider{})
	player := character.Spawn(w.Engine, vec{0, 0.1, 0}, c.Character{})
	w.Run(0.5)
	r := w.fall(player)
	low, _ := w.extent(r, normal)
	w.Want("its height above the slope", low, 0, 0.005)

	w.Engine.Push(r.Body(r.Index("chest")), physics.Impulse, vec{0, 0, 60})
	w.untilAsleep(15, r)
	w.must(r.Stand())
	center := w.Body(player).Position()
	w.Want("the height of its lower cap's centre", center.Sub(up.Mul(0.6)).Dot(normal), 0.3, 0.01)
	w.WantBetween("its z", center.Z(), -2, 0.005)
}

func TestStandNeedsRoomOnItsOwnSideOfAWall(t *testing.T) {
	t.Parallel()
	w := onFloor(t, physics.Config{})
	player := character.Spawn(w.Engine, vec{}, c.Character{})
	r := w.fall(player)
	w.Engine.Push(r.Body(r.Index("chest")), physics.Impulse, vec{-100, 0, 0})
	w.untilAsleep(10, r)
	pelvis := w.Body(player).CenterOfMass()

	// It lies under a table whose edge is near, but a thin wall hangs from that edge.
	w.Spawn(c.At(pelvis.X(), 0.75, pelvis.Z()-4.6), c.Box(5, 0.02, 5), c.Collider{})
	wall := w.Spawn(c.At(pelvis.X(), 0.4, pelvis.Z()+0.4), c.Box(5, 0.4, 0.005), c.Collider{})
	w.Spawn(c.At(0, 1, 0), c.Box(9, 9, 9), c.Collider{Sensor: true})
	w.Spawn(c.At(0, 1, 0), c.Box(9, 9, 9), c.Collider{Mask: 2})
	before, _ := w.save().MarshalBinary()
	if err := r.Stand(); !errors.Is(err, ragdoll.ErrNoRoom) {
		t.Fatalf("the error is %v", err)
	}
	if after, _ := w.save().MarshalBinary(); string(after) != string(before) {
		t.Error("the world has changed")
	}

	w.Engine.Remove(wall)
	w.must(r.Stand())
	w.WantBetween("how far it has come out", w.Body(player).Position().Z()-pelvis.Z(), 0.6, 1.2)
	w.WantBetween("the height of its centre", w.Body(player).Position().Y(), 0.595, 0.905)
}

func TestSwapsOnAMovingDeck(t *testing.T) {
	t.Parallel()
	speed := vec{6, 0.5, -2}
	w := newWorld(t, physics.Config{})
	deck := w.Spawn(c.Body{Kind: c.Kinematic}, c.At(0, -0.5, 0), c.Box(4, 0.5, 4), c.Collider{}, c.Velocity{Linear: speed})
	player := character.Spawn(w.Engine, vec{}, c.Character{}, c.Velocity{Linear: speed})
	w.Run(0.5)
	r := w.fall(player)
	w.WantVector("the ragdoll's momentum", w.motion(r).linear, speed.Mul(80), 0.5)
	w.Run(5)
	w.must(r.Stand())
	w.WantVelocity(player, speed, vec{}, 0.02)
	aboard := w.Body(player).Position().Sub(w.Body(deck).Position())
	w.Want("the height of its centre", aboard.Y(), 1.4, 0.005)
	w.Run(1)
	w.WantPosition(player, w.Body(deck).Position().Add(aboard), 0.02)
}

func TestSwimmerGoesLimpAndSwimsAgain(t *testing.T) {
	t.Parallel()
	w := newWorld(t, physics.Config{})
	w.Spawn(c.Water{Current: vec{1, 0, 0}})
	player := character.Spawn(w.Engine, vec{0, -1.35, 0}, c.Character{})
	w.Run(2)
	r := w.fall(player)
	w.Run(15)
	_, high := w.extent(r, up)
	w.WantBetween("the highest point", high, 0, 0.25)
	w.WantVector("the momentum of its drift", w.motion(r).linear, vec{80, 0, 0}, 4)
	w.must(r.Stand())
	w.Run(1)
	if state, _ := w.Characters.State(player); !state.Swimming {
		t.Errorf("it is %+v", state)
	}
}

func TestSeatedCharacterStaysInItsSeat(t *testing.T) {
	t.Parallel()
	for _, config := range []physics.Config{{}, {ManualSync: true, VerifySync: true}} {
		w := newWorld(t, config)
		tilt := mgl64.QuatRotate(0.3, vec{1, 0, 0})
		motion := c.Velocity{Linear: vec{2, 0, 0}, Angular: vec{0, 0.5, 0}}
		cart := w.Spawn(c.Body{Kind: c.Kinematic}, c.At(0, -0.5, 0), c.Box(3, 0.5, 3), c.Collider{}, motion)
		seat := w.Spawn(c.Parent{Entity: cart}, c.Transform{Position: vec{0, 0.9, 0}, Rotation: tilt})
		player := character.Spawn(w.Engine, vec{0, 0, 1}, c.Character{}, c.Velocity{Linear: motion.Linear})
		w.Run(0.2)
		w.must(w.Characters.Sit(player, seat))
		w.Run(1)
		inSeat := func() { // It is crouched to 1.2 m, with its lowest point at the seat.
			t.Helper()
			at, _ := w.Engine.RenderTransform(seat, 1)
			w.WantPosition(player, at.Position.Add(at.Rotation.Rotate(vec{0, 0.6, 0})), 0.002)
			w.WantRotation(player, at.Rotation, 0.002)
		}
		seated := func() {
			t.Helper()
			inSeat()
			capsule := get[c.Shape](w, player).Size
			w.Want("its height", 2*(capsule[0]+capsule[1]), 1.2, 1e-12)
			w.Want("its locks", float64(get[c.Body](w, player).Locks), 0, 0)
			if state, _ := w.Characters.State(player); !state.Seated || !state.Crouched || state.Ground.Part != seat {
				t.Fatalf("it is %+v", state)
			}
		}
		seated()

		momentum := w.momentum(player)
		r := w.fall(player)
		w.WantVector("the momentum", w.motion(r).linear, momentum, 1e-3)
		w.During(2, inSeat)
		w.Want("the widest joint", w.widestGap(r), 0, 0.002)
		w.must(r.Stand())
		inSeat()
		w.During(1, seated)

		w.must(w.Characters.Stand(player))
		w.Run(0.5)
		w.Want("the height of its centre", w.Body(player).Position().Y(), 0.9, 0.005)
		w.must(w.Characters.Sit(player, seat))
		w.Run(1)
		r = w.fall(player) // Thrown from the seat, it must not tip over once it stands.
		w.Engine.Remove(seat)
		w.Run(2)
		w.must(r.Stand())
		w.During(0.5, func() {
			w.Want("the height of its centre", w.Body(player).Position().Y(), 0.9, 0.005)
			w.WantVector("its up", w.Body(player).Rotation().Rotate(up), up, 1e-6)
		})
		w.Want("its locks", float64(get[c.Body](w, player).Locks), float64(c.LockTurning), 0)
		if state, _ := w.Characters.State(player); state.Seated || state.Crouched || !state.Standing {
			t.Errorf("it is %+v", state)
		}
	}
}

func TestCharacterOnTheGamesOwnWeldStaysThere(t *testing.T) {
	t.Parallel()
	w := newWorld(t, physics.Config{})
	tilt := mgl64.QuatRotate(0.3, vec{1, 0, 0})
	motion := c.Velocity{Linear: vec{2, 0, 0}, Angular: vec{0, 0.5, 0}}
	seat := w.Spawn(c.Body{Kind: c.Kinematic}, c.At(0, 0.6, 0), c.Box(0.3, 0.3, 0.3), c.Collider{}, motion)
	player := character.Spawn(w.Engine, vec{}, c.Character{}, c.Body{}, motion, c.Transform{Position: vec{0, 0.9, 0}, Rotation: tilt})
	weld := w.Spawn(c.Weld(seat, player, vec{0, 0.9, 0}))
	wantSeated := func() {
		t.Helper()
		w.WantPosition(player, w.Body(seat).Position().Add(vec{0, 0.3, 0}), 0.002)
		w.WantRotation(player, w.Body(seat).Rotation().Mul(tilt), 0.002)
	}
	r := w.fall(player)
	w.WantVector("the momentum", w.motion(r).linear, vec{160, 0, 0}, 1e-3)
	w.During(2, wantSeated)
	w.Want("the widest joint", w.widestGap(r), 0, 0.002)
	w.must(r.Stand())
	wantSeated()
	w.During(0.5, wantSeated)
	w.Want("its capsule's half length", get[c.Shape](w, player).Size[1], 0.6, 1e-12)
	w.Want("its locks", float64(get[c.Body](w, player).Locks), 0, 0)

	r = w.fall(player) // Thrown from the seat, it must not tip over once it stands.
	w.Engine.Remove(weld)
	w.Engine.Remove(seat)
	w.must(r.Stand())
	w.Want("its locks", float64(get[c.Body](w, player).Locks), float64(c.LockTurning), 0)
	w.WantVector("its up", w.Body(player).Rotation().Rotate(up), up, 1e-6)
}

func TestWhatTheGameHangsOnItOutlastsTheSwaps(t *testing.T) {
	t.Parallel()
	w := newWorld(t, physics.Config{})
	player := character.Spawn(w.Engine, vec{}, c.Character{})
	rope := w.Spawn(c.Distance(ecs.Entity{}, player, vec{0, 5, 0}, vec{0, 1, 0}, c.Freedom{Limit: c.Between(0, 4)}))
	r := w.fall(player)
	forearm := r.Body(r.Index("right forearm"))
	sword := w.Spawn(c.Parent{Entity: forearm}, c.At(0, -0.4, 0), c.Sphere(0.05), c.Mass{Kilograms: 2})
	w.Engine.Remove(r.Body(r.Index("left foot")))
	w.must(r.Drive(nil, 0.2))
	w.Run(1)
	var pull float64
	w.During(10, func() {
		state, _ := w.Engine.Joint(rope)
		pull += state.Force.Y() / 600
	})
	w.Want("the rope's mean pull", pull, (82-named(human, "left foot").Mass)*gravity, 5)

	before := w.motion(r).linear
	w.must(r.Stand())
	w.Want("the mass", w.Body(player).Mass(), 82, 1e-9)
	w.WantVector("the momentum", w.momentum(player), before, 1e-4)
	hand := named(human, "right forearm").From.Sub(vec{0, 0.4 + 0.9, 0})
	w.WantVector("the sword", get[c.Transform](w, sword).Position, hand, 0.003)
	if _, ok := w.Engine.Joint(rope); !ok {
		t.Error("the rope has gone")
	}
}

// In a small world the engine finds it quicker to read everything, so this one is large.
func TestSwapsReadOnlyTheirOwnPartOfALargeWorld(t *testing.T) {
	t.Parallel()
	w := onFloor(t, physics.Config{})
	var post ecs.Entity
	for i := range 200 {
		post = w.Spawn(c.Body{Kind: c.Static}, c.At(10, 0, float64(i)), c.Sphere(0.1), c.Collider{})
	}
	player := character.Spawn(w.Engine, vec{}, c.Character{})
	w.Tick(1)
	entities := w.entities()
	get[c.Transform](w, post).Position[1] = 5
	get[c.Mass](w, player).Kilograms = 50
	get[c.Velocity](w, player).Linear = vec{2, 0, 0}
	r := w.fall(player)
	w.Want("the ragdoll's mass", w.motion(r).mass, 50, 1e-9)
	w.WantVector("its momentum", w.motion(r).linear, vec{100, 0, 0}, 1e-4)

	head := r.Body(r.Index("head"))
	get[c.Velocity](w, head).Linear[2] = 3
	want := vec{100, 0, 3 * w.Body(head).Mass()}
	w.must(r.Stand())
	w.WantVector("the character's momentum", w.momentum(player), want, 1e-4)
	w.Want("the entities", float64(w.entities()), float64(entities), 0)
	w.Want("the height of the post before a tick", w.Body(post).Position().Y(), 0, 0)
	w.Tick(1)
	w.Want("the height of the post", w.Body(post).Position().Y(), 5, 0)
}

func TestSwapsRefuseWhatTheyCannotDo(t *testing.T) {
	t.Parallel()
	w := onFloor(t, physics.Config{})
	player := character.Spawn(w.Engine, vec{}, c.Character{})
	doll := w.doll(human, c.At(5, 0, 0))
	hollow := character.Spawn(w.Engine, vec{9, 0, 0}, c.Character{}, clinker.Child{c.Sphere(0.1), c.Mass{}})
	clinker.Remove[c.Mass](w.World.World, hollow)
	entities := w.entities()
	for entity, phrase := range map[ecs.Entity]string{{}: "not alive", doll.Root(): "already", doll.Body(1): "no Character", hollow: "its own"} {
		_, err := w.dolls.Fall(entity, human)
		wantError(t, err, phrase)
	}
	_, err := w.dolls.Fall(player, ragdoll.Human(1.8, math.Inf(1)))
	wantError(t, err, "pelvis")
	wantError(t, doll.Stand(), "never been a character")
	get[c.Character](w, player).Height = -1
	_, err = w.dolls.Fall(player, human)
	wantError(t, err, "Character.Height")
	query := w.Query(ecs.All())
	_, err = w.dolls.Fall(player, human)
	query.Close()
	if _, found := w.dolls.Of(player); found || !errors.Is(err, physics.ErrLocked) {
		t.Errorf("in a query the error is %v", err)
	}
	w.Engine.Close()
	_, err = w.dolls.Fall(player, human)
	if !errors.Is(err, physics.ErrClosed) || get[c.Character](w, player) == nil {
		t.Errorf("on a closed engine the error is %v", err)
	}
	w.Want("the entities", float64(w.entities()), float64(entities), 0)
}
