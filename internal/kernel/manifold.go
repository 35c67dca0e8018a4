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
	Delay       float32 // s from the start of the tick until the bodies are expected to meet
	Slop        float32 // m: the gap that counts as touching, at the size of these bodies

	// If Base is not zero, A never moves, and heights are measured from this point in the world, which is near B.
	// The origin of a large A is too far off for single precision.
	Base     Vec
	Count    int16 // of the points that are used; the kernels go by [NoPoint]
	Material uint8 // of the triangles, if A is a mesh

	Impulses Impulses
}

// Point is one point of a manifold. Its separation is the height of Local along
// the normal above A's origin or the manifold's Base, less Offset.
type Point struct {
	Local  Vec // in B's space
	Offset float32
}

// NoPoint fills a manifold's unused places. It is too far away ever to push.
var NoPoint = Point{Offset: noOffset}

const noOffset = -1e12

// Impulses is what a manifold did to B, in world axes.
type Impulses struct {
	// In the last substep. These start the next tick.
	Normal   [MaxPoints]float32
	Friction Vec
	Twist    float32
	Roll     Vec

	Total float32 // along the normal, over the whole tick
}

// Rescale restates the impulses for a substep k times as long.
func (m *Impulses) Rescale(k float32) {
	for j := range m.Normal {
		m.Normal[j] *= k
	}
	m.Friction = m.Friction.scale(k)
	m.Twist *= k
	m.Roll = m.Roll.scale(k)
}
