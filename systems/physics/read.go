package physics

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
	"github.com/clinker-physics/clinker/internal/sim"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// The functions of this file check components and turn them into the simulation's terms.

const (
	maxLoad    = 1e18 // N or N·m
	maxDensity = 1e9  // kg/m³
)

func toQuat(q mgl64.Quat) geom.Quat   { return geom.Q(q.W, q.V) }
func fromQuat(q geom.Quat) mgl64.Quat { return mgl64.Quat{W: q.W, V: q.Vec().Array()} }

func fromSym(s geom.Sym3) mgl64.Mat3 {
	m := s.Mat()
	return mgl64.Mat3FromCols(m.X.Array(), m.Y.Array(), m.Z.Array())
}

func readRotation(field string, rotation mgl64.Quat, fault *check.First) geom.Quat {
	q := toQuat(rotation)
	if !(q.Dot(q) <= math.MaxFloat64) {
		fault.Fail(field, fmt.Errorf("it is %v; it must be finite", rotation))
	}
	return q.Unit()
}

func readPose(t *components.Transform, fault *check.First) geom.Pose {
	return geom.Pose{
		Position: fault.Vector("Transform.Position", geom.V(t.Position), body.MaxCoordinate, " m"),
		Rotation: readRotation("Transform.Rotation", t.Rotation, fault),
	}
}

func readScale(t *components.Transform, fault *check.First) float64 {
	return fault.Between("Transform.Scale", cmp.Or(t.Scale, 1), 1e-6, 1e6, "")
}

func (e *Engine) readTraits(entity ecs.Entity, fault *check.First) sim.Traits {
	b := e.ids.body.of(e.world, entity)
	fault.Choice("Body.Kind", uint8(b.Kind), uint8(components.Static))
	fault.Choice("Body.Locks", uint8(b.Locks), uint8(2*components.LockTurnZ-1))
	traits := sim.Traits{
		Options:        body.Options{Kind: body.Kind(b.Kind), Locks: body.Locks(b.Locks), NeverSleep: b.NeverSleep, Bullet: b.Bullet},
		GravityScale:   float32(fault.Between("Body.GravityScale", b.GravityScale.Or(1), -1e3, 1e3, "")),
		LinearDamping:  float32(fault.Between("Body.LinearDamping", b.LinearDamping, 0, 1e6, " 1/s")),
		AngularDamping: float32(fault.Between("Body.AngularDamping", b.AngularDamping, 0, 1e6, " 1/s")),
	}
	if b.Kind != components.Dynamic {
		traits.LinearDamping, traits.AngularDamping = 0, 0
	}
	if o := e.ids.override.of(e.world, entity); o != nil {
		traits.Override = readOverride(o, fault)
	}
	return traits
}

func readOverride(o *components.MassOverride, fault *check.First) body.Override {
	m := &o.Inertia
	inertia := geom.Sym3{Diagonal: geom.Vec3{X: m[0], Y: m[4], Z: m[8]}, Off: geom.Vec3{X: m[5], Y: m[2], Z: m[1]}}
	_, definite := inertia.Inverse()
	symmetric := inertia.Off.Sub(geom.Vec3{X: m[7], Y: m[6], Z: m[3]}).Within(1e-6 * inertia.Trace())
	if *m != (mgl64.Mat3{}) && (!definite || !symmetric || !inertia.Diagonal.Within(1e25)) {
		fault.Fail("MassOverride.Inertia", fmt.Errorf("it is %v; it must be finite, symmetric and positive definite", [9]float64(*m)))
	}
	return body.Override{
		Mass:      fault.Between("MassOverride.Kilograms", o.Kilograms, 0, body.MaxMass, " kg"),
		Center:    fault.Vector("MassOverride.Center", geom.V(o.Center.Or(mgl64.Vec3{})), body.MaxSize, " m"),
		HasCenter: o.Center.Set,
		Inertia:   inertia,
	}
}

