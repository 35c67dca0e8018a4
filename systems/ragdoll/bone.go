package ragdoll

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/go-gl/mathgl/mgl64"
)

// Bone is a capsule, and the joint that holds it to its parent. Its places and directions are those of the
// skeleton at rest, in which y is up. Every angle is zero at rest.
type Bone struct {
	Name   string // unique, and of up to 48 bytes
	Parent string // the name of another bone; empty for the root, which has no joint

	From, To mgl64.Vec3 // m: the centres of the capsule's caps. The joint is at From.
	Radius   float64    // m
	Mass     float64    // kg
	// Density, in kg/m³, says how much water it displaces, whatever its Radius. Zero is 975, which just floats.
	Density float64

	// Hinge is the one axis about which it turns. Zero makes the joint a ball.
	Hinge mgl64.Vec3
	// Twist, in rad, limits the angle of a hinge, or the turn of a ball about the bone. Unset is no limit.
	Twist components.Optional[components.Range]
	// Swing, in rad, is how far a ball lets the bone point from Cone. Unset is no limit.
	Swing components.Optional[float64]
	Cone  mgl64.Vec3 // a direction; zero is that of the bone

	Friction float64 // N·m that resist turning; with zero it may swing for minutes
	Strength float64 // N·m: the most that [Ragdoll.Drive] gives it at a strength of 1; zero stays limp
	// Crouch is its rotation relative to its parent in the deepest crouch, within its limits. Zero is none.
	Crouch mgl64.Quat
}

const (
	defaultDensity = 975   // kg/m³
	minSize        = 0.001 // m
	maxSize        = 1e4   // m
	maxTorque      = 1e12  // N·m
	maxStrength    = body.MaxLoad / maxTorque
	angleTolerance = 1e-6 // rad
)

func (b *Bone) isHinge() bool { return b.Hinge != mgl64.Vec3{} }

// span returns the vector from one end to the other.
func (b *Bone) span() geom.Vec3 { return geom.V(b.To).Sub(geom.V(b.From)) }

func (b *Bone) coneAxis() geom.Vec3 { return cmp.Or(geom.V(b.Cone), b.span()).Unit() }

// lean returns the rotation that points the bone along the axis of its cone.
func (b *Bone) lean() geom.Quat { return geom.Between(b.span().Unit(), b.coneAxis()) }

// scale makes it some times as long and as heavy. Its torques keep their ratio to those of gravity.
func (b *Bone) scale(length, mass float64) {
	b.From = geom.V(b.From).Scale(length).Array()
	b.To = geom.V(b.To).Scale(length).Array()
	b.Radius *= length
	b.Mass *= mass
	b.Friction *= length * mass
	b.Strength *= length * mass
}

// buoyantRadius returns the radius at which the capsule has the volume that the bone's mass and density give.
func (b *Bone) buoyantRadius() float64 {
	// Newton's method on π·r²·(length + 4r/3) = volume. It starts above the root, where the cubic is convex.
	length := b.span().Len()
	want := b.Mass / cmp.Or(b.Density, defaultDensity) / math.Pi
	r := min(math.Sqrt(want/length), geom.Cbrt(want))
	for range 8 {
		excess := float64(r*r*(length+float64(r*4/3))) - want
		r -= excess / (r * (float64(2*length) + float64(4*r)))
	}
	return r
}

// check returns the first thing that is wrong with the bone alone.
func (b *Bone) check() error {
	var fault check.First
	if b.Name == "" || components.NameOf(b.Name).String() != b.Name {
		fault.Fail("Name", fmt.Errorf("it must have from 1 to %d bytes", len(components.Name{})))
	}
	fault.Vector("From", geom.V(b.From), maxSize, " m")
	fault.Vector("To", geom.V(b.To), maxSize, " m")
	if b.span().Len() < minSize {
		fault.Fail("To", fmt.Errorf("the bone has no length; its ends must be at least %g m apart", minSize))
	}
	fault.Between("Radius", b.Radius, minSize/2, maxSize, " m")
	fault.Between("Mass", b.Mass, body.MinMass, body.MaxMass, " kg")
	fault.Between("Density", cmp.Or(b.Density, defaultDensity), 1, 1e9, " kg/m³")
	if fault.Err == nil {
		fault.Between("Mass and Density: the radius that displaces their water", b.buoyantRadius(), minSize/2, maxSize, " m")
	}
	if b.Parent == "" {
		b.checkNoJoint(&fault)
	} else {
		b.checkJoint(&fault)
	}
	if fault.Err != nil {
		return fmt.Errorf("%s: %w", fault.Field, fault.Err)
	}
	return nil
}

