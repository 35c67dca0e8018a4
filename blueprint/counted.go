package blueprint

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/systems/physics"
)

// counted holds the positions of a joint that the poses of its bodies do not tell.
type counted struct {
	Slide        float64    // of a gear: how far its second joint has got ahead
	Twist, Swing float64    // rad, with whole turns
	Turn         mgl64.Vec3 // rad, of a joint with six freedoms
}

// countedOf returns what a joint has counted.
func countedOf(j *components.Joint, state physics.JointState) (c counted) {
	if j.Slide != (components.Freedom{}) {
		c.Slide = state.Slide
	}
	if j.CountTurns {
		c.Twist = ifWound(state.Twist)
		c.Swing = ifWound(state.Swing)
		for i, angle := range state.Turns {
			c.Turn[i] = ifWound(angle)
		}
	}
	return c.keptBy(j.Kind)
}

// ifWound returns zero for an angle that is well within half a turn, since the poses tell that one.
func ifWound(angle float64) float64 {
	const nearlyHalfATurn = 3
	if math.Abs(angle) < nearlyHalfATurn {
		return 0
	}
	return angle
}

// keptBy drops what a kind of joint does not count.
func (c counted) keptBy(kind components.JointKind) counted {
	switch kind {
	case components.GearJoint:
		return counted{Slide: c.Slide}
	case components.HingeJoint, components.BallJoint:
		return counted{Twist: c.Twist}
	case components.WheelJoint:
		return counted{Twist: c.Twist, Swing: c.Swing}
	case components.SixJoint:
		return counted{Turn: c.Turn}
	}
	return counted{}
}

// resume has a new joint go on as the one that counted would have. The engine starts each angle within half a
// turn, and a gear at zero, so limits, rests and targets move back by the difference.
func (c counted) resume(j *components.Joint, six *components.Freedoms) {
	unwind := func(f *components.Freedom, angle float64) {
		whole := angle - math.Remainder(angle, 2*math.Pi)
		mapPositions(f, func(position float64) float64 { return position - whole })
		j.CountTurns = j.CountTurns || angle != 0
	}
	mapPositions(&j.Slide, func(position float64) float64 { return position - c.Slide })
	unwind(&j.Twist, c.Twist)
	unwind(&j.Swing, c.Swing)
	for i, angle := range c.Turn {
		unwind(&six.Turn[i], angle)
	}
}
