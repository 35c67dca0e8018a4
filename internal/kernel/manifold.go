package kernel

// MaxPoints is the most points that a manifold has.
const MaxPoints = 4

// Manifold is a patch of contact between bodies A and B: a plane fixed in A, and
// points fixed in B. Held that way it stays true while the bodies move a little.
type Manifold struct {
	Normal Vec     // in A's space, toward B
	Radius float32 // how far B's surface lies beyond its points
	Points [MaxPoints]Point

	Friction    float32
	Restitution float32
	Rolling     float32 // m: torque per unit of normal force
	Surface     Vec     // in A's space: the velocity of B over A at which nothing slips
	_           [2]float32

	Impulses Impulses
}

// Point is one point of a manifold. Its separation is the height of Local along
// the normal above A's origin, less Offset.
type Point struct {
	Local  Vec // in B's space
	Offset float32
}

// NoPoint fills a manifold's unused places. It is too far away ever to push.
var NoPoint = Point{Offset: -1e12}

// Impulses is what a manifold did to B, in world axes.
type Impulses struct {
	// In the last substep. These start the next tick.
	Normal   [MaxPoints]float32
	Friction Vec
	Twist    float32
	Roll     Vec

	Total float32 // along the normal, over the whole tick
}