func (b *Bone) checkNoJoint(fault *check.First) {
	bare := Bone{Name: b.Name, From: b.From, To: b.To, Radius: b.Radius, Mass: b.Mass, Density: b.Density}
	if *b != bare {
		fault.Fail("Parent", errors.New("it is empty, so the bone has no joint; give it a parent, or clear the joint's settings"))
	}
}

func (b *Bone) checkJoint(fault *check.First) {
	checkDirection("Hinge", b.Hinge, fault)
	checkDirection("Cone", b.Cone, fault)
	twist := b.Twist.Or(components.Range{})
	fault.Between("Twist.Min", twist.Min, -math.Pi, 0, " rad")
	fault.Between("Twist.Max", twist.Max, 0, math.Pi, " rad")
	swing := fault.Between("Swing", b.Swing.Or(math.Pi), 0, math.Pi, " rad")
	fault.Between("Friction", b.Friction, 0, maxTorque, " N·m")
	fault.Between("Strength", b.Strength, 0, maxTorque, " N·m")
	if !isFinite(b.Crouch) {
		fault.Fail("Crouch", fmt.Errorf("it is %v; it must be finite", b.Crouch))
	}
	if b.isHinge() && (b.Swing.Set || b.Cone != mgl64.Vec3{}) {
		fault.Fail("Hinge", errors.New("a hinge has no Swing or Cone; limit it with Twist"))
	}
	if fault.Err != nil {
		return
	}
	if lean := b.lean().Log().Len(); lean > swing+angleTolerance {
		fault.Fail("Cone", fmt.Errorf("at rest the bone points %.3g rad from it; Swing must be at least that", lean))
	}
	if !b.allows(readRotation(b.Crouch)) {
		fault.Fail("Crouch", errors.New("the joint cannot turn that way or that far"))
	}
}

func checkDirection(field string, direction mgl64.Vec3, fault *check.First) {
	v := fault.Vector(field, geom.V(direction), 1e100, "")
	if v != (geom.Vec3{}) && v.Unit() == (geom.Vec3{}) {
		fault.Fail(field, errors.New("it is too short to have a direction"))
	}
}

// allows reports whether the joint's limits let the bone take a rotation relative to its parent.
func (b *Bone) allows(rotation geom.Quat) bool {
	axis, widest := geom.V(b.Hinge).Unit(), 0.0
	if !b.isHinge() {
		axis, widest = b.coneAxis(), b.Swing.Or(math.Pi)
		rotation = rotation.Mul(b.lean().Inverse())
	}
	swing := geom.Between(axis, rotation.Rotate(axis)).Log().Len()
	twist := twistAbout(axis, rotation)
	limit := b.Twist.Or(components.Range{Min: -math.Pi, Max: math.Pi})
	return max(swing-widest, limit.Min-twist, twist-limit.Max) <= angleTolerance
}

// joint returns the bone's limp joint without its ends and anchors. Bodies have the skeleton's axes at rest.
func (b *Bone) joint() components.Joint {
	j := components.Joint{Kind: components.HingeJoint, Axis: b.Hinge, Rest: components.Some(quatOf(geom.Identity))}
	j.Twist.Limit = b.Twist
	if !b.isHinge() {
		j.Kind = components.BallJoint
		j.Axis = b.coneAxis().Array()
		j.Rest.Value = quatOf(b.lean())
	}
	if b.Swing.Set {
		j.Swing.Limit = components.Between(0, b.Swing.Value)
	}
	relax(&j, b.Friction)
	return j
}
