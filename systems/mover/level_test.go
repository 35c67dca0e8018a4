package mover_test

import (
	"cmp"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/mover"
	"github.com/clinker-physics/clinker/systems/physics"
)

type vec = mgl64.Vec3

const (
	degree = math.Pi / 180
	// near is how closely a place must match. A body's rotation is single precision, which is worth some microns.
	near = 5e-5 // m
)

// block is a box in the axes of a level, in which y is up.
type block struct {
	center, half vec
	rotation     mgl64.Quat
}

func box(low, high vec) block {
	return block{low.Add(high).Mul(0.5), high.Sub(low).Mul(0.5), mgl64.QuatIdent()}
}

var floor = box(vec{-40, -1, -40}, vec{40, 0, 40})

// step is a platform from x on.
func step(x, height float64) block { return box(vec{x, -1, -40}, vec{40, height, 40}) }

// ramp has a top that begins at x on the floor, and rises at an angle for a length.
func ramp(x, angle, length float64) block {
	return box(vec{0, -1, -30}, vec{length, 0, 30}).turned(angle, vec{0, 0, 1}).moved(vec{x, 0, 0})
}

func (b block) turned(angle float64, axis vec) block {
	turn := mgl64.QuatRotate(angle, axis)
	return block{turn.Rotate(b.center), b.half, turn.Mul(b.rotation)}
}

func (b block) moved(by vec) block { return block{b.center.Add(by), b.half, b.rotation} }

// distance is that from a segment. The distance from a box is convex along a line, so a ternary search finds it.
func (b block) distance(from, to vec) float64 {
	from = b.rotation.Conjugate().Rotate(from.Sub(b.center))
	to = b.rotation.Conjugate().Rotate(to.Sub(b.center))
	at := func(share float64) float64 {
		var outside vec
		for i := range outside {
			outside[i] = max(0, math.Abs(from[i]+share*(to[i]-from[i]))-b.half[i])
		}
		return outside.Len()
	}
	low, high := 0.0, 1.0
	for range 40 {
		third := (high - low) / 3
		if at(low+third) < at(high-third) {
			high -= third
		} else {
			low += third
		}
	}
	return at(low)
}

// site is how and where a level is built.
type site struct {
	name     string
	mesh     bool
	origin   vec
	rotation mgl64.Quat
}

var (
	askew = mgl64.QuatRotate(2.1, vec{1, 2, -3}.Normalize())
	plain = site{"boxes", false, vec{}, mgl64.QuatIdent()}
	sites = []site{
		plain,
		{"mesh", true, vec{}, mgl64.QuatIdent()},
		{"boxes askew and 20 km out", false, vec{20000, -3000, 7000}, askew},
		{"mesh askew and 20 km out", true, vec{20000, -3000, 7000}, askew},
	}
)

func everywhere(t *testing.T, test func(*testing.T, site)) {
	for _, s := range sites {
		t.Run(s.name, func(t *testing.T) { test(t, s) })
	}
}

// level is a world with a mover in it. Its methods speak in the level's axes.
type level struct {
	*physicstest.World
	site
	mover.Mover
	t        testing.TB
	blocks   []block
	entities []ecs.Entity
	last     mover.Result
}

func (s site) build(t testing.TB, blocks ...block) *level {
	config := physics.Config{Gravity: components.Some(s.rotation.Rotate(vec{0, -9.81, 0})), Workers: 1}
	l := &level{World: physicstest.New(t, config), site: s, t: t, blocks: blocks}
	var mesh physics.Mesh
	for i, b := range blocks {
		if s.mesh {
			addFaces(&mesh, b, uint8(i))
			continue
		}
		place := components.Transform{Position: s.inWorld(b.center), Rotation: s.rotation.Mul(b.rotation)}
		l.entities = append(l.entities, l.Spawn(place, components.Box(b.half[0], b.half[1], b.half[2]), components.Collider{}))
	}
	if len(mesh.Triangles) > 0 {
		l.add(mesh.Build())
	}
	l.Engine.Sync()
	return l
}

func addFaces(mesh *physics.Mesh, b block, material uint8) {
	first := len(mesh.Vertices)
	for i := range 8 {
		corner := b.half
		for axis := range corner {
			corner[axis] *= float64(i>>axis&1*2 - 1)
		}
		mesh.Vertices = append(mesh.Vertices, b.center.Add(b.rotation.Rotate(corner)))
	}
	for _, q := range [][4]int{{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}} {
		a, b, c, d := first+q[0], first+q[1], first+q[2], first+q[3]
		mesh.Triangles = append(mesh.Triangles, [3]int{a, b, c}, [3]int{a, c, d})
		mesh.Materials = append(mesh.Materials, material, material)
	}
}

func (l *level) add(geometry *physics.Geometry, err error) {
	if err != nil {
		l.t.Fatal(err)
	}
	l.Spawn(components.Transform{Position: l.origin, Rotation: l.rotation}, l.Engine.AddGeometry(geometry), components.Collider{})
	l.Engine.Sync()
}

func (s site) inWorld(point vec) vec { return s.origin.Add(s.rotation.Rotate(point)) }
func (s site) local(vector vec) vec  { return s.rotation.Conjugate().Rotate(vector) }

func (l *level) put(feet vec) { l.last = mover.Result{Feet: l.inWorld(feet)} }
func (l *level) feet() vec    { return l.local(l.last.Feet.Sub(l.origin)) }

// move fails the test if the capsule ends inside a block.
func (l *level) move(path vec) vec {
	l.t.Helper()
	from := l.feet()
	var err error
	l.last, err = l.Move(l.Engine, l.last.Feet, l.rotation.Rotate(path), l.last.Contacts[:0])
	if err != nil {
		l.t.Fatal(err)
	}
	if depth := l.depth(l.feet()); depth > near || l.last.Trapped {
		l.t.Fatalf("%+v went from %v by %v to %v, which is %g m inside; trapped: %v", l.Mover, from, path, l.feet(), depth, l.last.Trapped)
	}
	return l.feet()
}

// depth is negative for a capsule that is clear of every block.
func (l *level) depth(feet vec) float64 {
	radius, height := cmp.Or(l.Radius, 0.3), cmp.Or(l.Height, 1.8)
	depth := math.Inf(-1)
	for _, b := range l.blocks {
		if b.center.Sub(feet).Len() < b.half.Len()+2*height {
			depth = max(depth, radius-b.distance(feet.Add(vec{0, radius, 0}), feet.Add(vec{0, height - radius, 0})))
		}
	}
	return depth
}

// walk goes along a path in pieces of at most some length, and fails the test if it leaves the ground.
func (l *level) walk(path vec, piece float64) vec {
	l.t.Helper()
	count := math.Ceil(path.Len() / piece)
	for range int(count) {
		from := l.feet()
		l.move(path.Mul(1 / count))
		if !l.last.Standing {
			l.t.Fatalf("with radius %g it left the ground from %v to %v, in pieces of %g m", l.Radius, from, l.feet(), piece)
		}
	}
	return l.feet()
}

func (l *level) resize(radius float64) {
	l.Radius = radius
	l.Height = max(1.8, 3*radius)
}

func want(t testing.TB, what string, got, expected vec) {
	t.Helper()
	if !(got.Sub(expected).Len() <= near) {
		t.Errorf("%s: got %v, want %v", what, got, expected)
	}
}
