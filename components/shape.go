package components

import "github.com/go-gl/mathgl/mgl64"

// ShapeKind says how to read a [Shape].
type ShapeKind uint8

// The kinds of shape.
const (
	BoxShape ShapeKind = iota
	SphereShape
	CapsuleShape
)

// Shape is a part's geometry, centred on the entity's origin. Make one with [Box]
// or another of the functions below, which say what Size holds. The zero value has
// no size and is reported.
type Shape struct {
	Kind ShapeKind
	Size mgl64.Vec3 // m
}

// Box returns a box. Size is its half extents.
func Box(halfX, halfY, halfZ float64) Shape {
	return Shape{Kind: BoxShape, Size: mgl64.Vec3{halfX, halfY, halfZ}}
}

// Sphere returns a sphere. Size[0] is its radius.
func Sphere(radius float64) Shape { return Shape{Kind: SphereShape, Size: mgl64.Vec3{radius}} }

// Capsule returns a capsule along y. Size[0] is its radius, and Size[1] half the
// distance between the centres of its caps.
func Capsule(radius, halfLength float64) Shape {
	return Shape{Kind: CapsuleShape, Size: mgl64.Vec3{radius, halfLength}}
}
