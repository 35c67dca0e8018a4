package ragdoll

import (
	"errors"
	"fmt"

	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/go-gl/mathgl/mgl64"
)

var errGone = errors.New("the entity is no ragdoll; it has stood up or been removed")

// Drive turns each joint toward a pose, with at most strength times its bone's Strength, until the next call. A
// strength of zero makes it limp again. It does not allocate, and on an error it has changed nothing.
//
// A pose has a rotation for each bone relative to its parent, in the skeleton's axes. Zero is rest, and so is a nil
// pose. A hinge takes the part of its rotation that is about its axis, and every joint stops at its limits. The
// root's rotation is not used: the torques act between bones, so nothing but the ground can right the whole.
func (r *Ragdoll) Drive(pose []mgl64.Quat, strength float64) error {
	if err := r.checkPose(pose, strength); err != nil {
		return fmt.Errorf("ragdoll: Drive: entity %d: %w", r.root.ID(), err)
	}
	for bone := range r.Len() {
		entity := r.Joint(bone)
		if entity.IsZero() {
			continue
		}
		target := geom.Identity
		if pose != nil {
			target = readRotation(pose[bone])
		}
		own := clinker.Get[muscle](r.factory.world, entity)
		j := clinker.Get[components.Joint](r.factory.world, entity)
		before := *j
		if torque := strength * own.Strength; torque > 0 {
			tense(j, target, torque, own.Friction)
		} else {
			relax(j, own.Friction)
		}
		if *j != before {
			r.factory.engine.Changed(entity)
		}
	}
	return nil
}

func (r *Ragdoll) checkPose(pose []mgl64.Quat, strength float64) error {
	switch count := r.Len(); {
	case count == 0:
		return errGone
	case pose != nil && len(pose) != count:
		return fmt.Errorf("the pose has %d rotations; it needs one for each of %d bones", len(pose), count)
	case !(strength >= 0 && strength <= maxStrength):
		return fmt.Errorf("the strength is %g; it must be from 0 to %g", strength, float64(maxStrength))
	}
	for bone, rotation := range pose {
		if !isFinite(rotation) {
			name := optional[segment](r.factory.world, r.Body(bone)).Value.Name
			return fmt.Errorf("the rotation of bone %d, %q, is %v; it must be finite", bone, name, rotation)
		}
	}
	return nil
}

// relax leaves a joint with only its limits and its friction.
func relax(j *components.Joint, friction float64) {
	resist(j, components.Motor{MaxForce: friction}, components.Spring{})
	j.Drive = components.Drive{}
}

// tense drives a joint. A hinge has one motor, which cannot also be friction, and a drive that is too weak pulls with a
// constant torque and would swing for ever. So friction gives way to damping, which also leaves the sag to statics.
func tense(j *components.Joint, target geom.Quat, torque, friction float64) {
	const matchingSpeed = 1 // rad/s at which the damping resists as the friction did
	resist(j, components.Motor{}, components.Spring{Damping: friction / matchingSpeed})
	if j.Kind == components.BallJoint {
		j.Drive = components.Drive{MaxTorque: torque, Target: quatOf(target)}
		return
	}
	angle := twistAbout(geom.V(j.Axis).Unit(), target)
	if limit := j.Twist.Limit; limit.Set { // A motor that can never arrive would keep the ragdoll awake.
		angle = geom.Clamp(angle, limit.Value.Min, limit.Value.Max)
	}
	j.Twist.Motor = components.Motor{MaxForce: torque, Target: components.Some(angle)}
}

// resist gives each of a joint's freedoms a motor and a spring.
func resist(j *components.Joint, motor components.Motor, spring components.Spring) {
	j.Twist.Motor, j.Twist.Spring = motor, spring
	if j.Kind == components.BallJoint {
		j.Swing.Motor, j.Swing.Spring = motor, spring
	}
}
