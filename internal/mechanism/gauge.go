package mechanism

import (
	"math"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
)

// A joint's coordinates have fixed slots. The first three are those of its freedoms, and for a joint
// with six freedoms so are the rest. Any other joint has its locks there.
const (
	slideSlot = 0
	twistSlot = 1
	swingSlot = 2
	moreSlot  = 3
	slots     = 8
)

// reading is a joint's geometry at one moment.
type reading struct {
	armA, armB  geom.Vec3
	gap         geom.Vec3 // B's anchor from A's
	coordinates [slots]coordinate
}

// form is what a joint measures.
type form uint8

const (
	pinForm form = iota
	weldForm
	ballForm
	hingeForm
	sliderForm
	distanceForm
	wheelForm
	sixForm
)

// forms has a bit for each slot of each form.
var forms = [...]struct {
	free, locks uint8
	angles      uint8
	wraps       uint8 // the free angles that can go right round
	pinned      bool  // A pin holds the anchors together.
}{
	pinForm:      {pinned: true},
	weldForm:     {locks: 0b00111_000, angles: 0b00111_000, pinned: true},
	ballForm:     {free: 0b111, angles: 0b00111_111, wraps: 0b010, pinned: true},
	hingeForm:    {free: 0b010, locks: 0b00011_000, angles: 0b00011_010, wraps: 0b010, pinned: true},
	sliderForm:   {free: 0b001, locks: 0b11111_000, angles: 0b00111_000},
	distanceForm: {free: 0b001},
	wheelForm:    {free: 0b111, locks: 0b11001_000, angles: 0b00001_110, wraps: 0b110},
	sixForm:      {free: 0b00111_111, angles: 0b00111_000, wraps: 0b00111_000},
}

// shortest is the length, in metres, under which a rod or a rope has no direction to speak of.
const shortest = 1e-4

func formOf(j *body.Joint) form {
	switch {
	case j.Pin, j.Distance > 0 && j.Freedoms[slideSlot].High < shortest:
		return pinForm
	case j.Extras != nil && j.Extras.Six:
		return sixForm
	case j.Ball > 0:
		return ballForm
	case j.Hinge > 0:
		return hingeForm
	case j.Distance > 0:
		return distanceForm
	case j.Wheel > 0:
		return wheelForm
	case j.LinearLocks.X == 0:
		return sliderForm
	}
	return weldForm
}

// gauge measures a joint. It holds the joint as it was when the tick began, in world axes.
type gauge struct {
	form           form
	extras         *body.JointExtras
	armA, armB     geom.Vec3
	apart          geom.Vec3 // B's centre from A's
	frameA, frameB geom.Quat
}

func (g *gauge) begin(j *body.Joint) {
	a, b := j.A.Rotation.Geom(), j.B.Rotation.Geom()
	g.form, g.extras = formOf(j), j.Extras
	g.armA = a.Rotate(j.AnchorA.Geom()).Sub(j.A.Arm.Geom())
	g.armB = b.Rotate(j.AnchorB.Geom()).Sub(j.B.Arm.Geom())
	g.apart = j.B.WorldCenter().Sub(j.A.WorldCenter())
	if g.form != pinForm {
		g.frameA, g.frameB = a.Mul(j.FrameA.Geom()), b.Mul(j.FrameB.Geom())
	}
}

func (g *gauge) driven() bool { return g.extras != nil && g.extras.Drive.MaxTorque > 0 }

// read measures the joint once its bodies have moved. Angles are within ±π.
func (g *gauge) read(a, b *pose, r *reading) {
	r.armA, r.armB = a.turn.Rotate(g.armA), b.turn.Rotate(g.armB)
	r.gap = g.apart.Add(r.armB.Sub(r.armA)).Add(b.shift.Sub(a.shift))
	if g.form == pinForm {
		return
	}
	frameA, frameB := a.turn.Mul(g.frameA), b.turn.Mul(g.frameB)
	var axes geom.Mat3
	axes.SetRotation(frameA)
	rotation := frameA.Inverse().Mul(frameB)
	if rotation.W < 0 { // Take the short way round.
		rotation = geom.Quat{X: -rotation.X, Y: -rotation.Y, Z: -rotation.Z, W: -rotation.W}
	}
	c := &r.coordinates
	switch g.form {
	case weldForm:
		readTurns(c[moreSlot:], &axes, rotation.Vec().Scale(2))
	case ballForm:
		r.readBall(&axes, rotation)
		if g.driven() {
			readTurns(c[moreSlot:], &axes, rotation.Mul(g.extras.Drive.Target.Inverse()).Log())
		}
	case hingeForm:
		swing, _ := swingOf(rotation)
		c[twistSlot].turn(axes.X, 2*geom.Atan2(rotation.X, rotation.W))
		c[moreSlot].turn(axes.Y, 2*swing.Y)
		c[moreSlot+1].turn(axes.Z, 2*swing.Z)
	case sliderForm:
		readTurns(c[moreSlot:], &axes, rotation.Vec().Scale(2))
		r.readSlides(&axes, slideSlot, slots-2)
	case distanceForm:
		direction, length := directionOf(r.gap, axes.X)
		c[slideSlot] = coordinate{linear: direction, position: length}
	case wheelForm:
		readGimbal(&axes, frameB, 0, [3]*coordinate{&c[twistSlot], &c[moreSlot], &c[swingSlot]})
		r.readSlides(&axes, slideSlot, slots-2)
	case sixForm:
		readGimbal(&axes, frameB, int(g.extras.FirstTurn), [3]*coordinate{&c[moreSlot], &c[moreSlot+1], &c[moreSlot+2]})
		r.readSlides(&axes, 0, 1)
	}
}

