package main

import (
	"log"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	c "github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/systems/physics"
)

// The bow of each hull is toward +x, and its waterline is at y = 0.

type vec = mgl64.Vec3

// add gives the tank's body a convex part that displaces water.
func (t *tank) add(points []vec) {
	hull, err := physics.NewHull(points)
	if err != nil {
		log.Fatal(err)
	}
	t.engine.Spawn(c.Parent{Entity: t.entity}, t.engine.AddGeometry(hull), c.Buoyant{})
}

// loft builds a hull in slices. side gives a point on its starboard side,
// from stern to bow (−1 to 1) and keel to waterline (0 to 1).
func (t *tank) loft(freeboard float64, side func(along, up float64) vec) *tank {
	const slices, steps = 20, 10
	for i := range slices {
		var points []vec
		for _, station := range [...]int{i, i + 1} {
			along := 2*float64(station)/slices - 1
			for step := range steps + 1 {
				points = append(points, side(along, float64(step)/steps))
			}
			points = append(points, side(along, 1).Add(vec{0, freeboard, 0}))
		}
		for _, p := range points {
			points = append(points, vec{p[0], p[1], -p[2]})
		}
		t.add(points)
	}
	return t
}

// fin adds an upright foil of the section NACA 0012.
func (t *tank) fin(nose vec, chord, span float64) *tank {
	var points []vec
	for i := 0.0; i <= 12; i++ {
		x := (1 - math.Cos(i*math.Pi/12)) / 2
		half := 0.6 * chord * max(0, 0.2969*math.Sqrt(x)-x*(0.126+x*(0.3516-x*(0.2843-0.1036*x))))
		for _, corner := range [...]vec{{0, 0, half}, {0, 0, -half}, {0, -span, half}, {0, -span, -half}} {
			points = append(points, nose.Add(corner).Sub(vec{x * chord, 0, 0}))
		}
	}
	t.add(points)
	return t
}

// ballast is a mass, its centre, and its radii of gyration in roll and in pitch.
func ballast(kilograms float64, center vec, roll, pitch float64) c.MassOverride {
	inertia := vec{roll * roll, pitch * pitch, pitch * pitch}.Mul(kilograms)
	return c.MassOverride{Kilograms: kilograms, Center: c.Some(center), Inertia: mgl64.Diag3(inertia)}
}

// wigley is the parabolic ship of the textbooks, 100 × 10 × 6.25 m.
func wigley(water c.Water, more ...any) *tank {
	weight := ballast(1000*4.0/9*100*10*6.25, vec{0, -1.75, 0}, 3.5, 25)
	return newTank(water, append(more, weight)...).loft(4, func(along, up float64) vec {
		return vec{50 * along, 6.25 * (up - 1), 5 * (1 - along*along) * up * (2 - up)}
	})
}

// canoe is a yacht's body with a prismatic coefficient of 0.57.
func canoe(length, beam, draft float64) func(along, up float64) vec {
	return func(along, up float64) vec {
		rocker := 1 - math.Pow(math.Abs(along), 2.6)
		return vec{length / 2 * along, draft * rocker * (up*up - 1), beam / 2 * (1 - along*along) * up}
	}
}

// The runabout is a prism with a raked bow. Its centre of mass is measured from the transom.
const runaboutMass, runaboutBeam, runaboutDeadrise, runaboutCenter = 1800, 2.2, 18, 2.5

func runabout() *tank {
	t := newTank(c.Water{}, carriage, c.At(0, -0.33, 0), ballast(runaboutMass, vec{runaboutCenter, 0.6, 0}, 0.75, 1.6))
	const half, deck = runaboutBeam / 2, 1.1
	chine := half * math.Tan(mgl64.DegToRad(runaboutDeadrise))
	points := []vec{{6.75, 0.22, 0}, {7.5, deck, 0}}
	for _, x := range [...]float64{0, 6} {
		points = append(points, vec{x, 0, 0}, vec{x, chine, half}, vec{x, chine, -half}, vec{x, deck, half}, vec{x, deck, -half})
	}
	t.add(points)
	return t
}

// keelboat has the weight, the draft and the waterline of a J/24 whose crew sit on the rail. It holds its heading.
func keelboat() *tank {
	t := newTank(c.Water{}, c.Body{Locks: c.LockTurnY}, ballast(1669, vec{0, -0.3, 0}, 1.1, 1.7), c.Velocity{Linear: vec{2, 0, 0}})
	return t.loft(0.7, canoe(6.7, 2.3, 0.27)).fin(vec{0.45, -0.25, 0}, 1, 0.98).fin(vec{-3.4, 0, 0}, 0.33, 0.95)
}
