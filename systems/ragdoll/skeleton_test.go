package ragdoll_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/clinker-physics/clinker/systems/ragdoll"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

func TestBadBoneIsRefusedByName(t *testing.T) {
	t.Parallel()
	nan := math.NaN()
	w := newWorld(t, physics.Config{})
	for _, test := range []struct {
		bone, phrase string
		spoil        func(*ragdoll.Bone)
	}{
		{"abdomen", "own ancestor", func(b *ragdoll.Bone) { b.Parent = "abdomen" }},
		{"left shin", "own ancestor", func(b *ragdoll.Bone) { b.Parent = "left foot" }},
		{"head", `no bone is called "neck"`, func(b *ragdoll.Bone) { b.Parent = "neck" }},
		{"right foot", "has it already", func(b *ragdoll.Bone) { b.Name = "left foot" }},
		{"head", "Name", func(b *ragdoll.Bone) { b.Name = "" }},
		{"head", "48 bytes", func(b *ragdoll.Bone) { b.Name = strings.Repeat("x", 49) }},
		{"head", "root already", func(b *ragdoll.Bone) { *b = ragdoll.Bone{Name: "head", To: b.To, Radius: 1, Mass: 1} }},
		{"pelvis", "no joint", func(b *ragdoll.Bone) { b.Strength = 1 }},
		{"head", "no length", func(b *ragdoll.Bone) { b.To = b.From }},
		{"head", "From", func(b *ragdoll.Bone) { b.From[1] = nan }},
		{"head", "To", func(b *ragdoll.Bone) { b.To[0] = math.Inf(1) }},
		{"head", "Radius", func(b *ragdoll.Bone) { b.Radius = 0 }},
		{"head", "Mass", func(b *ragdoll.Bone) { b.Mass = nan }},
		{"head", "Density", func(b *ragdoll.Bone) { b.Density = -1 }},
		{"head", "displaces", func(b *ragdoll.Bone) { b.Mass = 1e-8 }},
		{"head", "Swing", func(b *ragdoll.Bone) { b.Swing = c.Some(nan) }},
		{"head", "Cone", func(b *ragdoll.Bone) { b.Cone = vec{1, 0, 0} }},
		{"head", "Cone", func(b *ragdoll.Bone) { b.Cone[2] = nan }},
		{"head", "Twist.Min", func(b *ragdoll.Bone) { b.Twist = c.Between(0.1, 0.2) }},
		{"head", "Twist.Max", func(b *ragdoll.Bone) { b.Twist = c.Between(0, nan) }},
		{"head", "Friction", func(b *ragdoll.Bone) { b.Friction = -1 }},
		{"head", "Strength", func(b *ragdoll.Bone) { b.Strength = nan }},
		{"head", "Crouch", func(b *ragdoll.Bone) { b.Crouch.W = nan }},
		{"left shin", "Crouch", func(b *ragdoll.Bone) { b.Crouch = mgl64.QuatRotate(0.5, vec{0, 0, 1}) }},
		{"left shin", "Hinge", func(b *ragdoll.Bone) { b.Hinge[0] = nan }},
		{"left shin", "no Swing", func(b *ragdoll.Bone) { b.Swing = c.Some(1.0) }},
	} {
		bones := slices.Clone(human)
		spoiled := named(bones, test.bone)
		test.spoil(spoiled)
		_, err := w.dolls.Spawn(bones)
		wantError(t, err, test.phrase, `"`+spoiled.Name+`"`)
	}
	_, err := w.dolls.Spawn(nil)
	wantError(t, err, "0 bones")
	_, err = w.dolls.Spawn(ragdoll.Human(nan, 80))
	wantError(t, err, "pelvis")
	_, err = w.dolls.Spawn(human, c.At(nan, 0, 0))
	wantError(t, err, "Transform.Position")
	_, err = w.dolls.Spawn(human, c.Transform{Scale: 1e-3})
	wantError(t, err, "after scaling")
	w.Want("the number of entities", float64(w.entities()), 0, 0)
}