func (c *coordinate) turn(about geom.Vec3, angle float64) {
	c.linear = geom.Vec3{}
	c.angular = about
	c.position = angle
}

func directionOf(v, fallback geom.Vec3) (direction geom.Vec3, length float64) {
	length = v.Len()
	if length < 1e-7 {
		return fallback, length
	}
	return v.Scale(1 / length), length
}

func readTurns(c []coordinate, axes *geom.Mat3, angles geom.Vec3) {
	c[0].turn(axes.X, angles.X)
	c[1].turn(axes.Y, angles.Y)
	c[2].turn(axes.Z, angles.Z)
}

// readSlides puts the gap along x in one slot, and along y and z in two from another.
func (r *reading) readSlides(axes *geom.Mat3, along, across int) {
	r.armA = r.armA.Add(r.gap) // A is pushed where B's anchor is.
	r.coordinates[along] = coordinate{linear: axes.X, position: r.gap.Dot(axes.X)}
	r.coordinates[across] = coordinate{linear: axes.Y, position: r.gap.Dot(axes.Y)}
	r.coordinates[across+1] = coordinate{linear: axes.Z, position: r.gap.Dot(axes.Z)}
}

// swingOf returns the quaternion that is left of a rotation once its twist about x is taken out.
func swingOf(q geom.Quat) (vector geom.Vec3, scalar float64) {
	scalar = math.Sqrt(float64(q.W*q.W) + float64(q.X*q.X))
	if scalar < 1e-7 {
		return geom.Vec3{Y: q.Y, Z: q.Z}, scalar
	}
	vector = geom.Vec3{Y: float64(q.W*q.Y) - float64(q.X*q.Z), Z: float64(q.W*q.Z) + float64(q.X*q.Y)}
	return vector.Scale(1 / scalar), scalar
}

// readBall puts swinging round the cone in the slot of the slide.
func (r *reading) readBall(axes *geom.Mat3, rotation geom.Quat) {
	const folded = 0.1 // Twist has no meaning where the axes are opposed.
	swing, cosHalf := swingOf(rotation)
	local, sinHalf := directionOf(swing, geom.Vec3{Y: 1})
	about := axes.Y.Scale(local.Y).AddScaled(axes.Z, local.Z)
	cos, sin := float64(2*cosHalf*cosHalf)-1, 2*sinHalf*cosHalf
	axisB := axes.X.Scale(cos).AddScaled(about.Cross(axes.X), sin)

	r.coordinates[slideSlot].turn(axisB.Cross(about), 0)
	r.coordinates[twistSlot].turn(axes.X.Add(axisB).Scale(1/max(1+cos, folded)), 2*geom.Atan2(rotation.X, rotation.W))
	r.coordinates[swingSlot].turn(about, 2*geom.Atan2(sinHalf, cosHalf))
}

// readGimbal finds three turns, one after another, that take A's frame to B's: about an axis of A, then about
// the next, and last about the remaining axis of B. c is indexed by axis.
func readGimbal(a *geom.Mat3, frameB geom.Quat, first int, c [3]*coordinate) {
	const locked = 0.01 // The outer two turns are one where the middle one is a right angle.
	i, j := first, (first+1)%3
	k := (first + 2) % 3
	b := frameB.Mat()
	outer, inner := a.Column(i), b.Column(k)
	sin := outer.Dot(inner)
	middle, cos := directionOf(inner.Cross(outer), a.Column(j))
	scale := 1 / max(cos*cos, locked)
	c[i].turn(outer.AddScaled(inner, -sin).Scale(scale), geom.Atan2(-inner.Dot(a.Column(j)), inner.Dot(a.Column(k))))
	c[j].turn(middle, geom.Atan2(sin, cos))
	c[k].turn(inner.AddScaled(outer, -sin).Scale(scale), geom.Atan2(-outer.Dot(b.Column(j)), outer.Dot(b.Column(i))))
}

// around brings an angle within half a turn of another.
func around(angle, other float64) float64 {
	if math.Abs(angle-other) <= math.Pi {
		return angle
	}
	turns := math.Floor((other-angle)/(2*math.Pi) + 0.5)
	return angle + float64(turns*2*math.Pi)
}

// ropeLength returns the length of a distance joint, and 0 for any other.
func (g *gauge) ropeLength(r *reading) float64 {
	if g.form != distanceForm {
		return 0
	}
	return max(r.coordinates[slideSlot].position, shortest)
}
