package impact

import (
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/contact"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// Hit is two parts that met fast.
type Hit struct {
	A, B           *body.Part
	Point, Normal  geom.Vec3
	Speed, Impulse float64
	Material       uint8
}

// Hits gathers a tick's hits.
type Hits struct {
	Speed float64 // m/s; a slower approach is no hit
	List  []Hit   // A has the lower key.

	struck []Hit
}

// Add lists a hit, if it is fast enough.
func (h *Hits) Add(hit Hit) {
	if hit.A.Key > hit.B.Key {
		hit.A, hit.B = hit.B, hit.A
		hit.Normal = hit.Normal.Neg()
	}
	if hit.Speed > h.Speed {
		h.List = append(h.List, hit)
	}
}

// Blow is a manifold that stopped an approach.
type Blow struct {
	Pair         *contact.Pair
	Manifold     int
	PoseA, PoseB geom.Pose // while it pressed
	Impulse      float64

	// A point x in B's space was closing at speed + slope·x.
	speed float64
	slope geom.Vec3
}

// SetApproach takes the speed of closing at the end of an arm from B's centre of mass, and its gradient, in world
// axes while B had a rotation.
func (b *Blow) SetApproach(rotation geom.Quat, arm geom.Vec3, speed float64, slope geom.Vec3) {
	b.slope = rotation.Unrotate(slope)
	b.speed = speed - slope.Dot(arm) - b.slope.Dot(b.Pair.B.Center.Geom())
}

func (b *Blow) speedAt(point kernel.Point) float64 { return b.speed + b.slope.Dot(point.Local.Geom()) }

// Share gives each pair of parts that took part in a blow a hit, with a share of the impulse by its speed.
func (h *Hits) Share(blow *Blow) {
	p := blow.Pair
	m := &p.Manifolds[blow.Manifold]
	plane := m.Plane(blow.PoseA, blow.PoseB)
	nearest := math.Inf(1)
	for _, point := range m.Points[:m.Count] {
		if blow.speedAt(point) > 0 {
			nearest = min(nearest, plane.Gap(point))
		}
	}
	strikes := func(point kernel.Point) bool {
		return blow.speedAt(point) > 0 && plane.Gap(point) <= max(nearest, 0)+float64(m.Slop)
	}

	h.struck = h.struck[:0]
	var total float64
	for i := range p.Contacts {
		c := &p.Contacts[i]
		var points []kernel.Point
		var own [kernel.MaxPoints]kernel.Point
		if int(c.Manifold) == blow.Manifold && spansParts(m) && strikes(c.Point) {
			points = append(own[:0], c.Point)
		} else if slices.Contains(m.Contacts[:m.Count], int32(i)) {
			points = own[:0]
			for j, point := range m.Points[:m.Count] {
				if int(m.Contacts[j]) == i && strikes(point) {
					points = append(points, point)
				}
			}
		}
		if len(points) > 0 {
			hit := blow.hit(points)
			hit.A, hit.B = c.A, c.B
			hit.Normal = plane.Normal
			hit.Material = m.Material
			hit.Point = hit.Point.AddScaled(plane.Normal, -float64(m.Radius))
			total += hit.Speed
			h.struck = append(h.struck, hit)
		}
	}
	for _, hit := range h.struck {
		hit.Impulse = blow.Impulse * (hit.Speed / total)
		h.Add(hit)
	}
}

func spansParts(m *contact.Manifold) bool {
	return slices.Min(m.Contacts[:m.Count]) != slices.Max(m.Contacts[:m.Count])
}

// hit returns the greatest speed of some points, and their middle by speed.
func (b *Blow) hit(points []kernel.Point) (hit Hit) {
	var sum geom.Vec3
	var weights float64
	for _, point := range points {
		speed := b.speedAt(point)
		sum = sum.AddScaled(point.Local.Geom(), speed)
		weights += speed
		hit.Speed = max(hit.Speed, speed)
	}
	hit.Point = b.PoseB.Apply(sum.Scale(1 / weights))
	return hit
}
