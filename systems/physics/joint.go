package physics

import (
	"errors"
	"fmt"
	"slices"

	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/sim"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// link is a joint and the entities that it names. Whenever one of those is folded again, so is the joint.
type link struct {
	body.Joint
	ends [2]ecs.Entity
}

// JointState is what the engine has computed for a joint, as of the last tick.
type JointState struct {
	Force  mgl64.Vec3 // N on B, in world axes; A feels the opposite
	Torque mgl64.Vec3 // N·m on B about its anchor
	// The positions of its freedoms in m and rad. Those of a ball with no limit, spring or motor are not measured.
	Slide, Twist, Swing float64

	AnchorA, AnchorB mgl64.Vec3 // m, in the world
}

// Joint returns the state of a joint. It reports false if the entity is none, or is broken or set aside.
func (e *Engine) Joint(entity ecs.Entity) (JointState, bool) {
	n := e.node(entity)
	if n == nil || n.link == nil || n.link.A == nil {
		return JointState{}, false
	}
	j, rate := n.link, float64(e.settings.Substeps)/e.settings.Tick
	return JointState{
		Force: j.Impulse.Geom().Scale(rate).Array(), Torque: j.Couple.Geom().Scale(rate).Array(),
		Slide: float64(j.Positions.X), Twist: float64(j.Positions.Y), Swing: float64(j.Positions.Z),
		AnchorA: j.A.Pose().Apply(j.AnchorA.Geom()).Array(), AnchorB: j.B.Pose().Apply(j.AnchorB.Geom()).Array(),
	}, true
}

func (e *Engine) dropJoint(n *node) {
	if n.link != nil {
		e.sim.RemoveJoint(&n.link.Joint)
		e.tie(n, [2]ecs.Entity{})
		n.link = nil
	}
}

// tie records which entities a joint names.
func (e *Engine) tie(n *node, ends [2]ecs.Entity) {
	if n.link.ends == ends {
		return
	}
	for _, end := range n.link.ends {
		if e.jointsAt[end] = slices.DeleteFunc(e.jointsAt[end], func(joint ecs.Entity) bool { return joint == n.entity }); len(e.jointsAt[end]) == 0 {
			delete(e.jointsAt, end)
		}
	}
	for _, end := range ends {
		if !end.IsZero() {
			e.jointsAt[end] = append(e.jointsAt[end], n.entity)
		}
	}
	n.link.ends = ends
}

// resolveJoint runs after the tick's bodies and parts have been read.
func (e *Engine) resolveJoint(n *node, fault *check.First) {
	if n.link == nil {
		n.link = &link{Joint: body.Joint{Key: n.key, Tag: tagOf(n.entity)}}
	}
	stated := e.ids.joint.of(e.world, n.entity)
	e.tie(n, [2]ecs.Entity{stated.A, stated.B})
	if stated.Broken {
		e.sim.RemoveJoint(&n.link.Joint)
		return
	}
	checkJoint(stated, fault)
	a, foundA := e.jointEnd("Joint.A", stated.A, fault)
	b, foundB := e.jointEnd("Joint.B", stated.B, fault)
	if foundA && foundB && a.owner == b.owner {
		fault.Fail("Joint.B", errors.New("it is on the same body as A, or neither is on a body"))
	}
	// A body that is set aside may have no pose yet to place the joint by.
	waits := (stated.InWorld || !stated.Rest.Set) && (a.owner != nil && e.sim.Barred(a.owner) || b.owner != nil && e.sim.Barred(b.owner))
	if waits {
		e.strays = append(e.strays, n.entity)
	}
	if fault.Err != nil || !foundA || !foundB || waits {
		e.sim.RemoveJoint(&n.link.Joint)
		return
	}
	settle(stated, a, b)
	if _, copied := e.ids.joint.withCopy(e, n.entity); copied != nil {
		*copied = *stated // or the next scan would take that for an edit
	}
	if checkJoint(stated, fault); fault.Err != nil { // What has been filled in may be out of range.
		e.sim.RemoveJoint(&n.link.Joint)
		return
	}

	spec, options := jointSpec(stated)
	frame := jointFrame(geom.V(stated.Axis), geom.V(stated.Axle))
	options.A, spec.AnchorA, spec.FrameA = a.attach(n.link.A, geom.V(stated.AnchorA), frame)
	options.B, spec.AnchorB, spec.FrameB = b.attach(n.link.B, geom.V(stated.AnchorB), toQuat(stated.Rest.Value).Unit().Inverse().Mul(frame))
	e.sim.SetJoint(&n.link.Joint, options, &spec)
}

// jointEnd reports false, with no fault, for an entity that is set aside for a fault of its own.
func (e *Engine) jointEnd(field string, entity ecs.Entity, fault *check.First) (placement, bool) {
	n := e.node(entity)
	switch {
	case entity.IsZero():
		return placement{pose: origin, scale: 1}, true
	case !clinker.Alive(e.world, entity):
		fault.Fail(field, fmt.Errorf("entity %d is not alive", entity.ID()))
	case n == nil || n.bare:
		fault.Fail(field, fmt.Errorf("entity %d is not a body and has no Transform", entity.ID()))
	default:
		place, placed := e.locate(n, &check.First{})
		if place.owner == nil && n.body != nil {
			place.owner, place.pose = n.body, origin
		}
		return place, placed
	}
	return placement{}, false
}

func (p placement) inWorld() geom.Pose {
	if p.owner == nil {
		return p.pose
	}
	return unitPose(p.owner).Mul(p.pose)
}

// settle writes into a joint what depends on where its ends are when it is first seen.
func settle(j *components.Joint, a, b placement) {
	poseA, poseB := a.inWorld(), b.inWorld()
	if j.InWorld {
		j.AnchorA = poseA.Unapply(geom.V(j.AnchorA)).Scale(1 / a.scale).Array()
		j.AnchorB = poseB.Unapply(geom.V(j.AnchorB)).Scale(1 / b.scale).Array()
		j.Axis, j.Axle, j.InWorld = poseA.Rotation.Unrotate(geom.V(j.Axis)).Array(), poseA.Rotation.Unrotate(geom.V(j.Axle)).Array(), false
	}
	if !j.Rest.Set {
		j.Rest = components.Some(fromQuat(poseA.Relative(poseB).Rotation))
	}
	if j.Kind == components.DistanceJoint && j.Slide == (components.Freedom{}) {
		length := poseB.Apply(geom.V(j.AnchorB).Scale(b.scale)).Sub(poseA.Apply(geom.V(j.AnchorA).Scale(a.scale))).Len()
		j.Slide.Limit = components.Between(length, length)
	}
}

// attach returns the body at one end of a joint, and the joint's frame on it. An end in the world
// gets a body of its own right there, which keeps its precision far from the origin.
func (p placement) attach(had *body.Body, anchor geom.Vec3, frame geom.Quat) (*body.Body, kernel.Vec, kernel.Quat) {
	anchor, rotation := p.pose.Apply(anchor.Scale(p.scale)), kernel.ToQuat(p.pose.Rotation.Mul(frame))
	switch {
	case p.owner != nil:
		return p.owner, kernel.ToVec(anchor), rotation
	case had != nil && had.ID < 0 && had.Origin == anchor:
		return had, kernel.Vec{}, rotation
	}
	return sim.Anchor(anchor), kernel.Vec{}, rotation
}

// jointFrame turns x to the axis, and z as near as may be to the axle.
func jointFrame(axis, axle geom.Vec3) geom.Quat {
	if axis = axis.Unit(); axis == (geom.Vec3{}) {
		return geom.Identity
	}
	frame := geom.Between(geom.Axis(0), axis)
	seen := frame.Unrotate(axle)
	return frame.Mul(geom.Turn(geom.Vec3{X: geom.Atan2(-seen.Y, seen.Z)}))
}

// markBroken takes out the joints that broke in this tick.
func (e *Engine) markBroken() {
	for _, j := range e.sim.Broken {
		if entity := entityOf(j.Tag); e.world.Alive(entity) && e.ids.joint.of(e.world, entity) != nil {
			e.ids.joint.of(e.world, entity).Broken = true
			e.touch(entity)
		}
		e.sim.RemoveJoint(j)
	}
}