func TestSpawnPlacesAndMovesTheWhole(t *testing.T) {
	t.Parallel()
	bones := slices.Clone(human)
	slices.Reverse(bones) // Children may come before their parents.
	w := newWorld(t, weightless)
	place := c.Transform{Position: vec{1, 2, 3}, Rotation: mgl64.QuatRotate(1, vec{0.6, 0, 0.8}), Scale: 2}
	velocity := c.Velocity{Linear: vec{1, -2, 3}, Angular: vec{0, 2, 1}}
	r := w.doll(bones, &place, velocity, c.Key{Value: 7})
	w.Engine.Sync()
	m := w.motion(r)
	w.Want("the mass", m.mass, 8*80, 1e-9)
	w.WantVector("the momentum", m.linear, velocity.Linear.Mul(m.mass), 1e-3)
	for i, bone := range bones {
		at, ok := r.Transform(i, 1)
		if !ok || r.Index(bone.Name) != i {
			t.Fatalf("%s is not bone %d", bone.Name, i)
		}
		w.WantVector(bone.Name, at.Position, place.Position.Add(place.Rotation.Rotate(bone.From.Mul(2))), 1e-6)
		w.Want("its turn", angleBetween(at.Rotation, place.Rotation), 0, 1e-6)
		rigid := velocity.Linear.Add(velocity.Angular.Cross(at.Position.Sub(m.center)))
		w.WantVector("its velocity", w.Body(r.Body(i)).VelocityAt(at.Position), rigid, 1e-5)
	}
	if w.Engine.Entity(7) != r.Body(r.Index("pelvis")) || r.Index("tail") != -1 || !r.Body(-1).IsZero() {
		t.Error("the root or a name is wrong")
	}
	w.Engine.Remove(r.Root())
	w.Tick(1)
	w.Want("the entities that are left", float64(w.entities()), 0, 0)
	wantError(t, r.Drive(nil, 1), "no ragdoll")
}

func TestHumanHasItsSizeAndOnlyJointsThatHold(t *testing.T) {
	t.Parallel()
	w := newWorld(t, weightless)
	r := w.doll(ragdoll.Human(1.6, 55))
	w.Tick(10)
	low, high := w.extent(r, vec{0, 1, 0})
	w.Want("the soles", low, 0, 1e-5)
	w.Want("the crown", high, 1.6, 1e-5)
	w.Want("the mass", w.motion(r).mass, 55, 1e-9)
	// A standing person's centre of mass is at about 0.56 of the height.
	w.WantBetween("the centre of mass", w.motion(r).center.Y()/1.6, 0.54, 0.58)
	joints := w.Query(ecs.All(ecs.ComponentID[c.Joint](w.World.World)))
	w.Want("the joints, of which none should be needed to keep bones apart", float64(joints.Count()), float64(r.Len()-1), 0)
	joints.Close()
}

func TestBonesThatOverlapAtRestDoNotFight(t *testing.T) {
	t.Parallel()
	w := newWorld(t, weightless)
	r := w.doll([]ragdoll.Bone{
		{Name: "palm", To: vec{1, 0, 0}, Radius: 0.1, Mass: 1},
		{Name: "one", Parent: "palm", From: vec{1, 0, 0}, To: vec{2, 0.1, 0}, Radius: 0.1, Mass: 1},
		{Name: "two", Parent: "palm", From: vec{1, 0, 0}, To: vec{2, -0.1, 0}, Radius: 0.1, Mass: 1},
		{Name: "across", Parent: "two", From: vec{1.7, -1, 0.15}, To: vec{1.7, 1, 0.15}, Radius: 0.1, Mass: 1},
	})
	w.untilAsleep(1, r)
	for i := range r.Len() {
		w.WantRotation(r.Body(i), mgl64.QuatIdent(), 1e-4)
	}
}
