package e2e_test

import (
	"context"
	"fmt"
	"image"
	"math"
	"sync"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/buoyancy"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/clinker-physics/clinker/viewer"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// follow opens a browser on a body. No time passes, so the picture is the same on any machine.
func follow(t *testing.T, w *physicstest.World, body ecs.Entity) browser {
	listener, err := viewer.Listen("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	view := viewer.New(w.Engine, clinker.SystemFunc(func(*ecs.World) {}), viewer.Config{Water: w.Buoyancy})
	view.Follow(body)
	ctx, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		err := listener.Run(ctx, view)
		if err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(running.Wait)
	t.Cleanup(stop)
	return open(t, listener.URL())
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("each picture takes half a minute without a graphics card")
	}
}

// drawn returns a picture once the page has drawn what it has.
func (b browser) drawn(name string) image.Image {
	b.eval(`(window.shown = 0, requestAnimationFrame(function count() { if (++shown < 2) requestAnimationFrame(count) }))`)
	b.until(`shown >= 2`)
	return b.picture(name)
}

// find returns the box around the pixels between the panels that a test holds for.
func find(picture image.Image, test func(r, g, b uint32) bool) (box image.Rectangle) {
	for y := range 720 {
		for x := 290; x < 990; x++ {
			r, g, b, _ := picture.At(x, y).RGBA()
			if test(r, g, b) {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

func red(r, g, b uint32) bool { return r > g+0x2000 && r > b+0x2000 }

func TestBodyOfAnySizeFillsTheView(t *testing.T) {
	skipIfShort(t)
	for _, length := range []float64{0.3, 300} {
		t.Run(fmt.Sprint(length), func(t *testing.T) {
			w := physicstest.New(t, physics.Config{Workers: 1})
			w.Spawn(c.Water{Waves: buoyancy.Sea(length/100, 0)})
			// Its origin is at its stern, as a shipyard has it.
			ship := w.Spawn(c.Body{}, c.Transform{Position: mgl64.Vec3{3 * length, 0, 0}, Scale: length}, c.Appearance{Color: c.Some[uint32](0xd02010)},
				clinker.Child{c.At(0.5, 0, 0), c.Box(0.5, 0.05, 0.1), c.Mass{Density: 400}, c.Buoyant{}},
				clinker.Child{c.At(0.2, 0.1, 0), c.Box(0.06, 0.05, 0.07)},
				clinker.Child{c.At(0.7, 0.15, 0), c.Capsule(0.01, 0.1)})
			w.Run(1)
			b := follow(t, w, ship)
			picture := b.drawn(fmt.Sprintf("ship of %g m", length))
			box := find(picture, red)
			if box.Dx() < 400 || !box.In(image.Rect(295, 100, 985, 700)) {
				t.Errorf("the ship covers %v", box)
			}
			sea := find(picture, func(r, _, b uint32) bool { return b > 2*r })
			if sea.Dx() < 700 || sea.Max.Y < 720 || sea.Min.Y > box.Min.Y+box.Dy()/2 {
				t.Errorf("the sea covers %v, and the ship %v", sea, box)
			}
		})
	}
}

// dome returns the upper half of a unit sphere, in 2·steps² triangles.
func dome(t *testing.T, steps int) *physics.Geometry {
	var vertices []mgl64.Vec3
	var triangles [][3]int
	for i := range (steps + 1) * steps {
		ring, side := i/steps, i%steps
		out, up := math.Sincos(math.Pi / 2 * float64(ring) / float64(steps))
		sin, cos := math.Sincos(2 * math.Pi * float64(side) / float64(steps))
		vertices = append(vertices, mgl64.Vec3{out * sin, up, out * cos})
		next := ring*steps + (side+1)%steps
		if ring < steps {
			triangles = append(triangles, [3]int{i, i + steps, next + steps}, [3]int{i, next + steps, next})
		}
	}
	geometry, err := physics.NewMesh(vertices, triangles)
	if err != nil {
		t.Fatal(err)
	}
	return geometry
}

func TestOnlyAStaticMeshIsShadedAsLand(t *testing.T) {
	skipIfShort(t)
	grass := func(r, g, b uint32) bool { return g > r+0x800 && g > b+0x2000 }
	stone := func(r, g, b uint32) bool { return r > 0x8000 && r > b+0x400 && r >= g }
	for name, scene := range map[string]struct {
		kind  c.BodyKind
		steps int
	}{"static mesh": {c.Static, 30}, "moving mesh of 300,000 triangles": {c.Kinematic, 388}} {
		t.Run(name, func(t *testing.T) {
			w := physicstest.New(t, physics.Config{Workers: 1})
			body := w.Spawn(c.Body{Kind: scene.kind}, c.Transform{Scale: 20}, w.Engine.AddGeometry(dome(t, scene.steps)))
			w.Tick(1)
			picture := follow(t, w, body).drawn(name)
			if find(picture, grass).Empty() == (scene.kind == c.Static) {
				t.Errorf("grass covers %v", find(picture, grass))
			}
			sunlit := find(picture.(*image.RGBA).SubImage(image.Rect(0, 300, 1280, 720)), stone) // below the clouds
			if sunlit.Dx() < 200 {
				t.Errorf("the dome covers %v", sunlit)
			}
		})
	}
}

func TestFloatingMeshIsDrawn(t *testing.T) {
	skipIfShort(t)
	octahedron, err := physics.NewMesh(
		[]mgl64.Vec3{{2, 0, 0}, {-2, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 2}, {0, 0, -2}},
		[][3]int{{0, 2, 4}, {2, 1, 4}, {1, 3, 4}, {3, 0, 4}, {2, 0, 5}, {1, 2, 5}, {3, 1, 5}, {0, 3, 5}})
	if err != nil {
		t.Fatal(err)
	}
	w := physicstest.New(t, physics.Config{Workers: 1})
	w.Spawn(c.Water{})
	buoy := w.Spawn(c.Body{}, c.At(40, 1, 0), w.Engine.AddGeometry(octahedron),
		c.Mass{Density: 300}, c.Buoyant{}, c.Appearance{Color: c.Some[uint32](0xd02010)})
	w.Run(5)
	box := find(follow(t, w, buoy).drawn("floating mesh"), red)
	if box.Dx() < 150 || !image.Pt(640, 460).In(box) {
		t.Errorf("the buoy covers %v", box)
	}
}

func TestDryHoldFarBelowTheWaterlineIsNotShadedAsWater(t *testing.T) {
	skipIfShort(t)
	plate := func(x, y, z float64, shape c.Shape) clinker.Child {
		return clinker.Child{c.At(x, y, z), shape, c.Mass{Density: 900}, c.Buoyant{}}
	}
	side, end := c.Box(2, 0.25, 0.04), c.Box(0.04, 0.25, 1)
	w := physicstest.New(t, physics.Config{Workers: 1})
	w.Spawn(c.Water{})
	barge := w.Spawn(c.Body{}, c.Hollow{}, c.Transform{Position: mgl64.Vec3{0, -8, 0}, Scale: 75}, c.Appearance{Color: c.Some[uint32](0xd02010)},
		plate(0, 0, 0, c.Box(2, 0.04, 1)), plate(0, 0.25, 1, side), plate(0, 0.25, -1, side), plate(2, 0.25, 0, end), plate(-2, 0.25, 0, end))
	w.Run(1)
	floor := follow(t, w, barge).drawn("barge").At(620, 460)
	r, g, b, _ := floor.RGBA()
	if !red(r, g, b) {
		t.Errorf("the floor is %v", floor)
	}
}
