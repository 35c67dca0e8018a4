package fold

import (
	"errors"
	"fmt"
	"math"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
)

func checkJoint(j *components.Joint, six *components.Freedoms, fault *check.First) {
	fault.Choice("Joint.Kind", uint8(j.Kind), uint8(components.PulleyJoint))
	if fault.Err != nil {
		return
	}
	fault.Vector("Joint.AnchorA", geom.V(j.AnchorA), body.MaxCoordinate, " m")
	fault.Vector("Joint.AnchorB", geom.V(j.AnchorB), body.MaxCoordinate, " m")
	axis := fault.Vector("Joint.Axis", geom.V(j.Axis), 1e100, "").Unit()
	axle := fault.Vector("Joint.Axle", geom.V(j.Axle), 1e100, "").Unit()
	if axis == (geom.Vec3{}) && j.Kind != components.WeldJoint && j.Kind != components.DistanceJoint && !isRound(j) && !couples(j) {
		fault.Fail("Joint.Axis", errors.New("it is zero, and this joint needs a direction"))
	}
	if (j.Kind == components.WheelJoint || j.Kind == components.SixJoint) && axis.Cross(axle).Len() < 1e-3 {
		fault.Fail("Joint.Axle", errors.New("it is zero or along Axis; this joint needs it across"))
	}
	ReadRotation("Joint.Rest", j.Rest.Value, fault)
	fault.Between("Joint.BreakForce", j.BreakForce, 0, body.MaxLoad, " N")
	fault.Between("Joint.BreakTorque", j.BreakTorque, 0, body.MaxLoad, " N·m")

	longest := j.Slide.Limit.Or(components.Range{}).Max
	if longest < 0 && (j.Kind == components.DistanceJoint || j.Kind == components.PulleyJoint) {
		fault.Fail("Joint.Slide.Limit", fmt.Errorf("its Max is %g, and no length is negative", longest))
	}
	checkDrive(j, fault)
	checkRatio(j, fault)
	if j.CountTurns && !jointKinds[j.Kind].has[1] && j.Kind != components.SixJoint {
		fault.Fail("Joint.CountTurns", errors.New("this kind of joint has no angle"))
	}

	for i, f := range [...]*components.Freedom{&j.Slide, &j.Twist, &j.Swing} {
		field := [...]string{"Joint.Slide", "Joint.Twist", "Joint.Swing"}[i]
		switch {
		case *f == components.Freedom{}:
		case j.Kind == components.SixJoint:
			fault.Fail(field, errors.New("a SixJoint is governed by the Freedoms on its entity"))
		case !jointKinds[j.Kind].has[i]:
			fault.Fail(field, errors.New("this kind of joint does not have that freedom"))
		case f == &j.Swing && j.Kind == components.BallJoint:
			checkFreedomAt(field, f, math.Pi, fault)
		default:
			checkFreedomAt(field, f, body.MaxSize, fault)
		}
	}
	if six != nil && j.Kind == components.SixJoint {
		checkSix(six, fault)
	}
}

func checkDrive(j *components.Joint, fault *check.First) {
	fault.Between("Joint.Drive.MaxTorque", j.Drive.MaxTorque, 0, body.MaxLoad, " N·m")
	fault.Between("Joint.Drive.Speed", j.Drive.Speed, 0, body.MaxSpin, " rad/s")
	ReadRotation("Joint.Drive.Target", j.Drive.Target, fault)
	switch {
	case j.Drive == components.Drive{}:
	case j.Kind != components.BallJoint:
		fault.Fail("Joint.Drive", errors.New("only a ball joint has one; give a freedom a Motor"))
	case j.Drive.MaxTorque == 0:
		fault.Fail("Joint.Drive.MaxTorque", errors.New("it is 0, so the drive can do nothing; give it a torque, or clear it"))
	}
}

func checkRatio(j *components.Joint, fault *check.First) {
	const widest = 1e6
	switch {
	case j.Kind == components.PulleyJoint:
		fault.Between("Joint.Ratio", j.Ratio, 1/widest, widest, "")
	case j.Kind == components.GearJoint && math.Abs(j.Ratio) < 1/widest:
		fault.Fail("Joint.Ratio", fmt.Errorf("it is %g, so the first joint would not move the second", j.Ratio))
	case j.Kind == components.GearJoint:
		fault.Between("Joint.Ratio", j.Ratio, -widest, widest, "")
	case j.Ratio != 0:
		fault.Fail("Joint.Ratio", errors.New("only a gear or a pulley has one"))
	}
}

func checkSix(six *components.Freedoms, fault *check.First) {
	for i := range 3 {
		checkFreedomAt([...]string{"Freedoms.Slide[0]", "Freedoms.Slide[1]", "Freedoms.Slide[2]"}[i], &six.Slide[i], body.MaxSize, fault)
		field := [...]string{"Freedoms.Turn[0]", "Freedoms.Turn[1]", "Freedoms.Turn[2]"}[i]
		turn := &six.Turn[i]
		checkFreedomAt(field, turn, body.MaxSize, fault)

		limit := turn.Limit.Or(components.Range{})
		farthest := max(limit.Min, -limit.Max, math.Abs(turn.Spring.Rest), math.Abs(turn.Motor.Target.Or(0)))
		if i == middleRing(six) && farthest > math.Pi/2 {
			fault.Fail(field, errors.New("it is the gimbal's middle ring, and cannot pass a right angle; give another turn a narrower limit"))
		}
	}
}

func checkFreedomAt(field string, f *components.Freedom, farthest float64, fault *check.First) {
	var own check.First
	checkFreedom(f, -farthest, farthest, &own)
	if own.Err != nil {
		fault.Fail(field+own.Field, own.Err)
	}
}

func checkFreedom(f *components.Freedom, low, high float64, fault *check.First) {
	limit := f.Limit.Or(components.Range{})
	if fault.Between(".Limit", limit.Min, low, high, "") > fault.Between(".Limit", limit.Max, low, high, "") {
		fault.Fail(".Limit", fmt.Errorf("its Min is %g, which is more than Max, %g", limit.Min, limit.Max))
	}
	fault.Between(".Spring.Rest", f.Spring.Rest, low, high, "")
	fault.Between(".Spring.Stiffness", f.Spring.Stiffness, 0, 1e15, "")
	fault.Between(".Spring.Damping", f.Spring.Damping, 0, 1e15, "")
	fault.Between(".Motor.MaxForce", f.Motor.MaxForce, 0, body.MaxLoad, "")
	fault.Between(".Motor.Speed", f.Motor.Speed, -body.MaxSpeed, body.MaxSpeed, "")
	fault.Between(".Motor.Target", f.Motor.Target.Or(0), low, high, "")
	if f.Motor.MaxForce == 0 && f.Motor != (components.Motor{}) {
		fault.Fail(".Motor.MaxForce", errors.New("it is 0, so the motor can do nothing; give it a force, or clear it"))
	}
}
