package kernel

// ShapeRows is the scratch space for finding the contact of a batch of pairs of convex shapes. Its space has
// the axes of shape A and the origin of shape B.
type ShapeRows struct {
	A, B CoreRows
	Terms

	origin vecLanes // of A
	axes   matLanes // of B
	scale  lanes    // m: the size by which rounding goes

	// How B is about to move.
	shift  vecLanes
	swing  lanes
	travel lanes

	normal     vecLanes // from A toward B
	Separation Measures // of the surfaces along it
	witness    vecLanes // the point of B's core at which that is taken
	witnessed  lanes    // 1 if there is one
	searching  lanes    // 1 until the axis is good enough
	search     searchRows

	candidates [4][4]spotRows
	chosen     [MaxPoints]spotRows
	Gap        Measures // the least separation among them
}

// Terms is what the caller asks of each pair. A flag is 1 or 0.
type Terms struct {
	Margin  Measures // m: the gap within which the shapes get a contact
	Slow    Measures // m a tick: up to this, B's path does not matter
	Fast    Measures // m a tick: beyond this, all of its path does
	Shallow Measures // m: the deepest overlap of the cores for which an axis can be trusted
	Box     Measures // flags an A that is a box

	Slop   Measures // m
	Keeps  Measures // flags a B whose old points may be kept
	Static Measures // flags an A that never moves
}

// Flag returns a truth as the kernels take it.
func Flag(set bool) float32 {
	if set {
		return 1
	}
	return 0
}

// Normal returns the axis of a lane.
func (r *ShapeRows) Normal(i int) Vec { return r.normal.at(lane(i)) }

// Hint gives a lane the axis to begin with, or zero if there is none.
func (r *ShapeRows) Hint(i int, axis Vec) { r.normal.set(lane(i), axis) }

func (r *ShapeRows) radii(i lane) float32 { return r.A.radius[i] + r.B.radius[i] }

// aim makes a normal the axis, and readies the searches for the vertices that face each other along it.
func (r *ShapeRows) aim(normal Vec, i lane) {
	r.normal.set(i, normal)
	r.A.aim(normal, i)
	r.B.aim(r.axes.at(i).unapply(normal).neg(), i)
}

// placeShapes begins with bodies that are each one shape at its origin, and renews their memos.
//
//kernel:export PlaceShapes
func placeShapes(c *Pairs, r *ShapeRows, step *Step, i lane) {
	a, b := c.BodyA[i], c.BodyB[i]
	memo, extent := c.Memo[i], c.ExtentB[i]
	position, rotation := c.seen(i)
	memo.Position, memo.Rotation = position, rotation
	r.axes.set(i, rotation.mat())

	shift, swing := c.path(step.Tick, i)
	r.shift.set(i, a.Rotation.inverse().rotate(shift))
	r.swing[i] = swing
	r.travel[i] = shift.length() + swing

	r.origin.set(i, position.neg())
	radiusA := c.ExtentA[i].Radius
	if r.Box[i] > 0 {
		r.crop(position, float32(2*extent.Radius)+r.travel[i]+r.Margin[i], i)
		radiusA = r.A.size.at(i).length()
	}
	r.scale[i] = extent.Radius + float32(radiusA*0.125)

	guess := r.normal.at(i)
	if guess.dot(guess) < 0.5 {
		guess = position.add(rotation.rotate(b.Center)).sub(a.Center)
	}
	guess, _ = guess.direction(Vec{Y: 1})
	r.beginSearch(guess, i)
}

// crop cuts a box down to what lies within some reach of its nearest point to B. A floor is too large for single precision.
func (r *ShapeRows) crop(position Vec, reach float32, i lane) {
	size := r.A.size.at(i)
	low, high := size.neg().sub(position), size.sub(position)
	nearest := Vec{}.greatest(low).least(high)
	low = low.greatest(nearest.sub(Vec{reach, reach, reach}))
	high = high.least(nearest.add(Vec{reach, reach, reach}))
	r.origin.set(i, low.add(high).scale(0.5))
	r.A.size.set(i, high.sub(low).scale(0.5))
}

// clear reports whether the axis shows that the shapes are out of reach, and will stay apart for a tick.
func (r *ShapeRows) clear(i lane) bool {
	closing := r.swing[i] - r.shift.at(i).dot(r.normal.at(i))
	return r.Separation[i] > r.Margin[i] && (r.travel[i] <= r.Fast[i] || closing <= r.Separation[i])
}

// doubtAxes reports whether a pair needs more care than the kernels can give: if the search for its axis has failed,
// or if B may cross a gap in this tick and yet miss.
//
//kernel:export DoubtAxes
func doubtAxes(r *ShapeRows, i lane) bool {
	gap, shift := r.Separation[i], r.shift.at(i)
	found := r.searching[i] == 0 && gap+r.radii(i) >= -r.Shallow[i]

	// What comes straight at a gap cannot miss, and a round surface falls away only as the square of a sideways step.
	closing := -shift.dot(r.normal.at(i))
	sidewaysSq := shift.dot(shift) - float32(closing*closing)
	glancing := sidewaysSq > greater(gap*gap/16, 2*Arrival*r.radii(i))
	mayMiss := r.travel[i] > r.Slow[i] && gap > 0 && LookAhead*closing > gap && glancing
	return !found || !r.clear(i) && (gap > r.Margin[i] || mayMiss)
}
