package fold

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/check"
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
	}
	freedomFields = [3]string{"Joint.Slide", "Joint.Twist", "Joint.Swing"}
)

func isPin(j *components.Joint) bool {
	return j.Kind == components.BallJoint && j.Twist == components.Freedom{} && j.Swing == components.Freedom{}
}

func checkJoint(j *components.Joint, fault *check.First) {
	fault.Choice("Joint.Kind", uint8(j.Kind), uint8(components.WheelJoint))
	if fault.Err != nil {
		return
	}
	fault.Vector("Joint.AnchorA", geom.V(j.AnchorA), body.MaxCoordinate, " m")
	fault.Vector("Joint.AnchorB", geom.V(j.AnchorB), body.MaxCoordinate, " m")
	axis := fault.Vector("Joint.Axis", geom.V(j.Axis), 1e100, "").Unit()
	axle := fault.Vector("Joint.Axle", geom.V(j.Axle), 1e100, "").Unit()
	if axis == (geom.Vec3{}) && j.Kind != components.WeldJoint && j.Kind != components.DistanceJoint && !isPin(j) {
		fault.Fail("Joint.Axis", errors.New("it is zero, and this joint needs a direction"))
	}
	if j.Kind == components.WheelJoint && axis.Cross(axle).Len() < 1e-3 {
		fault.Fail("Joint.Axle", errors.New("it is zero or along Axis; a wheel needs it across"))
	}
	ReadRotation("Joint.Rest", j.Rest.Value, fault)
	fault.Between("Joint.BreakForce", j.BreakForce, 0, body.MaxLoad, " N")
	fault.Between("Joint.BreakTorque", j.BreakTorque, 0, body.MaxLoad, " N·m")

	for i, f := range [...]*components.Freedom{&j.Slide, &j.Twist, &j.Swing} {
		if *f == (components.Freedom{}) {
			continue
		}
		low, high := -math.Pi, math.Pi
		if i == 0 {
			low, high = -body.MaxSize, body.MaxSize
		}
		var own check.First
		checkFreedom(f, low, high, &own)
		if !jointKinds[j.Kind].has[i] {
			fault.Fail(freedomFields[i], errors.New("this kind of joint does not have that freedom"))
		} else if own.Err != nil {
			fault.Fail(freedomFields[i]+own.Field, own.Err)
		}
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

// jointSpec returns all of a sound joint but its ends.
func jointSpec(j *components.Joint) (kernel.JointSpec, body.JointOptions) {
	spec := jointKinds[j.Kind].spec
	spec.Freedoms = [3]kernel.Freedom{freedomSpec(&j.Slide), freedomSpec(&j.Twist), freedomSpec(&j.Swing)}
	if around, swing := &spec.Freedoms[0], &spec.Freedoms[2]; j.Kind == components.BallJoint {
		around.Damping, around.MaxForce = swing.Damping, swing.MaxForce
		swing.Middle = 0
		if swing.Low <= 0 {
			swing.Low = -unlimited // The angle is never negative, and a stop at zero would catch a swing through it.
		}
	}
	if slide := &spec.Freedoms[0]; j.Kind == components.DistanceJoint && slide.Low <= 0 {
		slide.Low = -unlimited
	}
	return spec, body.JointOptions{Pin: isPin(j), Collide: j.Collide, BreakForce: j.BreakForce, BreakTorque: j.BreakTorque}
}

const unlimited = 1e9

func freedomSpec(f *components.Freedom) kernel.Freedom {
	const servo = 20 // 1/s: how quickly a motor closes the last of the way to its target
	limit := f.Limit.Or(components.Range{Min: -unlimited, Max: unlimited})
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
		spec.Gain = servo
		spec.MaxSpeed = float32(cmp.Or(math.Abs(f.Motor.Speed), body.MaxSpeed))
	}
	return spec
}
