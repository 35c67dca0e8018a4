package command

import (
	"slices"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/sim"
	"github.com/clinker-physics/clinker/systems/internal/problem"
	"github.com/clinker-physics/clinker/systems/internal/store"
	"github.com/go-gl/mathgl/mgl64"
)

// ConstantForces lists the nonzero constant forces by key, so that they always add up in one order.
type ConstantForces struct {
	sim      *sim.Sim
	problems *problem.Log
	forces   []constantForce
	places   map[*body.Part]int
	unsorted bool
}

type constantForce struct {
	part *body.Part
	components.ConstantForce
}

// NewConstantForces returns an empty list.
func NewConstantForces(s *sim.Sim, problems *problem.Log) *ConstantForces {
	return &ConstantForces{sim: s, problems: problems, places: map[*body.Part]int{}}
}

// Len returns the number of forces.
func (c *ConstantForces) Len() int { return len(c.forces) }

// IsZero reports whether a constant force does nothing.
func IsZero(f *components.ConstantForce) bool {
	return f.Force == mgl64.Vec3{} && f.Torque == mgl64.Vec3{}
}

// Set records the force on a part, and wakes the body if that is a change.
func (c *ConstantForces) Set(part *body.Part, force components.ConstantForce) {
	i, found := c.places[part]
	switch zero := IsZero(&force); {
	case !found && zero, found && c.forces[i].ConstantForce == force:
		return
	case zero:
		last := len(c.forces) - 1
		c.forces[i] = c.forces[last]
		c.places[c.forces[i].part] = i
		c.forces = slices.Delete(c.forces, last, last+1)
		delete(c.places, part)
		c.unsorted = true
	case found:
		c.forces[i].ConstantForce = force
	default:
		c.places[part] = len(c.forces)
		c.forces = append(c.forces, constantForce{part, force})
		c.unsorted = true
	}
	c.sim.Awake.Wake(part.Body)
}

// Apply loads the bodies for one tick.
func (c *ConstantForces) Apply() {
	if c.unsorted {
		c.unsorted = false
		slices.SortFunc(c.forces, func(a, b constantForce) int { return body.ByKey(a.part, b.part) })
		for i := range c.forces {
			c.places[c.forces[i].part] = i
		}
	}
	for i := range c.forces {
		f := &c.forces[i]
		b := f.part.Body
		if !b.Present {
			continue
		}
		if b.Kind != body.Dynamic {
			c.problems.Report(store.EntityOf(f.part.Tag), "ConstantForce", errNotDynamic)
			continue
		}
		if !f.AllowSleep {
			c.sim.Awake.Wake(b)
			b.Veto = body.ByForce
		}
		if b.Index >= 0 { // A sleeper keeps the load under which it fell asleep.
			b.AddLoad(f.load())
		}
	}
}

// load returns the force, and its torque about the centre of mass.
func (f *constantForce) load() (force, torque geom.Vec3) {
	b := f.part.Body
	force, torque = geom.V(f.Force), geom.V(f.Torque)
	rotation := b.Rotation.Geom()
	if f.Local {
		turn := rotation.Mul(f.part.Pose.Rotation)
		force, torque = turn.Rotate(force), turn.Rotate(torque)
	}
	if f.Acceleration {
		force, torque = force.Scale(b.Mass), new(b.Inertia()).Apply(torque)
	}
	if f.part.Tag != b.Tag || f.Point.Set {
		point := f.part.Pose.Apply(geom.V(f.Point.Or(mgl64.Vec3{})))
		arm := rotation.Rotate(point.Sub(b.Center.Geom()))
		torque = torque.Add(arm.Cross(force))
	}
	return force, torque
}
