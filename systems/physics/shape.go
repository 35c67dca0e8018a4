package physics

import (
	"fmt"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

// readShape checks a shape and applies a scale to it.
func (e *Engine) readShape(s *components.Shape, scale float64, fault *check.First) shape.Shape {
	size := geom.V(s.Size).Scale(scale)
	length := func(name string, value, least float64) float64 {
		if !(value >= least && value <= body.MaxSize) {
			fault.Fail("Shape.Size", fmt.Errorf("%s is %g after scaling; it must be from %g to %g m", name, value, least, float64(body.MaxSize)))
		}
		return value
	}
	switch s.Kind {
	case components.BoxShape:
		length("box half extent x", size.X, body.MinSize)
		length("box half extent y", size.Y, body.MinSize)
		length("box half extent z", size.Z, body.MinSize)
		return shape.NewBox(size)
	case components.SphereShape:
		return shape.Shape{Kind: shape.Sphere, Size: geom.Vec3{X: length("sphere radius", size.X, body.MinSize)}}
	case components.CapsuleShape:
		size = geom.Vec3{X: length("capsule radius", size.X, body.MinSize), Y: length("capsule half length", size.Y, 0)}
		if size.Y == 0 {
			return shape.Shape{Kind: shape.Sphere, Size: size}
		}
		return shape.Shape{Kind: shape.Capsule, Size: size}
	}
	fault.Choice("Shape.Kind", uint8(s.Kind), uint8(components.CapsuleShape))
	return shape.Shape{}
}

// describeShape is the inverse of readShape.
func (e *Engine) describeShape(s *shape.Shape) (components.Shape, bool) {
	described := components.Shape{Size: s.Size.Array()}
	switch s.Kind {
	case shape.Sphere:
		described.Kind = components.SphereShape
	case shape.Capsule:
		described.Kind = components.CapsuleShape
	}
	return described, s.Kind != shape.None
}
