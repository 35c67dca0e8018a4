package buoyancy_test

import (
	"math"
	"testing"

	"github.com/mlange-42/arche/ecs"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/internal/figure"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/soup"
	"github.com/clinker-physics/clinker/internal/steady"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
)

func meshShape(t testing.TB, w *physicstest.World, s soup.Soup) c.Shape {
	mesh, err := physics.NewMesh(soup.Points[vec](s.Vertices), s.Triangles)
	must(t, err)
	return w.Engine.AddGeometry(mesh)
}

// meshTub is the wooden tub as one mesh, with a box for its floor to collide.
func meshTub(t testing.TB, w *physicstest.World, more ...any) ecs.Entity {
	hull := meshShape(t, w, figure.Tub(geom.Vec3{X: 4, Y: 1, Z: 2}, wooden.thick))
	floor := clinker.Child{c.At(0, wooden.thick/2, 0), c.Box(2, wooden.thick/2, 1), c.Collider{}}
	return w.Spawn(append([]any{c.Body{}, hull, c.Buoyant{}, c.Mass{Density: wooden.density}, c.Hollow{}, floor}, more...)...)
}

func TestClosedMeshFloatsAtArchimedesDraft(t *testing.T) {
	wigley := figure.Wigley{Length: 10, Breadth: 3, Draft: 1, Depth: 1.6}
	for _, scale := range []float64{0.1, 1, 10} {
		w := calm(t)
		const draft = 0.7
		mass := waterDensity * wigley.Under(draft) * scale * scale * scale
		ballast := c.MassOverride{Kilograms: mass, Center: c.Some(vec{0, 0.4 * scale, 0})}
		boat := w.Spawn(c.Body{}, c.Transform{Position: vec{0, -0.6 * scale, 0}, Scale: scale},
			meshShape(t, w, wigley.Mesh(60)), c.Buoyant{}, ballast)
		untilAsleep(w, 200)
		w.Want("draft", -height(w, boat)/scale, draft, 0.002*draft)
		w.Want("the share under water", w.Buoyancy.Submerged(boat), wigley.Under(draft)/wigley.Under(wigley.Depth), 0.002)
		statics, err := w.Buoyancy.Hydrostatics(boat, 0)
		must(t, err)
		w.Want("the draft foretold", statics.Draft/scale, draft, 0.002*draft)
	}
}

func TestMeshIsResistedAsTheSameBoxIs(t *testing.T) {
	w := calm(t)
	push := c.ConstantForce{Force: vec{1500, 0, 0}}
	mesh := meshShape(t, w, figure.Box(geom.Vec3{}, geom.Vec3{X: 2, Y: 0.25, Z: 1}))
	meshed := w.Spawn(c.Body{}, c.At(0, 0, 10), mesh, c.Buoyant{}, c.Mass{Density: 500}, push)
	boxed := raft(w, push)
	w.Run(20)
	want := w.Body(boxed).Velocity().Linear.X()
	w.Want("speed", w.Body(meshed).Velocity().Linear.X(), want, 0.01*want)
}

func TestHollowMeshKeepsItsCargoDryAndCanSwamp(t *testing.T) {
	w := calm(t)
	boat := meshTub(t, w)
	untilAsleep(w, 30)
	want := wooden.wood() * wooden.density / waterDensity / 8
	w.Want("draft", -height(w, boat), want, 0.01*want)
	w.Want("capacity", w.Buoyancy.Compartments(boat)[0].Capacity, wooden.room(), 0.01*wooden.room())

	crate := solid(w, cube, 800, c.At(0, height(w, boat)+wooden.thick+0.5, 0))
	untilAsleep(w, 30)
	w.Want("laden draft", -height(w, boat), want+0.1, 0.01*(want+0.1))
	w.Want("the crate's wet share", w.Buoyancy.Submerged(crate), 0, 0)

	w.Engine.Remove(crate)
	dunk(w, boat)
	w.Want("water aboard", aboard(w, boat), wooden.room(), 0.02*wooden.room())
}

func TestBulkheadInAMeshPartsTwoCompartments(t *testing.T) {
	w := calm(t)
	boat := meshTub(t, w, plank(vec{1, 0.4, 0}, c.Box(0.025, 0.4, 0.98), 600))
	w.Tick(1)
	rooms := w.Buoyancy.Compartments(boat)
	if len(rooms) != 2 {
		t.Fatalf("it has %d compartments", len(rooms))
	}
	w.Want("the larger's share", rooms[0].Capacity/(rooms[0].Capacity+rooms[1].Capacity), 2.95/3.9, 0.02)
}

func TestMeshThatCannotFloatOrCollideIsReported(t *testing.T) {
	w := calm(t)
	box := figure.Box(geom.Vec3{}, geom.Splat(1))
	part := func(s soup.Soup, role any) ecs.Entity {
		return w.Spawn(c.Parent{Entity: raft(w)}, meshShape(t, w, s), role)
	}
	open, reversed := part(figure.Lidless(box), c.Buoyant{}), part(figure.InsideOut(box), c.Mass{})
	colliding, declared := part(box, c.Collider{}), part(box, c.Compartment{})
	part(figure.Lidless(box), c.Appearance{}) // To be drawn is no fault.
	w.Buoyancy.Check()
	w.WantProblem(open, "Shape.Kind", "not closed")
	w.WantProblem(reversed, "Shape.Kind", "inside out")
	w.WantProblem(colliding, "Shape.Kind", "collides")
	w.WantProblem(declared, "Compartment", "convex")
}

func TestFloatingMeshRollsBackExactlyAndAllocatesNothing(t *testing.T) {
	w, water := sea(t, physics.Config{})
	w.Set(water, c.Water{Waves: [c.MaxWaves]c.Wave{{Amplitude: 0.2, Length: 9, Heading: math.Pi / 5}}})
	boat := meshTub(t, w, hole(vec{0, 0.1, 0}))
	float := meshShape(t, w, figure.Torus(0.5, 0.2, 12))
	ring := w.Spawn(c.Parent{Entity: boat}, c.At(2.5, 0.5, 0), float, c.Buoyant{})
	w.Run(1)
	w.Engine.Remove(ring) // The survey that stands still has its mesh.
	w.Engine.ReleaseGeometry(float)
	w.Tick(1)
	saved, _ := w.Engine.Save()
	data, _ := saved.MarshalBinary()
	stored := new(physics.Snapshot)
	must(t, stored.UnmarshalBinary(data))
	joiner := physicstest.New(t, physics.Config{})
	_, err := joiner.Engine.Restore(stored)
	must(t, err)
	w.Run(3)
	joiner.Run(3)
	if aboard(w, boat) == 0 || joiner.Engine.Hash() != w.Engine.Hash() {
		t.Error("the boat does not leak, or leaks otherwise for a late joiner")
	}

	saved, _ = w.Engine.Save()
	rewind := func() { _, _ = w.Engine.Restore(saved) }
	w.Want("allocations in 50 ticks", steady.Allocations(50, func() { w.Schedule.Update(w.World) }, rewind), 0, 0)
}
