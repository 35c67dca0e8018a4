package collide

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

const kinds = 7

func randomVec(r *rand.Rand) geom.Vec3 {
	return geom.Vec3{X: r.NormFloat64(), Y: r.NormFloat64(), Z: r.NormFloat64()}
}

// randomConvex is often square with the axes, where ties and degenerate cases lie.
func randomConvex(r *rand.Rand, kind int) Convex {
	size := geom.Vec3{X: 0.2 + r.Float64(), Y: 0.2 + r.Float64(), Z: 0.2 + r.Float64()}
	pose := geom.Pose{Rotation: geom.Turn(randomVec(r).Scale(float64(min(1, r.IntN(3)))))}
	hull, _ := shape.BuildHull([]geom.Vec3{randomVec(r), randomVec(r), randomVec(r), randomVec(r), randomVec(r), randomVec(r), randomVec(r)})
	if kind == kinds-1 {
		return Triangle(randomVec(r), randomVec(r), randomVec(r))
	}
	return Convex{[]shape.Shape{
		shape.NewBox(size), {Kind: shape.Sphere, Size: geom.Vec3{X: size.X}}, {Kind: shape.Capsule, Size: size}, {Kind: shape.Cylinder, Size: size},
		{Kind: shape.Polytope, Size: size, Hull: shape.Wedge}, {Kind: shape.Polytope, Size: size, Hull: hull},
	}[kind], pose.Frame()}
}

// bestOfManyAxes is the reference: the definition of separation, searched by brute force.
func bestOfManyAxes(a, b *Convex, r *rand.Rand) float64 {
	best := Axis{Separation: math.Inf(-1)}
	for i := range 3000 {
		normal := randomVec(r)
		if i > 1000 {
			normal = best.Normal.AddScaled(normal, 0.3*math.Pow(1e-4, r.Float64()))
		}
		if axis := Along(a, b, normal.Unit()); axis.Separation > best.Separation {
			best = axis
		}
	}
	return best.Separation
}

func eachPair(trials int, test func(r *rand.Rand, s *Scratch, a, b Convex)) {
	r, s := rand.New(rand.NewPCG(1, 1)), new(Scratch)
	for i := range trials * kinds * (kinds - 1) {
		test(r, s, randomConvex(r, i%kinds), randomConvex(r, i/kinds%(kinds-1)))
	}
}

func TestNoAxisSeparatesBetterThanTheOneFound(t *testing.T) {
	eachPair(12, func(r *rand.Rand, s *Scratch, a, b Convex) {
		b.Frame.Origin = randomVec(r).Scale(float64(r.IntN(4)) / 2)
		axis, want := s.Exact(&a, &b), bestOfManyAxes(&a, &b, r)
		if truly := Along(&a, &b, axis.Normal).Separation; math.Abs(truly-axis.Separation) > 1e-6 || !(axis.Separation > want-2e-3) {
			t.Errorf("kinds %d, %d: claims %g, is %g, and brute force finds %g", a.Shape.Kind, b.Shape.Kind, axis.Separation, truly, want)
		}
	})
}

func TestContactPointsLieOnBothShapes(t *testing.T) {
	const margin = 0.02
	eachPair(60, func(r *rand.Rand, s *Scratch, a, b Convex) {
		b.Frame.Origin = a.Center().Add(randomVec(r).Unit().Scale(9))
		exact := s.Exact(&a, &b)
		b.Frame.Origin = b.Frame.Origin.AddScaled(exact.Normal, -exact.Separation-0.01*r.Float64())
		exact = s.Exact(&a, &b)
		for _, hint := range []geom.Vec3{{}, exact.Normal.AddScaled(randomVec(r), 0.01).Unit()} {
			axis := s.Separate(&a, &b, hint, margin)
			points, deepest := Reduce(s.Clip(&a, &b, &axis, margin, nil), axis.Normal, 0.005), math.Inf(1)
			for _, p := range points {
				onB := p.Position.AddScaled(axis.Normal, -b.Shape.Radius())
				if deepest = min(deepest, p.Separation); s.Nearest(&b, onB).Distance > 1e-3 || s.Nearest(&a, onB.AddScaled(axis.Normal, -p.Separation)).Distance > 1e-3 {
					t.Errorf("kinds %d, %d: point %+v is off a shape", a.Shape.Kind, b.Shape.Kind, p)
				}
			}
			if math.Abs(axis.Separation-exact.Separation) > 1e-3 || !(math.Abs(deepest-exact.Separation) < 3e-3) || len(points) > 4 {
				t.Errorf("kinds %d, %d: separation %g with %d points down to %g, want %g", a.Shape.Kind, b.Shape.Kind, axis.Separation, len(points), deepest, exact.Separation)
			}
		}
	})
}

// march is the reference for casts: small steps until the shapes overlap.
func march(s *Scratch, a *Convex, b Convex, direction geom.Vec3, step float64) (float64, bool) {
	for distance := 0.0; distance < 16; {
		separation := s.Exact(a, &b).Separation
		if separation < 1e-5 {
			return distance, true
		}
		distance, b.Frame.Origin = distance+max(step, separation), b.Frame.Origin.AddScaled(direction, max(step, separation))
	}
	return 0, false
}

func TestCastsAgreeWithMarching(t *testing.T) {
	hits := 0
	eachPair(10, func(r *rand.Rand, s *Scratch, a, b Convex) {
		origin := randomVec(r).Unit().Scale(8)
		direction := randomVec(r).Scale(0.5).Sub(origin).Unit()
		b.Frame.Origin = origin
		point := Convex{shape.Shape{Kind: shape.Sphere}, b.Frame}
		cast, castOK := s.Cast(&a, b, direction, 16, 0)
		ray, rayOK := Ray(&a, origin, direction)
		for _, c := range []struct {
			moving Convex
			hit    Hit
			ok     bool
		}{{b, cast, castOK}, {point, ray, rayOK}} {
			want, ok := march(s, &a, c.moving, direction, 1e-5)
			if ok != c.ok || ok && (math.Abs(c.hit.Distance-want) > 2e-3 || s.Nearest(&a, c.hit.Point).Distance > 1e-4 || c.hit.Normal.Dot(direction) > 0) {
				t.Errorf("kinds %d, %d: got %+v %v, want %g %v", a.Shape.Kind, c.moving.Shape.Kind, c.hit, c.ok, want, ok)
			}
			if ok {
				hits++
			}
		}
	})
	if hits < 400 {
		t.Errorf("only %d of the casts hit", hits)
	}
}
