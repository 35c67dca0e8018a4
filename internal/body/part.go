package body

import (
	"math"

	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/collide"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/shape"
)

// Part is one piece of a body.
type Part struct {
	Key      uint64
	Body     *Body
	Tag      Tag
	Edited   bool // Since the last commit; it stays set on a removed part.
	Removed  bool
	leaf     bvh.Leaf
	Revision uint64 // changes with Spec
	Spec

	Thickness float64 // of its shape, if that is convex
	Lever     float64 // from the middle of that to the farthest point of its core

	volume  float64
	weighed *shape.Moments // the result of Moments, kept only on a body that has other parts
}

// Spec is all that a game states about a part. Equal specs need no work.
type Spec struct {
	Pose  geom.Pose // in body space
	Shape shape.Shape
	Mass  float64 // kg
	Material
	Layers, Mask uint32

	Collides  bool
	Sensor    bool
	Hook      bool // The contact hook is asked about it.
	Displaces bool
}

// Material is how a surface meets another.
type Material struct {
	Friction, Restitution         float32
	Rolling                       float32    // a share of the radius
	Surface                       kernel.Vec // m/s, in body space
	FrictionRule, RestitutionRule Rule
}

// Rule makes one coefficient of two. Where two parts differ, the later rule wins.
type Rule uint8

// The rules.
const (
	Usual Rule = iota
	Average
	Least
	Product
	Greatest
)

// Combine returns the friction and restitution between two surfaces.
func Combine(a, b *Material) (friction, restitution float32) {
	geometricMean := float32(math.Sqrt(float64(a.Friction * b.Friction)))
	friction = max(a.FrictionRule, b.FrictionRule).apply(a.Friction, b.Friction, geometricMean)
	bouncier := max(a.Restitution, b.Restitution)
	restitution = max(a.RestitutionRule, b.RestitutionRule).apply(a.Restitution, b.Restitution, bouncier)
	return friction, restitution
}

// Against is [Combine] for two parts. If p is a mesh, it is met on a triangle of the given material.
func (p *Part) Against(other *Part, material uint8) (friction, restitution float32) {
	mesh := p.Shape.Mesh
	if mesh == nil || int(material) >= len(mesh.Coatings) {
		return Combine(&p.Material, &other.Material)
	}
	coated, coating := p.Material, &mesh.Coatings[material]
	if coating.HasFriction {
		coated.Friction = float32(coating.Friction)
	}
	if coating.HasRestitution {
		coated.Restitution = float32(coating.Restitution)
	}
	return Combine(&coated, &other.Material)
}

func (r Rule) apply(a, b, usual float32) float32 {
	switch r {
	case Average:
		return (a + b) / 2
	case Least:
		return min(a, b)
	case Product:
		return a * b
	case Greatest:
		return max(a, b)
	}
	return usual
}

// Sees reports whether the layers let two parts meet. Sensors do not see each other.
func (p *Part) Sees(other *Part) bool {
	return p.Layers&other.Mask != 0 && other.Layers&p.Mask != 0 && (!p.Sensor || !other.Sensor)
}

// Bounds returns a box around the part, in body space.
func (p *Part) Bounds() geom.Box {
	frame := p.Pose.Frame()
	return p.Shape.Bounds(&frame)
}

// Changed returns a box, in the part's own space, around where its height field differs from another. That may be geom.Nowhere.
func (p *Part) Changed(from *shape.Mesh) geom.Box {
	box := shape.Difference(from, p.Shape.Mesh)
	if box == geom.Nowhere {
		return box
	}
	return geom.Box{Min: box.Min.Scale(p.Shape.Size.X), Max: box.Max.Scale(p.Shape.Size.X)}
}

// Convex returns the part's shape in the space where its body has the given pose.
func (p *Part) Convex(bodyPose geom.Pose) (c collide.Convex) {
	p.Place(&c, bodyPose.Position, bodyPose.Rotation)
	return c
}

// Place is [Part.Convex] in place.
func (p *Part) Place(c *collide.Convex, position geom.Vec3, rotation geom.Quat) {
	if p.Pose.Position != (geom.Vec3{}) {
		position = position.Add(rotation.Rotate(p.Pose.Position))
	}
	if p.Pose.Rotation.W != 1 || p.Pose.Rotation.Vec() != (geom.Vec3{}) {
		rotation = rotation.Mul(p.Pose.Rotation)
	}
	c.Shape = p.Shape
	c.Frame.Origin = position
	c.Frame.Axes.SetRotation(rotation)
}

// Moments are by mass, in body space.
func (p *Part) Moments() (m shape.Moments) {
	if p.Mass > 0 {
		solid, frame := p.Shape.Moments(), p.Pose.Frame()
		if solid.Amount == 0 {
			solid.Amount = 1 // With no shape it is a point.
		}
		m = solid.Scaled(p.Mass / solid.Amount).Placed(&frame)
		m.Amount = p.Mass // to the last bit
	}
	return m
}
