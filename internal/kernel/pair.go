package kernel

import "github.com/clinker-physics/clinker/internal/geom"

// Extent describes how much space a body takes, in its own space.
type Extent struct {
	Core      Box // The colliders lie within Round of this box.
	Round     float32
	Radius    float32 // from the origin to the farthest point
	Reach     float32 // from the centre of mass to the farthest point
	Thickness float32 // about half the least width of the body as a whole
	Thinnest  float32 // the same, of its thinnest collider
	Corner    float32 // from the origin to the farthest corner of Core
}

// Scale returns the share of the usual tolerances that suits the body's size.
func (e *Extent) Scale() float64 {
	const usual, least = 0.1, 0.1 // a reach in metres, and a share
	return geom.Clamp(float64(e.Reach)/usual, least, 1)
}

// lever returns how far a turn of one radian moves the surface along its normal, at most.
func (e *Extent) lever() float32 { return e.Reach - e.Round }

// Memo is what a pair of bodies remembers of the last time its contacts were found.
type Memo struct {
	Position Vec // of B in A's space
	Rotation Quat
	Leeway   float32 // how far a point of B's core may drift
}

// Pairs is a batch of pairs of bodies that are near each other.
type Pairs struct {
	BodyA, BodyB     [Width]*Body
	ExtentA, ExtentB [Width]*Extent
	Memo             [Width]*Memo
}

// Set puts a pair into a lane.
func (c *Pairs) Set(i int, a, b *Body, extentA, extentB *Extent, memo *Memo) {
	c.BodyA[i], c.BodyB[i] = a, b
	c.ExtentA[i], c.ExtentB[i] = extentA, extentB
	c.Memo[i] = memo
}

// Pad makes the lanes from count on repeat the one before.
func (c *Pairs) Pad(count int) {
	for i := count; i < Width; i++ {
		c.BodyA[i], c.BodyB[i] = c.BodyA[i-1], c.BodyB[i-1]
		c.ExtentA[i], c.ExtentB[i] = c.ExtentA[i-1], c.ExtentB[i-1]
		c.Memo[i] = c.Memo[i-1]
	}
}

// seen returns the pose of B in A's space.
func (c *Pairs) seen(i lane) (Vec, Quat) {
	a, b := c.BodyA[i], c.BodyB[i]
	back := Quat{a.Rotation.V.neg(), a.Rotation.W}
	return back.rotate(a.offsetTo(b)), back.mul(b.Rotation)
}

// turnOf returns the rotation vector of a body's next tick, if that moves its surface and is not too fast.
func turnOf(b *Body, e *Extent, tick float32) Vec {
	turn := b.Angular.scale(tick)
	if e.Reach == e.Round || turn.dot(turn) > FastestTurn*FastestTurn {
		turn = Vec{}
	}
	return turn
}

// path returns how B's centre will move against A in a tick, in world axes, and how far its surface may stray from that.
func (c *Pairs) path(tick float32, i lane) (shift Vec, swing float32) {
	a, b := c.BodyA[i], c.BodyB[i]
	turnA := turnOf(a, c.ExtentA[i], tick)
	apart := a.offsetTo(b).add(b.Arm.sub(a.Arm))
	shift = b.Linear.sub(a.Linear).scale(tick).sub(turnA.cross(apart))
	turn := turnOf(b, c.ExtentB[i], tick).sub(turnA)
	return shift, float32(turn.length() * c.ExtentB[i].lever())
}

// Drifts is how the pairs of a batch have moved since their memos were made, and are about to.
type Drifts struct {
	Slack  Measures // m: how much farther B may move against A before the leeway is used up
	Travel Measures // m: the most that any point of B will move against A in a tick
}

// measureDrift goes by the corners of B's core. A log that rolls a little has hardly moved, however long it is.
//
//kernel:export MeasureDrift
func measureDrift(c *Pairs, d *Drifts, step *Step, i lane) {
	memo, core := c.Memo[i], c.ExtentB[i].Core
	position, rotation := c.seen(i)
	now, then := rotation.inverse().mat(), memo.Rotation.inverse().mat() // Their rows are B's axes.
	change := mat{now.x.sub(then.x), now.y.sub(then.y), now.z.sub(then.z)}
	half := core.Max.sub(core.Min).scale(0.5)
	middle := position.sub(memo.Position).add(change.unapply(core.Min.add(half)))
	x, y, z := change.x.scale(half.X), change.y.scale(half.Y), change.z.scale(half.Z)
	corners := [4]Vec{x.add(y).add(z), x.add(y).sub(z), x.sub(y).add(z), x.sub(y).sub(z)}
	var farthest float32
	for k := range 4 {
		farthest = greater(farthest, corners[k].dot(corners[k])+float32(2*abs(corners[k].dot(middle)))) // with the one opposite
	}
	d.Slack[i] = memo.Leeway - sqrt(middle.dot(middle)+farthest)
	shift, swing := c.path(step.Tick, i)
	d.Travel[i] = shift.length() + swing
}
