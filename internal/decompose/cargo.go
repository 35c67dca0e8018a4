package decompose

import (
	"iter"

	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/collide"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

// cargo is piles of balls that stand all over a model's floors, wherever they have room. A thin hull that crosses a deck like a
// fence blocks next to no line of sight, and only these show what harm it does.
type cargo struct {
	radius float64 // m
	balls  []ball
	tree   bvh.Frozen

	scratch collide.Scratch
	found   []int32
}

type ball struct {
	center geom.Vec3
	weight float64 // m² of floor that it stands for
}

func newCargo(s *scene, sights []*sight) *cargo {
	const (
		every  = 8    // sights
		radius = 0.02 // of the model's size
		tiers  = 3    // balls in a pile, each a radius above the last
		snug   = 0.99
	)
	c := &cargo{radius: radius * s.size}
	var boxes []bvh.Box
	for i := 0; i < len(sights); i += every {
		floor := sights[i]
		center := floor.foot.AddScaled(floor.normal, c.radius)
		for range tiers {
			if floor.normal.Y <= levelEnough || s.isNear(center, snug*c.radius) {
				break
			}
			c.balls = append(c.balls, ball{center, every * floor.weight})
			boxes = append(boxes, bvh.Round(geom.Around(center, geom.Splat(c.radius))))
			center.Y += c.radius
		}
	}
	c.tree = bvh.Freeze(boxes)
	return c
}

// struckBy yields the weight of each ball that a piece's hull reaches into, and how many metres it does.
func (c *cargo) struckBy(p *piece) iter.Seq2[float64, float64] {
	hull := collide.Convex{
		Shape: shape.Shape{Kind: shape.Polytope, Size: geom.Splat(1), Hull: p.hull},
		Frame: geom.Pose{Rotation: geom.Identity}.Frame(),
	}
	return func(yield func(weight, depth float64) bool) {
		c.found = c.tree.Overlapping(new(bvh.Round(p.bounds)), c.found[:0])
		for _, i := range c.found {
			b := &c.balls[i]
			if isBeyondAFace(p.hull, b.center, c.radius-solidEnough) {
				continue
			}
			depth := c.radius - c.scratch.Nearest(&hull, b.center).Distance
			if depth > 0 && !yield(b.weight, depth) {
				return
			}
		}
	}
}

func isBeyondAFace(hull *shape.Hull, point geom.Vec3, distance float64) bool {
	for i := range hull.Faces {
		if hull.Faces[i].Plane.Height(point) > distance {
			return true
		}
	}
	return false
}
