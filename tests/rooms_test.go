package tests

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
)

var (
	throws     = flag.Int("throws", 300, "how many things to throw inside closed rooms")
	firstThrow = flag.Int("first-throw", 0, "the seed of the first")
)

// throw is one thing in a closed room, whose inside reaches half a width from the origin.
type throw struct {
	*physicstest.World
	t     testing.TB
	r     *rand.Rand
	half  float64
	thing ecs.Entity
	story string
}

func (s *throw) logUniform(low, high float64) float64 { return low * math.Pow(high/low, s.r.Float64()) }

func (s *throw) direction() vec {
	return vec{s.r.NormFloat64(), s.r.NormFloat64(), s.r.NormFloat64()}.Normalize()
}

func (s *throw) rotation() mgl64.Quat {
	return mgl64.QuatRotate(2*math.Pi*s.r.Float64(), s.direction())
}

func (s *throw) add(g *physics.Geometry, err error) c.Shape {
	if err != nil {
		s.t.Fatal(err)
	}
	return s.Engine.AddGeometry(g)
}

// wall returns a wall that faces up, with its inside at or below y = 0.
func (s *throw) wall(kind int) (shape c.Shape, depth float64) {
	cells := 1 + s.r.IntN(12)
	reach := 1.25 * s.half // Walls cross at the corners.
	switch kind {
	case 0:
		thickness := s.logUniform(0.001, 0.05)
		return c.Box(reach, thickness, reach), thickness
	case 1:
		var points []vec
		var triangles [][3]int
		for i := range (cells + 1) * (cells + 1) {
			x, z := i%(cells+1), i/(cells+1)
			points = append(points, vec{2*float64(x)/float64(cells) - 1, 0, 2*float64(z)/float64(cells) - 1}.Mul(reach))
			if x < cells && z < cells {
				triangles = append(triangles, [3]int{i, i + cells + 1, i + 1}, [3]int{i + 1, i + cells + 1, i + cells + 2})
			}
		}
		return s.add(physics.NewMesh(points, triangles)), 0
	}
	heights := make([]float32, (cells+1)*(cells+1))
	spacing := 2 * reach / float64(cells)
	for i := range heights {
		heights[i] = float32(-0.05 * spacing * s.r.Float64())
	}
	return s.add(physics.NewHeightField(heights, cells+1, spacing)), 0
}

// shape returns one that lies within a radius of its origin, and may be a hundred times thinner.
func (s *throw) shape(radius float64) c.Shape {
	some := func() float64 { return max(0.0005, radius/2*s.logUniform(0.01, 1)) }
	half := radius / 2
	switch s.r.IntN(5) {
	case 0:
		return c.Sphere(radius)
	case 1:
		return c.Capsule(some(), half)
	case 2:
		if s.r.IntN(2) == 0 {
			return c.Cylinder(half, some())
		}
		return c.Cylinder(some(), half)
	case 3:
		return c.Box(half, some(), some())
	}
	size := vec{radius, max(0.002, some()), max(0.002, some())}
	points := []vec{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}, s.direction(), s.direction(), s.direction()}
	for i, p := range points {
		points[i] = vec{p[0] * size[0], p[1] * size[1], p[2] * size[2]}
	}
	return s.add(physics.NewHull(points))
}

func newThrow(t testing.TB, seed int) *throw {
	s := &throw{World: physicstest.New(t, physics.Config{Workers: 1}), t: t, r: rand.New(rand.NewPCG(uint64(seed), 15))}
	radius := s.logUniform(0.01, 30) / 2
	s.half = radius * s.logUniform(1.5, 20)
	walls, moves := s.r.IntN(3), s.r.IntN(4) == 0
	for _, inward := range []vec{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}} {
		shape, depth := s.wall(walls)
		place := c.Transform{Position: inward.Mul(-s.half - depth), Rotation: mgl64.QuatBetweenVectors(vec{0, 1, 0}, inward)}
		if wall := s.Spawn(place, shape, c.Collider{}); moves {
			s.Set(wall, c.Body{Kind: c.Kinematic})
		}
	}

	speed, spin := s.logUniform(0.5, 500), s.logUniform(0.1, min(400, 500/radius))
	velocity := c.Velocity{Linear: s.direction().Mul(speed), Angular: s.direction().Mul(spin)}
	s.thing = s.Spawn(c.Body{}, c.Transform{Rotation: s.rotation()}, velocity)
	surface := c.Collider{RollingResistance: 0.2, Restitution: []float64{0, 0, 0.3, 0.7}[s.r.IntN(4)]}
	parts := []int{1, 1, 2, 5}[s.r.IntN(4)]
	shape := s.shape(radius)
	if parts == 1 {
		s.Set(s.thing, shape, surface, c.Mass{})
	}
	for i := 0; parts > 1 && i < parts; i++ {
		place := c.Transform{Position: s.direction().Mul(radius / 3), Rotation: s.rotation()}
		s.Spawn(c.Parent{Entity: s.thing}, place, s.shape(radius*2/3), surface, c.Mass{})
	}
	s.story = fmt.Sprintf("throw %d: %d parts (first kind %d, %.2g) in %.2g m, e %g, at %.3g m/s and %.3g rad/s; room %d of %.3g m",
		seed, parts, shape.Kind, shape.Size, radius, surface.Restitution, speed, spin, walls, s.half)
	return s
}

// energy is for each kilogram, and counted from the floor.
func (s *throw) energy() float64 {
	b := s.Body(s.thing)
	v := b.Velocity()
	spin := b.Rotation().Inverse().Rotate(v.Angular)
	return v.Linear.LenSqr()/2 + spin.Dot(b.Inertia().Mul3x1(spin))/(2*b.Mass()) + 9.81*(b.CenterOfMass().Y()+s.half)
}

func (s *throw) run() error {
	const (
		patience = 60 * 120 // ticks
		surplus  = 1.02     // Being pushed out of a wall can lift it.
	)
	s.Engine.Sync()
	start := s.energy()
	for tick := range patience {
		s.Tick(1)
		b := s.Body(s.thing)
		center := b.CenterOfMass()
		switch far := max(math.Abs(center[0]), math.Abs(center[1]), math.Abs(center[2])); {
		case far > 1.15*s.half: // A height field's dips are less deep than this.
			return fmt.Errorf("it left in tick %d, at %.3g", tick, center)
		case s.energy() > surplus*start:
			return fmt.Errorf("it has %.3g times its energy in tick %d", s.energy()/start, tick)
		case !b.Awake():
			return nil
		}
	}
	return fmt.Errorf("it is still awake, with %.2g", *clinker.Get[c.Velocity](s.World.World, s.thing))
}

func TestNothingThrownInAClosedRoomLeavesItGainsEnergyOrStaysAwake(t *testing.T) {
	count := *throws
	if testing.Short() {
		count /= 10
	}
	for seed := *firstThrow; seed < *firstThrow+count; seed++ {
		t.Run("", func(t *testing.T) {
			s := newThrow(t, seed)
			if err := s.run(); err != nil {
				t.Errorf("%s: %v", s.story, err)
			}
		})
	}
}
