package fold

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/internal/sim"
	"github.com/clinker-physics/clinker/systems/internal/assets"
	"github.com/clinker-physics/clinker/systems/internal/store"
)

// reader checks components and turns them into the simulation's terms.
type reader struct {
	store  *store.Store
	assets *assets.Table
}

// Limits on components.
const (
	MinScale, MaxScale = 1e-6, 1e6
	MaxInertia         = 1e25 // kg·m²
	maxDensity         = 1e9  // kg/m³
)

// QuatOf returns a rotation as a game has them.
func QuatOf(q geom.Quat) mgl64.Quat { return mgl64.Quat{W: q.W, V: q.Vec().Array()} }

// TransformOf returns a pose and a scale as a component.
func TransformOf(pose geom.Pose, scale float64) components.Transform {
	return components.Transform{Position: pose.Position.Array(), Rotation: QuatOf(pose.Rotation), Scale: scale}
}

// ReadRotation checks a rotation, and gives it unit length.
func ReadRotation(field string, rotation mgl64.Quat, fault *check.First) geom.Quat {
	q := geom.Q(rotation.W, rotation.V)
	if !(q.Dot(q) <= math.MaxFloat64) {
		fault.Fail(field, fmt.Errorf("it is %v; it must be finite", rotation))
	}
	return q.Unit()
}

func readPose(t *components.Transform, fault *check.First) geom.Pose {
	return geom.Pose{
		Position: fault.Vector("Transform.Position", geom.V(t.Position), body.MaxCoordinate, " m"),
		Rotation: ReadRotation("Transform.Rotation", t.Rotation, fault),
	}
}

func readScale(t *components.Transform, fault *check.First) float64 {
	return fault.Between("Transform.Scale", cmp.Or(t.Scale, 1), MinScale, MaxScale, "")
}

func (r reader) traits(entity ecs.Entity, fault *check.First) sim.Traits {
	b := r.store.Body.Of(entity)
	fault.Choice("Body.Kind", uint8(b.Kind), uint8(components.Static))
	fault.Choice("Body.Locks", uint8(b.Locks), uint8(2*components.LockTurnZ-1))
	traits := sim.Traits{
		Options:        body.Options{Kind: body.Kind(b.Kind), Locks: body.Locks(b.Locks), NeverSleep: b.NeverSleep, Bullet: b.Bullet},
		GravityScale:   float32(fault.Between("Body.GravityScale", b.GravityScale.Or(1), -1e3, 1e3, "")),
		LinearDamping:  float32(fault.Between("Body.LinearDamping", b.LinearDamping, 0, 1e6, " 1/s")),
		AngularDamping: float32(fault.Between("Body.AngularDamping", b.AngularDamping, 0, 1e6, " 1/s")),
	}
	traits.Substeps = uint16(fault.Between("Body.Substeps", float64(b.Substeps), 0, 256, ""))
	if b.Kind != components.Dynamic {
		traits.LinearDamping, traits.AngularDamping = 0, 0
	}
	if o := r.store.Override.Of(entity); o != nil {
		traits.Override = readOverride(o, fault)
	}
	return traits
}

func readOverride(o *components.MassOverride, fault *check.First) body.Override {
	m := &o.Inertia
	inertia := geom.Sym3{Diagonal: geom.Vec3{X: m[0], Y: m[4], Z: m[8]}, Off: geom.Vec3{X: m[5], Y: m[2], Z: m[1]}}
	_, definite := inertia.Inverse()
	symmetric := inertia.Off.Sub(geom.Vec3{X: m[7], Y: m[6], Z: m[3]}).Within(1e-6 * inertia.Trace())
	if *m != (mgl64.Mat3{}) && (!definite || !symmetric || !inertia.Diagonal.Within(MaxInertia)) {
		fault.Fail("MassOverride.Inertia", fmt.Errorf("it is %v; it must be finite, symmetric and positive definite", [9]float64(*m)))
	}
	return body.Override{
		Mass:      fault.Between("MassOverride.Kilograms", o.Kilograms, 0, body.MaxMass, " kg"),
		Center:    fault.Vector("MassOverride.Center", geom.V(o.Center.Or(mgl64.Vec3{})), body.MaxSize, " m"),
		HasCenter: o.Center.Set,
		Inertia:   inertia,
	}
}

