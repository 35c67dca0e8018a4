package body

import (
	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// Kind says what moves a body.
type Kind uint8

// The kinds of body.
const (
	Dynamic   Kind = iota // forces
	Kinematic             // its own velocity
	Static                // nothing
)

// Tag is the owner's name for a body or a part. The simulation only hands it back.
type Tag uint64

// Values of a body's Index that are not places.
const (
	Unlisted = -1
	Joining  = -2 // It has woken since the list was last brought up to date.
)

// Body is one rigid body. It fills 512 bytes, beyond which Go would no longer align it to a cache line, and
// the fields that are read together share lines.
type Body struct {
	Origin geom.Vec3
	Key    uint64 // Orders everything that a result depends on.
	Tag    Tag
	ID     int32 // A small number by which the stages index their own data.
	Index  int32 // Its place among the awake bodies; negative if it is not listed there.
	Options
	Present    bool // It takes part: its data is valid, and if dynamic it has mass.
	Awake      bool
	Veto       SleepVeto // what forbids sleep in this tick
	WokeInStep bool      // It woke during the step. The owner clears this.
	HasTarget  bool      // Its velocity was set for one tick only, to reach a target.

	Removed  bool  // for good
	Level    uint8 // of its island in the last step
	Crowding Crowding

	unsorted bool // Its parts are not in order.

	_ [1]byte // What constraints read then fills two cache lines exactly.
	kernel.Body

	RestTime float32  // s spent nearly still
	Sag      float32  // m: the most that a contact of its has lately given under a lasting load, as at level 0
	Joints   []*Joint // by key

	Fat      bvh.Box // its box in the broad phase
	Previous struct {
		Origin   geom.Vec3
		Rotation kernel.Quat
	} // its pose before the last step that moved it

	Extent kernel.Extent
	Summary

	Medium *Medium
	Mass   float64 // kg
	Compound
}

// SleepVeto is a reason why a body may not sleep.
type SleepVeto uint8

// The reasons.
const (
	NoVeto SleepVeto = iota
	ByForce
	BySystem
	BySurface // It lies on a kinematic body that moves, or on a conveyor.
	ByMotor
)

// Crowding says whether a body lies inside so many others that it cannot have a contact with each.
type Crowding uint8

// The answers.
const (
	Clear   Crowding = iota
	Arrived          // It has been put in its place, and not looked at since.
	Crowded
)

// Options are a body's settings that the kernels do not hold.
type Options struct {
	Kind       Kind
	Locks      Locks
	NeverSleep bool
	Bullet     bool
	Substeps   uint16 // the least that its island takes
}

// Locks has bits 0 to 2 for movement along the world's axes, and 3 to 5 for turning about them.
type Locks uint8

func (l Locks) axes() geom.Vec3 {
	return geom.Vec3{X: float64(l & 1), Y: float64(l >> 1 & 1), Z: float64(l >> 2 & 1)}
}

func (l Locks) free() geom.Vec3 { return (^l).axes() }

// Pose returns the pose of the body's origin.
func (b *Body) Pose() geom.Pose { return geom.Pose{Position: b.Origin, Rotation: b.Rotation.Geom()} }

// UnitPose is [Body.Pose] without the error in length that single precision leaves in the rotation.
func (b *Body) UnitPose() geom.Pose {
	return geom.Pose{Position: b.Origin, Rotation: b.Rotation.Geom().Unit()}
}

// PreviousPose returns the pose before the last step that moved the body.
func (b *Body) PreviousPose() geom.Pose {
	return geom.Pose{Position: b.Previous.Origin, Rotation: b.Previous.Rotation.Geom()}
}

// WorldCenter returns the centre of mass.
func (b *Body) WorldCenter() geom.Vec3 { return b.Origin.Add(b.Arm.Geom()) }

// Inertia returns the inertia tensor in world axes.
func (b *Body) Inertia() geom.Sym3 {
	axes := b.Rotation.Geom().Mat()
	return b.LocalInertia.Geom().Rotated(&axes)
}

// Span returns the centre and half extents of a box around the colliders.
func (b *Body) Span() (center, half geom.Vec3) {
	low, high := b.Extent.Core.Min.Geom(), b.Extent.Core.Max.Geom()
	var axes geom.Mat3
	axes.SetRotation(b.Rotation.Geom())
	size := high.Sub(low).Scale(0.5)
	half = geom.Splat(float64(b.Extent.Round))
	half = half.AddScaled(axes.X.Abs(), size.X).AddScaled(axes.Y.Abs(), size.Y).AddScaled(axes.Z.Abs(), size.Z)
	center = low.Add(size)
	radius := geom.Splat(float64(b.Extent.Radius))
	if center == (geom.Vec3{}) {
		return b.Origin, half.Min(radius)
	}
	// A rock's box is much smaller than the box around its own box, once it has turned.
	center = axes.Apply(center)
	low = center.Sub(half).Max(radius.Neg())
	high = center.Add(half).Min(radius)
	return b.Origin.AddScaled(low.Add(high), 0.5), high.Sub(low).Scale(0.5)
}

// Bounds returns a box around the colliders.
func (b *Body) Bounds() geom.Box { return geom.Around(b.Span()) }

// Place sets the pose.
func (b *Body) Place(origin geom.Vec3, rotation kernel.Quat) {
	b.Orient(rotation)
	b.setOrigin(origin)
}

// Settle forgets the previous pose, so that nothing is drawn between the two.
func (b *Body) Settle() { b.Previous.Origin, b.Previous.Rotation = b.Origin, b.Rotation }

// Travel moves the origin after the kernels have turned the body. shift is how far
// the centre of mass moved, and arm was the body's Arm before.
func (b *Body) Travel(shift, arm kernel.Vec) {
	b.setOrigin(b.Origin.Add(shift.Geom().Add(arm.Geom().Sub(b.Arm.Geom()))))
}

func (b *Body) setOrigin(origin geom.Vec3) {
	b.Origin = origin
	b.High = kernel.ToVec(origin)
	b.Low = kernel.ToVec(origin.Sub(b.High.Geom()))
}

// SetVelocity sets the velocity along the axes that are not locked, and keeps it within the limits.
func (b *Body) SetVelocity(linear, angular geom.Vec3) {
	within := func(v geom.Vec3, limit float64, locks Locks) kernel.Vec {
		if !v.Within(limit) {
			v = v.Unit().Scale(limit)
		}
		return kernel.ToVec(v.Mul(locks.free()))
	}
	b.Linear = within(linear, MaxSpeed, b.Locks)
	b.Angular = within(angular, MaxSpin, b.Locks>>3)
}

// VelocityAt returns the velocity of the material at a point in the world.
func (b *Body) VelocityAt(point geom.Vec3) geom.Vec3 {
	return b.Linear.Geom().Add(b.Angular.Geom().Cross(point.Sub(b.WorldCenter())))
}

// Speed returns no less than the speed of any point of the colliders, along its normal.
func (b *Body) Speed() float64 {
	return b.Linear.Geom().Len() + float64(b.Angular.Geom().Len()*float64(b.Extent.Reach-b.Extent.Round))
}

// Moving reports whether the body has any velocity.
func (b *Body) Moving() bool { return b.Linear != kernel.Vec{} || b.Angular != kernel.Vec{} }

// AddLoad adds a force at the centre of mass, and a torque.
func (b *Body) AddLoad(force, torque geom.Vec3) {
	b.Force = kernel.ToVec(b.Force.Geom().Add(force))
	b.Torque = kernel.ToVec(b.Torque.Geom().Add(torque))
}

// ClearLoads removes what force systems applied in the tick before.
func (b *Body) ClearLoads() {
	b.Force, b.Torque = kernel.Vec{}, kernel.Vec{}
	b.Veto = NoVeto
	if b.Medium != nil {
		b.Medium.clear()
	}
}

// KeepAwake forbids an awake body to fall asleep in this tick, on behalf of a force system.
func (b *Body) KeepAwake() {
	if b.Index >= 0 && b.Veto == NoVeto {
		b.Veto = BySystem
	}
}

// Bear takes the sag of a tick. A greater one is remembered for some ticks, and for as long as the body rests.
func (b *Body) Bear(sag float32) {
	const kept, negligible = 0.9, 1e-7
	if b.RestTime == 0 {
		b.Sag *= kept
	}
	if sag > b.Sag {
		b.Sag = min(sag, MaxSize)
	}
	if b.Sag < negligible {
		b.Sag = 0
	}
}

// Sleeping reports whether b is a dynamic body that is asleep.
func (b *Body) Sleeping() bool { return b.Kind == Dynamic && !b.Awake }

// PoseAt returns where the body was at a time from 0 to 1 in the last step. Its centre moves in a line.
func (b *Body) PoseAt(time float64) geom.Pose {
	if !b.Awake {
		return b.Pose()
	}
	from, center := b.PreviousPose(), b.Center.Geom()
	rotation := from.Rotation.Blend(b.Rotation.Geom(), time)
	worldCenter := from.Apply(center).Lerp(b.WorldCenter(), time)
	return geom.Pose{Position: worldCenter.Sub(rotation.Rotate(center)), Rotation: rotation}
}
