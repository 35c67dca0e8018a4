package physics

import (
	"errors"
	"fmt"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/sim"
)

// MaxDepth is the most ancestors that an entity may have.
const MaxDepth = 256

// placement is where an entity is.
type placement struct {
	owner *body.Body // nil if no body is above it
	pose  geom.Pose  // in the owner's space, or else in the world
	scale float64
}

var origin = geom.Pose{Rotation: geom.Identity}

var errMassless = errors.New("the dynamic body has no mass or no inertia; give one of its parts a Shape and a Mass, " +
	"with the whole between 1e-9 and 1e15 kg")

// resolve reads an entity's components into the simulation, or sets it aside.
func (e *Engine) resolve(n *node) {
	var fault check.First
	owner := e.resolvePlace(n, &fault)
	if e.world.HasUnchecked(n.entity, e.ids.joint.id) {
		e.resolveJoint(n, &fault)
	} else {
		e.dropJoint(n)
	}
	if e.config.ManualSync {
		n.kinds = e.ids.kindsOf(e.world, n.entity)
		n.fingerprint = e.fingerprint(n)
	}
	if digest := e.ids.digest(e.world, n.entity); digest != n.digest {
		if n.digest = digest; owner != nil {
			e.sim.Wake(owner)
		}
	}

	switch old, aside := e.problems.aside[n.entity]; {
	case fault.Err != nil:
		e.problems.setAside(Problem{n.entity, fault.Field, fault.Err})
	case aside && (!n.declared || !errors.Is(old.Err, errMassless)):
		delete(e.problems.aside, n.entity)
	}
}

// resolvePlace reads an entity as a body and as a part, and returns the body that it is on.
func (e *Engine) resolvePlace(n *node, fault *check.First) *body.Body {
	if err := e.keyFault(n); err != nil {
		fault.Fail("Key.Value", err)
	}
	place, placed := e.locate(n, fault)
	mask := e.world.Mask(n.entity)
	isPart := mask.ContainsAny(&e.ids.placed)
	var spec body.Spec
	var force components.ConstantForce
	if isPart && placed {
		spec, force = e.readPart(n.entity, &place, fault), e.readForce(n.entity, fault)
	}
	if n.declared {
		e.resolveBody(n, fault)
	}

	sound := placed && fault.Err == nil
	if loose := sound && place.owner == nil && spec.Collides; loose {
		e.resolveLoose(n, &place, &spec)
	} else if !n.declared {
		e.dropBody(n)
	}
	if n.part != nil && (n.part.Body != place.owner || !sound || !isPart) {
		e.dropPart(n)
	}
	if sound && isPart && place.owner != nil {
		if n.part == nil {
			n.part = &body.Part{Key: n.key, Tag: tagOf(n.entity)}
		}
		e.sim.SetPart(place.owner, n.part, spec)
		e.standing.set(e, n, force)
	} else if sound && (force.Force != [3]float64{} || force.Torque != [3]float64{}) {
		fault.Fail("ConstantForce", errors.New("there is no body to push; put it on a body or on an entity below one"))
	}

	return place.owner
}

// locate walks up to the nearest body. It reports false if the entity has no place,
// which may be the fault of an ancestor, where it is then reported.
func (e *Engine) locate(n *node, fault *check.First) (placement, bool) {
	place := placement{pose: origin, scale: 1}
	var ancestors check.First
	for at, depth, blame := n, 0, fault; ; depth++ {
		if place.owner == nil {
			var transform components.Transform
			if t := e.ids.transform.of(e.world, at.entity); t != nil {
				transform = *t
			}
			pose, scale := origin, readScale(&transform, blame)
			if at.declared {
				place.owner = at.body
			} else {
				pose = readPose(&transform, blame)
			}
			place.pose.Position = place.pose.Position.Scale(scale)
			if place.scale *= scale; pose != origin {
				place.pose = pose.Mul(place.pose)
			}
		}
		// A body goes on up, only to see that it is not its own ancestor.
		if blame.Err != nil || at.parent.IsZero() || at.declared && !n.declared {
			return place, blame.Err == nil
		}
		parent := e.node(at.parent)
		switch {
		case parent == nil || !e.world.Alive(at.parent):
			if at == n {
				fault.Fail("Parent.Entity", fmt.Errorf("entity %d is not alive", at.parent.ID()))
			}
			return place, at != n && n.declared
		case parent == n:
			fault.Fail("Parent.Entity", errors.New("the entity is its own ancestor"))
			return place, false
		case depth == MaxDepth:
			fault.Fail("Parent.Entity", fmt.Errorf("its ancestors form a cycle or are more than %d deep", MaxDepth))
			return place, false
		}
		at, blame = parent, &ancestors
	}
}

// resolveBody leaves the body as it was, but out of the simulation, if there is any fault.
func (e *Engine) resolveBody(n *node, fault *check.First) {
	b, traits := n.body, e.readTraits(n.entity, fault)
	transform, velocity := e.ids.transform.of(e.world, n.entity), e.ids.velocity.of(e.world, n.entity)
	if transform == nil {
		fault.Fail("Transform", errors.New("a body needs one"))
		transform = &components.Transform{}
	}
	pose := readPose(transform, fault)
	if velocity != nil {
		fault.Vector("Velocity.Linear", geom.V(velocity.Linear), body.MaxSpeed, " m/s")
		fault.Vector("Velocity.Angular", geom.V(velocity.Angular), body.MaxSpin, " rad/s")
	}
	mended := e.sim.Barred(b)
	if e.sim.Bar(b, fault.Err != nil); fault.Err != nil {
		return
	}
	wasStatic := b.Kind == body.Static
	e.sim.SetTraits(b, traits)
	if !hasPose(b, transform) {
		e.sim.Teleport(b, pose.Position, kernel.ToQuat(pose.Rotation))
	}
	if velocity != nil && (!hasVelocity(b, velocity) || mended && b.Kind != body.Static) {
		if e.sim.Launch(b, geom.V(velocity.Linear), geom.V(velocity.Angular)); b.Kind == body.Static && (wasStatic || b.Revision == 0) {
			e.Report(n.entity, "Velocity", errors.New("a static body cannot move; make it kinematic"))
		}
	}
}

// resolveLoose gives a collider with no body above it a static body of its own.
func (e *Engine) resolveLoose(n *node, place *placement, spec *body.Spec) {
	if n.body == nil {
		n.body = e.sim.NewBody(n.key, tagOf(n.entity))
		e.sim.SetTraits(n.body, sim.Traits{Options: body.Options{Kind: body.Static}})
	}
	if rotation := kernel.ToQuat(place.pose.Rotation); n.body.Origin != place.pose.Position || n.body.Rotation != rotation {
		e.sim.Teleport(n.body, place.pose.Position, rotation)
	}
	spec.Surface = kernel.ToVec(place.pose.Rotation.Unrotate(spec.Surface.Geom()))
	place.owner, spec.Pose = n.body, origin
}

// committed runs when a body's edits have taken effect.
func (e *Engine) committed(b *body.Body) {
	entity := entityOf(b.Tag)
	old, aside := e.problems.aside[entity]
	switch {
	case aside && !errors.Is(old.Err, errMassless):
		return
	case !b.Movable():
		e.problems.setAside(Problem{entity, "Mass", errMassless})
	case aside:
		delete(e.problems.aside, entity)
	}
	if e.node(entity).declared && e.world.Alive(entity) {
		e.publishVelocity(b) // It changes when the centre of mass does.
	}
}