func (e *Engine) readPart(entity ecs.Entity, place *placement, fault *check.First) body.Spec {
	spec := body.Spec{Pose: place.pose, Displaces: e.world.HasUnchecked(entity, e.ids.buoyant.id)}
	limit := float64(body.MaxCoordinate)
	if place.owner != nil {
		limit = body.MaxSize
	}
	fault.Vector("Transform.Position", place.pose.Position, limit, " m of its body or the origin")

	collider, mass := e.ids.collider.of(e.world, entity), e.ids.mass.of(e.world, entity)
	if s := e.ids.shape.of(e.world, entity); s != nil {
		if spec.Shape = e.readShape(s, place.scale, fault); !spec.Shape.IsConvex() {
			e.checkSurface(place.owner, spec.Displaces || mass != nil && mass.Kilograms == 0, fault)
		}
	} else if collider != nil || spec.Displaces || mass != nil && mass.Kilograms == 0 {
		fault.Fail("Shape", errors.New("the entity has none, and a Collider, a Buoyant or a Mass by density needs one"))
	}
	if mass != nil && fault.Err == nil {
		density := fault.Between("Mass.Density", cmp.Or(mass.Density, 1000), 0, maxDensity, " kg/m³")
		spec.Mass = cmp.Or(fault.Between("Mass.Kilograms", mass.Kilograms, 0, body.MaxMass, " kg"), density*spec.Shape.Moments().Amount)
	}
	if collider != nil {
		readCollider(collider, &spec, fault)
	}
	return spec
}

func (e *Engine) checkSurface(owner *body.Body, needsVolume bool, fault *check.First) {
	if owner != nil && e.ids.body.of(e.world, entityOf(owner.Tag)).Kind == components.Dynamic {
		fault.Fail("Shape.Kind", errors.New("a mesh, height field or plane cannot be on a dynamic body; use hulls, or make the body static or kinematic"))
	} else if needsVolume {
		fault.Fail("Shape.Kind", errors.New("a mesh, height field or plane has no volume, so it can neither weigh by density nor be Buoyant"))
	}
}

func readCollider(c *components.Collider, spec *body.Spec, fault *check.First) {
	fault.Choice("Collider.FrictionRule", uint8(c.FrictionRule), uint8(components.Greatest))
	fault.Choice("Collider.RestitutionRule", uint8(c.RestitutionRule), uint8(components.Greatest))
	surface := fault.Vector("Collider.SurfaceVelocity", geom.V(c.SurfaceVelocity), body.MaxSpeed, " m/s")
	spec.Collides, spec.Sensor, spec.Layers, spec.Mask = true, c.Sensor, cmp.Or(c.Layers, 1), cmp.Or(c.Mask, math.MaxUint32)
	spec.Material = body.Material{
		Friction:     float32(fault.Between("Collider.Friction", c.Friction.Or(components.DefaultFriction), 0, 1e3, "")),
		Restitution:  float32(fault.Between("Collider.Restitution", c.Restitution, 0, 1, "")),
		Rolling:      float32(fault.Between("Collider.RollingResistance", c.RollingResistance, 0, 1e3, "")),
		Surface:      kernel.ToVec(spec.Pose.Rotation.Rotate(surface)),
		FrictionRule: body.Rule(c.FrictionRule), RestitutionRule: body.Rule(c.RestitutionRule),
	}
}

func (e *Engine) readForce(entity ecs.Entity, fault *check.First) components.ConstantForce {
	f := e.ids.force.of(e.world, entity)
	if f == nil {
		return components.ConstantForce{}
	}
	limit := maxLoad
	if f.Acceleration {
		limit = maxAcceleration
	}
	fault.Vector("ConstantForce.Force", geom.V(f.Force), limit, "")
	fault.Vector("ConstantForce.Torque", geom.V(f.Torque), limit, "")
	return *f
}
