package fold

import (
	"cmp"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

var (
	allAxes   = kernel.Vec{X: 1, Y: 1, Z: 1}
	crossAxes = kernel.Vec{Y: 1, Z: 1}

	// jointKinds gives what each kind locks, and which of slide, twist and swing it has.
	jointKinds = [...]struct {
		spec kernel.JointSpec
		has  [3]bool
	}{
		components.WeldJoint: {
			spec: kernel.JointSpec{LinearLocks: allAxes, AngularLocks: allAxes}},
		components.BallJoint: {
			spec: kernel.JointSpec{LinearLocks: allAxes, Ball: 1}, has: [3]bool{false, true, true}},
		components.HingeJoint: {
			spec: kernel.JointSpec{LinearLocks: allAxes, AngularLocks: crossAxes, Hinge: 1}, has: [3]bool{false, true, false}},
		components.SliderJoint: {
			spec: kernel.JointSpec{LinearLocks: crossAxes, AngularLocks: allAxes}, has: [3]bool{true, false, false}},
		components.DistanceJoint: {
			spec: kernel.JointSpec{Distance: 1}, has: [3]bool{true, false, false}},
		components.WheelJoint: {
			spec: kernel.JointSpec{LinearLocks: crossAxes, AngularLocks: kernel.Vec{X: 1}, Wheel: 1}, has: [3]bool{true, true, true}},
		components.SixJoint:    {},
		components.GearJoint:   {has: [3]bool{true, false, false}},
		components.PulleyJoint: {has: [3]bool{true, false, false}},
	}
)

// isRound reports whether a joint is a ball whose axis does not matter.
func isRound(j *components.Joint) bool {
	return j.Kind == components.BallJoint && j.Twist == components.Freedom{} && j.Swing == components.Freedom{} && !j.CountTurns
}

func isPin(j *components.Joint) bool { return isRound(j) && j.Drive == components.Drive{} }

func hasLength(j *components.Joint) bool {
	return j.Kind == components.DistanceJoint || j.Kind == components.PulleyJoint
}

// isRope reports whether a joint only ever pulls.
func isRope(j *components.Joint) bool {
	return hasLength(j) && j.Slide.Limit.Set && j.Slide.Limit.Value.Min <= 0 && j.Slide.Spring == components.Spring{}
}

// passesHalfTurn reports whether a joint names an angle that only counting turns can reach.
func passesHalfTurn(j *components.Joint, six *components.Freedoms) bool {
	beyond := func(f components.Freedom) bool {
		limit := f.Limit.Or(components.Range{})
		return max(-limit.Min, limit.Max, math.Abs(f.Spring.Rest), math.Abs(f.Motor.Target.Or(0))) > math.Pi
	}
	return beyond(j.Twist) || beyond(j.Swing) || six != nil && slices.ContainsFunc(six.Turn[:], beyond)
}

// jointSpec returns all of a sound joint but what depends on its ends.
func jointSpec(j *components.Joint, six *components.Freedoms) (kernel.JointSpec, body.JointOptions, body.JointExtras) {
	spec := jointKinds[j.Kind].spec
	spec.Freedoms = [3]kernel.Freedom{freedomSpec(&j.Slide), freedomSpec(&j.Twist), freedomSpec(&j.Swing)}
	if around, swing := &spec.Freedoms[0], &spec.Freedoms[2]; j.Kind == components.BallJoint {
		around.Damping, around.MaxForce = swing.Damping, swing.MaxForce
		swing.Middle = 0
		if swing.Low <= 0 {
			swing.Low = -kernel.Unlimited // The angle is never negative, and a stop at zero would catch a swing through it.
		}
	}
	if slide := &spec.Freedoms[0]; hasLength(j) && slide.Low <= 0 {
		slide.Low = -kernel.Unlimited
	}
	if j.Kind == components.GearJoint && j.Slide == (components.Freedom{}) {
		spec.Freedoms[0] = kernel.Freedom{} // Its limits are both zero.
	}

	extras := body.JointExtras{CountsTurns: j.CountTurns, Winch: isRope(j) && j.Slide.Motor.MaxForce > 0}
	if j.Drive.MaxTorque > 0 {
		extras.Drive = body.Drive{Target: geom.Identity, MaxTorque: j.Drive.MaxTorque, MaxSpeed: cmp.Or(j.Drive.Speed, body.MaxSpin)}
	}
	if j.Kind == components.SixJoint {
		six = cmp.Or(six, &components.Freedoms{})
		for i := range 3 {
			spec.Freedoms[i], extras.Turns[i] = freedomSpec(&six.Slide[i]), freedomSpec(&six.Turn[i])
		}
		extras.Six, extras.FirstTurn = true, uint8(middleRing(six)+2)%3
	}
	return spec, body.JointOptions{Pin: isPin(j), Collide: j.Collide, BreakForce: j.BreakForce, BreakTorque: j.BreakTorque}, extras
}

// middleRing returns the turn that needs to go least far, and among equals that about y.
func middleRing(six *components.Freedoms) int {
	reach := func(axis int) float64 {
		turn := &six.Turn[axis]
		switch {
		case turn.Limit.Set:
			return max(-turn.Limit.Value.Min, turn.Limit.Value.Max)
		case turn.Motor.Speed != 0 || turn.Motor.Target.Set:
			return math.Inf(1)
		}
		return kernel.Unlimited
	}
	return slices.MinFunc([]int{1, 2, 0}, func(i, j int) int { return cmp.Compare(reach(i), reach(j)) })
}

func freedomSpec(f *components.Freedom) kernel.Freedom {
	limit := f.Limit.Or(components.Range{Min: -kernel.Unlimited, Max: kernel.Unlimited})
	spec := kernel.Freedom{
		Low: float32(limit.Min), High: float32(limit.Max), Middle: float32(f.Motor.Target.Or(f.Spring.Rest)),
		Rest: float32(f.Spring.Rest), Stiffness: float32(f.Spring.Stiffness), Damping: float32(f.Spring.Damping),
		Speed: float32(f.Motor.Speed), MaxForce: float32(f.Motor.MaxForce),
	}
	if f.Limit.Set {
		spec.Middle = float32((limit.Min + limit.Max) / 2)
	}
	if f.Motor.Target.Set {
		spec.Speed = 0
		spec.Target = float32(f.Motor.Target.Value)
		spec.Gain = body.ServoGain
		spec.MaxSpeed = float32(cmp.Or(math.Abs(f.Motor.Speed), body.MaxSpeed))
	}
	return spec
}
