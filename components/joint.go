package components

import (
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// JointKind says what a [Joint] leaves free.
type JointKind uint8

// The kinds of joint, and the freedoms that each has.
const (
	WeldJoint     JointKind = iota // none
	BallJoint                      // Twist about Axis, and Swing away from it
	HingeJoint                     // Twist about Axis
	SliderJoint                    // Slide along Axis
	DistanceJoint                  // Slide, which is the distance between the anchors
	WheelJoint                     // Slide along Axis to spring, Twist about it to steer, and Swing about Axle to roll
)

// Joint, on an entity of its own, ties B to A. [Hinge] and the other functions below make one from
// places in the world.
type Joint struct {
	// Each is a body, an entity below one, or zero for the world. A joint on a part goes with that part.
	A, B ecs.Entity
	Kind JointKind
	// InWorld says that the anchors and axes are given in the world. The next tick rewrites them
	// relative to A and B, and clears it.
	InWorld bool
	Collide bool // The two bodies may collide.
	Broken  bool // A tick sets it when the joint breaks; clear it to mend the joint.
	// Dormant lets both ends be on one body, where the joint does nothing. Merge sets it, and it is cleared
	// when they are on different bodies again.
	Dormant bool

	AnchorA, AnchorB mgl64.Vec3 // m, in the space of A and of B
	Axis, Axle       mgl64.Vec3 // directions of any length, in the space of A
	// Rest is B's rotation relative to A at which every angle is zero. If it is unset, the next tick
	// sets it to what it is then.
	Rest Optional[mgl64.Quat]

	BreakForce  float64 // N, as a mean over a tick; zero is unbreakable
	BreakTorque float64 // N·m; zero is unbreakable

	Slide, Twist, Swing Freedom
}

// Freedom governs one way in which a joint can move. Its units are metres and newtons for Slide,
// and radians and newton-metres for the others. The zero value is free.
type Freedom struct {
	Limit  Optional[Range] // Angles lie within ±π.
	Spring Spring
	Motor  Motor
}

// Range is the positions from Min to Max, in m or rad.
type Range struct{ Min, Max float64 }

// Between returns a limit.
func Between(low, high float64) Optional[Range] { return Some(Range{low, high}) }

// Spring pulls toward Rest with Stiffness times the distance, less Damping times the speed.
type Spring struct {
	Rest      float64 // m or rad
	Stiffness float64 // N/m or N·m/rad
	Damping   float64 // N·s/m or N·m·s/rad
}

// Motor drives at Speed with up to MaxForce; at zero speed it is friction. With a Target it drives
// there and holds, no faster than Speed unless that is zero. While it runs the bodies stay awake.
type Motor struct {
	MaxForce float64           // N or N·m; zero is no motor
	Speed    float64           // m/s or rad/s
	Target   Optional[float64] // m or rad
}

func inWorld(kind JointKind, a, b ecs.Entity, at, axis mgl64.Vec3) Joint {
	return Joint{Kind: kind, A: a, B: b, InWorld: true, AnchorA: at, AnchorB: at, Axis: axis}
}

// Weld fixes b to a.
func Weld(a, b ecs.Entity, at mgl64.Vec3) Joint { return inWorld(WeldJoint, a, b, at, mgl64.Vec3{}) }

// Ball holds one point together. For a cone or a twist limit, also set Axis.
func Ball(a, b ecs.Entity, at mgl64.Vec3) Joint { return inWorld(BallJoint, a, b, at, mgl64.Vec3{}) }

// Hinge lets b turn about an axis through a point.
func Hinge(a, b ecs.Entity, at, axis mgl64.Vec3) Joint { return inWorld(HingeJoint, a, b, at, axis) }

// Slider lets b move along an axis through a point.
func Slider(a, b ecs.Entity, at, axis mgl64.Vec3) Joint { return inWorld(SliderJoint, a, b, at, axis) }

// Distance joins a point on a to one on b. It is a rod if the limit's ends are equal, a rope if the
// lower is zero, and a spring if slide has one. A zero slide makes a rod of the present length.
func Distance(a, b ecs.Entity, onA, onB mgl64.Vec3, slide Freedom) Joint {
	return Joint{Kind: DistanceJoint, A: a, B: b, InWorld: true, AnchorA: onA, AnchorB: onB, Slide: slide}
}

// Wheel lets a wheel roll about its axle. Its suspension along up, and its steering, are locked until
// their limits are widened.
func Wheel(chassis, wheel ecs.Entity, hub, up, axle mgl64.Vec3) Joint {
	j := inWorld(WheelJoint, chassis, wheel, hub, up)
	j.Axle = axle
	j.Slide.Limit = Between(0, 0)
	j.Twist.Limit = Between(0, 0)
	return j
}
