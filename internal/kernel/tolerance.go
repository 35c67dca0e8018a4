package kernel

// The lengths, in metres, to which both the kernels and the scalar narrow phase work.
const (
	// Slop is the gap within which two surfaces count as touching.
	Slop = 0.005
	// Speculative is the gap within which they get a contact.
	Speculative = 4 * Slop
	// Flush is how far out of line the faces of two parts may be and still form one surface.
	Flush = 0.4 * Slop
	// Arrival is the gap at which a path counts as meeting something.
	Arrival = Slop / 10
	// AxisBias is how much better a later axis of two boxes must be to replace an earlier one. Faces
	// give steadier contacts than edges, and rounding must not flip between equals.
	AxisBias = Slop / 25
	// Missed is how much deeper than all the clipped points a witness must be to join them.
	Missed = Slop / 10
	// HalfWeight is how much farther from touching than the nearest a point is when it counts half. Whatever its
	// size, a body can fall so far in a tick.
	HalfWeight = 0.4 * Slop
)

const (
	// FastestTurn is the most, in radians a tick, that the solver can follow.
	FastestTurn = 0.6
	// LookAhead is in ticks. The solver also brakes for what it would reach just after one.
	LookAhead = 1.5
	// Alike is the least cosine between the normals of an old manifold and of a new one that takes its impulses.
	Alike = 0.9
)
