package components

import (
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// Transform places an entity. A body's is always in world space, and each tick
// writes it. Any other is relative to the entity's parent, and no tick writes it.
type Transform struct {
	Position mgl64.Vec3 // m
	Rotation mgl64.Quat // Zero is no rotation. It need not have unit length.
	Scale    float64    // Zero is 1. It scales the entity's shape and the parts below it.
}

// At returns a transform with only a position.
func At(x, y, z float64) Transform { return Transform{Position: mgl64.Vec3{x, y, z}} }

// Parent puts an entity below another. A part folds into its nearest ancestor that
// is a body, through any plain groups between. A body below a parent stays a body
// of its own: the parent only owns it.
type Parent struct {
	Entity ecs.Entity // Zero is no parent.
}

// Key fixes an entity's place in every order that a result depends on. The engine
// gives a key to each entity that has none. A networked game whose peers may spawn
// the same things in different orders gives its own, such as its network IDs.
type Key struct {
	Value uint64 // Unique, below 2⁶³, and never changed. Zero leaves it to the engine.
}
