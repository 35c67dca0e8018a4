package footing

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/broad"
	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/collide"
	"github.com/clinker-physics/clinker/internal/contact"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/query"
	"github.com/clinker-physics/clinker/internal/shape"
)

// Probe feels for what one part would collide with. Unlike a query it reports every triangle, so a wall does not hide the
// floor of the same mesh. The lists that it returns are good until its next call, and are in an order that keys decide.
type Probe struct {
	world    *broad.Phase
	contacts *contact.Set
	self     *body.Part
	unjoined bool

	scratch  collide.Scratch
	bodies   []*body.Body
	parts    []*body.Part
	pieces   []collide.Convex
	touches  []Touch
	landings []Landing
}

// Begin says whose surroundings the next calls are about.
func (p *Probe) Begin(world *broad.Phase, contacts *contact.Set, self *body.Part) {
	p.world = world
	p.contacts = contacts
	p.self = self
	p.unjoined = false
}

// IgnoreJoints has the next calls find even what a joint keeps from colliding.
func (p *Probe) IgnoreJoints() { p.unjoined = true }

func (p *Probe) collidesWith(other *body.Part) bool {
	self := p.self
	if other.Body == self.Body || other.Sensor || self.Sensor || !self.Collides || !self.Sees(other) {
		return false
	}
	if !p.unjoined && body.Muted(self.Body, other.Body) {
		return false
	}
	if self.Hook || other.Hook { // The game's hook may be letting it through.
		pair := p.contacts.Find(self.Body, other.Body)
		if pair != nil && pair.Porous {
			return false
		}
	}
	return p.contacts.Allows(other, self)
}

// eachPiece visits the convex pieces that may overlap a box.
func (p *Probe) eachPiece(box geom.Box, visit func(piece *collide.Convex, part *body.Part, material uint8)) {
	p.bodies = p.world.Near(new(bvh.Round(box)), p.bodies[:0])
	p.parts = p.parts[:0]
	for _, b := range p.bodies {
		if b != p.self.Body {
			back := b.UnitPose().Inverse().Frame()
			p.parts = b.Colliders(back.Bound(box), p.parts)
		}
	}
	slices.SortFunc(p.parts, body.ByKey)
	for _, part := range p.parts {
		if !p.collidesWith(part) {
			continue
		}
		whole := part.Convex(part.Body.UnitPose())
		p.pieces = p.scratch.Pieces(&whole, box, p.pieces[:0])
		for i := range p.pieces {
			visit(&p.pieces[i], part, p.scratch.MaterialOf(&whole, i))
		}
	}
}

// Landing is where a moving ball first meets one piece. Its gap is how far the ball went.
type Landing struct {
	Touch
	OnEdge bool // Its normal is not that of the surface there.
}

// Drop moves a ball along a unit vector, and returns where it would meet each piece if there were no other. It passes over
// those that it begins in, and the backs of triangles.
func (p *Probe) Drop(center geom.Vec3, radius float64, direction geom.Vec3, length float64) []Landing {
	ball := collide.Convex{
		Shape: shape.Shape{Kind: shape.Sphere, Size: geom.Splat(radius)},
		Frame: geom.Pose{Position: center, Rotation: geom.Identity}.Frame(),
	}
	p.landings = p.landings[:0]
	p.eachPiece(ball.Bounds().Swept(direction.Scale(length)), func(piece *collide.Convex, part *body.Part, material uint8) {
		hit, struck := p.scratch.Cast(piece, ball, direction, length, 0)
		if !struck || hit.Distance == 0 || piece.IsTriangle() && hit.Normal.Dot(piece.Front().Normal) < -collide.Sideways {
			return
		}
		touch := Touch{Part: part, Point: hit.Point, Normal: hit.Normal, Gap: hit.Distance, Material: material}
		p.landings = append(p.landings, Landing{touch, isEdge(piece, hit.Normal)})
	})
	return p.landings
}

func isEdge(piece *collide.Convex, normal geom.Vec3) bool {
	const same = 1 - 1e-6
	switch {
	case piece.IsTriangle():
		return piece.Front().Normal.Dot(normal) < same
	case piece.Shape.Kind == shape.Sphere, piece.Shape.Kind == shape.Capsule:
		return false
	}
	local := piece.Frame.Axes.Unapply(normal)
	return piece.Shape.FaceNormal(local).Dot(local) < same
}

// Around returns each piece that is within a margin of a convex shape. A triangle counts if the shape's middle or some
// other point of it is in front.
func (p *Probe) Around(placed *collide.Convex, inside geom.Vec3, margin float64) []Touch {
	p.touches = p.touches[:0]
	p.eachPiece(placed.Bounds().Grown(margin), func(piece *collide.Convex, part *body.Part, material uint8) {
		var axis collide.Axis
		if piece.IsTriangle() {
			axis = p.scratch.AgainstFront(piece, placed, inside, geom.Vec3{}, margin)
		} else {
			axis = p.scratch.Exact(piece, placed)
		}
		if axis.Separation > margin {
			return
		}
		nearest := axis.Witness
		if !axis.Witnessed {
			nearest = placed.Support(axis.Normal.Neg())
		}
		point := nearest.AddScaled(axis.Normal, -placed.Shape.Radius()-axis.Separation)
		p.touches = append(p.touches, Touch{Part: part, Point: point, Normal: axis.Normal, Gap: axis.Separation, Material: material})
	})
	return p.touches
}

// Ray returns the nearest hit along a unit vector, with its distance as the gap. If there is none, the gap is the length.
func (p *Probe) Ray(from, direction geom.Vec3, length float64) (nearest Touch, found bool) {
	nearest.Gap = length
	q := query.Query{Pose: geom.Pose{Position: from, Rotation: geom.Identity}, Direction: direction, Limit: length}
	q.Search(p.world, p.collidesWith, func(part *body.Part, hit collide.Hit) float64 {
		if !found || hit.Distance < nearest.Gap || hit.Distance == nearest.Gap && part.Key < nearest.Part.Key {
			nearest = Touch{Part: part, Point: hit.Point, Normal: hit.Normal, Gap: hit.Distance}
			found = true
		}
		return nearest.Gap
	})
	return nearest, found
}
