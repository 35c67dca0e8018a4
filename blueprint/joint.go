package blueprint

import (
	"errors"
	"reflect"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"

	"github.com/clinker-physics/clinker/components"
)

// joint is a components.Joint whose ends are names. Where that speaks of the world, this means the root's space.
type joint struct {
	Kind components.Optional[components.JointKind]
	A, B string
	At   components.Optional[mgl64.Vec3] // short for InWorld and two equal anchors
	components.Joint
	Counted counted

	ends [2]*node // nil is the world
}

// jointOf returns all of a joint but its ends. toRoot takes the world to the root's space.
func jointOf(c components.Joint, toRoot space) *joint {
	moveWorld(&c, toRoot)
	j := &joint{Kind: components.Some(c.Kind)}
	if c.InWorld && c.AnchorA == c.AnchorB {
		j.At = components.Some(c.AnchorA)
		c.InWorld = false
		c.AnchorA, c.AnchorB = mgl64.Vec3{}, mgl64.Vec3{}
	}
	c.A, c.B = ecs.Entity{}, ecs.Entity{}
	j.Joint = *copySettings(reflect.ValueOf(c)).Interface().(*components.Joint)
	return j
}

// component is the inverse of [jointOf], but leaves the joint in the root's space.
func (j *joint) component(a, b ecs.Entity) components.Joint {
	c := j.Joint
	c.Kind = j.Kind.Value
	c.A, c.B = a, b
	if j.At.Set {
		c.InWorld = true
		c.AnchorA, c.AnchorB = j.At.Value, j.At.Value
	}
	return c
}

// check refuses what the engine would never see. It returns the key at fault with any error.
func (j *joint) check() (key string, err error) {
	switch {
	case !j.Kind.Set:
		return "kind", missingWord[components.JointKind]()
	case j.At.Set && (j.AnchorA != mgl64.Vec3{} || j.AnchorB != mgl64.Vec3{}):
		return "at", errors.New("it stands for both anchors; give either it, or anchorA and anchorB")
	}
	if j.Counted != j.Counted.keptBy(j.Kind.Value) {
		return "counted", errors.New("it has a freedom that this kind of joint does not count")
	}
	return "", nil
}

// couples reports whether the ends of a kind of joint are other joints.
func couples(kind components.JointKind) bool {
	return kind == components.GearJoint || kind == components.PulleyJoint
}

// moveWorld takes all that a joint states in the world out of a space.
func moveWorld(j *components.Joint, from space) {
	if j.InWorld || j.A.IsZero() {
		j.AnchorA = from.point(j.AnchorA)
		j.Axis = from.direction(j.Axis)
		j.Axle = from.direction(j.Axle)
	}
	if j.InWorld || j.B.IsZero() {
		j.AnchorB = from.point(j.AnchorB)
	}
	// These are B's rotation relative to A, A⁻¹·B. The world stays unturned while the other end turns by r.
	r := from.pose.Rotation
	restate := func(relative *mgl64.Quat) {
		switch {
		case j.A.IsZero():
			*relative = quatOf(r.Mul(rotationOf(*relative)))
		case j.B.IsZero():
			*relative = quatOf(rotationOf(*relative).Mul(r.Inverse()))
		}
	}
	if j.Rest.Set {
		restate(&j.Rest.Value)
	}
	if j.Drive.Target != (mgl64.Quat{}) {
		restate(&j.Drive.Target)
	}
}

// resize scales the lengths of a joint that do not follow the scale of its ends.
func (j *joint) resize(c *components.Joint, six *components.Freedoms, factor float64) {
	if c.Kind == components.GearJoint {
		first, second := j.ends[0].Joint.unit(factor), j.ends[1].Joint.unit(factor)
		c.Ratio *= second / first
		factor = second
	}
	for _, slide := range [...]*components.Freedom{&c.Slide, &six.Slide[0], &six.Slide[1], &six.Slide[2]} {
		mapPositions(slide, func(length float64) float64 { return length * factor })
	}
}

// unit returns how the freedom that a gear couples grows with the machine: a length does, and an angle does not.
func (j *joint) unit(factor float64) float64 {
	if j.Kind.Value == components.HingeJoint || j.Kind.Value == components.WheelJoint {
		return 1
	}
	return factor
}

// mapPositions changes each position that a freedom names.
func mapPositions(f *components.Freedom, change func(float64) float64) {
	if f.Limit.Set {
		f.Limit = components.Between(change(f.Limit.Value.Min), change(f.Limit.Value.Max))
	}
	if f.Spring != (components.Spring{}) {
		f.Spring.Rest = change(f.Spring.Rest)
	}
	if f.Motor.Target.Set {
		f.Motor.Target.Value = change(f.Motor.Target.Value)
	}
}