func (r reader) part(entity ecs.Entity, place *Placement, fault *check.First) body.Spec {
	spec := body.Spec{Pose: place.Pose, Displaces: r.store.Buoyant.Has(entity)}
	limit := float64(body.MaxCoordinate)
	if place.Owner != nil {
		limit = body.MaxSize
	}
	fault.Vector("Transform.Position", place.Pose.Position, limit, " m of its body or the origin")

	collider, mass := r.store.Collider.Of(entity), r.store.Mass.Of(entity)
	needsVolume := spec.Displaces || mass != nil && mass.Kilograms == 0
	if s := r.store.Shape.Of(entity); s != nil {
		spec.Shape = r.assets.Read(s, place.Scale, fault)
		if !spec.Shape.IsConvex() {
			r.checkSurface(&spec.Shape, place.Owner, collider != nil, needsVolume, fault)
		}
	} else if collider != nil || needsVolume {
		fault.Fail("Shape", errors.New("the entity has none, and a Collider, a Buoyant or a Mass by density needs one"))
	}
	if mass != nil && fault.Err == nil {
		density := fault.Between("Mass.Density", cmp.Or(mass.Density, 1000), 0, maxDensity, " kg/m³")
		kilograms := fault.Between("Mass.Kilograms", mass.Kilograms, 0, body.MaxMass, " kg")
		spec.Mass = cmp.Or(kilograms, density*spec.Shape.Moments().Amount)
	}
	if collider != nil {
		readCollider(collider, &spec, fault)
	}
	return spec
}

var (
	errDynamicSurface = errors.New("a plane, or a mesh or height field that collides, cannot be on a dynamic body; " +
		"use hulls, as package model does, or make the body static or kinematic")
	errNoVolume = errors.New("a plane, a height field or a mesh that is not closed has no volume, " +
		"so it can neither weigh by density nor be Buoyant; package model finds the solid in any mesh")
	errInsideOut = errors.New("the mesh is inside out, so it can neither weigh by density nor be Buoyant; " +
		"reverse the corners of each triangle")
)

// MayBeDynamic reports whether a part can be on a dynamic body. A mesh there floats, weighs or is only drawn.
func MayBeDynamic(s *shape.Shape, collides bool) bool {
	return s.IsConvex() || s.Kind == shape.Surface && !collides
}

func (r reader) checkSurface(s *shape.Shape, owner *body.Body, collides, needsVolume bool, fault *check.First) {
	dynamic := owner != nil && r.store.Body.Of(store.EntityOf(owner.Tag)).Kind == components.Dynamic
	switch {
	case dynamic && !MayBeDynamic(s, collides):
		fault.Fail("Shape.Kind", errDynamicSurface)
	case !needsVolume || s.HasVolume():
	case s.Kind == shape.Surface && s.Mesh.Closure() == shape.InsideOut:
		fault.Fail("Shape.Kind", errInsideOut)
	default:
		fault.Fail("Shape.Kind", errNoVolume)
	}
}

func readCollider(c *components.Collider, spec *body.Spec, fault *check.First) {
	fault.Choice("Collider.FrictionRule", uint8(c.FrictionRule), uint8(components.Greatest))
	fault.Choice("Collider.RestitutionRule", uint8(c.RestitutionRule), uint8(components.Greatest))
	surface := fault.Vector("Collider.SurfaceVelocity", geom.V(c.SurfaceVelocity), body.MaxSpeed, " m/s")
	spec.Collides = true
	spec.Sensor = c.Sensor
	spec.Hook = c.Hook
	spec.Layers = cmp.Or(c.Layers, 1)
	spec.Mask = cmp.Or(c.Mask, math.MaxUint32)
	spec.Material = body.Material{
		Friction:     float32(fault.Between("Collider.Friction", c.Friction.Or(components.DefaultFriction), 0, 1e3, "")),
		Restitution:  float32(fault.Between("Collider.Restitution", c.Restitution, 0, 1, "")),
		Rolling:      float32(fault.Between("Collider.RollingResistance", c.RollingResistance, 0, 1e3, "")),
		Surface:      kernel.ToVec(spec.Pose.Rotation.Rotate(surface)),
		FrictionRule: body.Rule(c.FrictionRule), RestitutionRule: body.Rule(c.RestitutionRule),
	}
}

// force applies a scale to the point.
func (r reader) force(entity ecs.Entity, scale float64, fault *check.First) components.ConstantForce {
	f := r.store.Force.Of(entity)
	if f == nil {
		return components.ConstantForce{}
	}
	limit := body.MaxLoad
	if f.Acceleration {
		limit = body.MaxAcceleration
	}
	fault.Vector("ConstantForce.Force", geom.V(f.Force), limit, "")
	fault.Vector("ConstantForce.Torque", geom.V(f.Torque), limit, "")
	scaled := *f
	point := geom.V(f.Point.Or(mgl64.Vec3{})).Scale(scale)
	scaled.Point.Value = fault.Vector("ConstantForce.Point", point, body.MaxSize, " m").Array()
	return scaled
}
