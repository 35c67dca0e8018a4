package physics

import (
	"cmp"
	"errors"
	"slices"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/mlange-42/arche/ecs"
)

// ConstantForces is the force system that applies each ConstantForce component.
type ConstantForces struct{ engine *Engine }

// NewConstantForces returns the constant-force system of an engine.
func NewConstantForces(engine *Engine) *ConstantForces { return &ConstantForces{engine} }

// Initialize reports a world that is not the engine's.
func (c *ConstantForces) Initialize(world *ecs.World) { c.engine.usable(world, "ConstantForces") }

// Update runs the system.
func (c *ConstantForces) Update(world *ecs.World) {
	e := c.engine
	if !e.Ready(world, "ConstantForces") {
		return
	}
	e.standing.applied = true
	for i := range e.standing.forces {
		switch f := &e.standing.forces[i]; {
		case !f.part.Body.Present:
		case f.part.Body.Kind != body.Dynamic:
			e.Report(entityOf(f.part.Tag), "ConstantForce", errNotDynamic)
		default:
			f.apply(e)
		}
	}
}

// Finalize does nothing.
func (*ConstantForces) Finalize(*ecs.World) {}

var errNotDynamic = errors.New("it needs a dynamic body, or a part of one")

// standingForces lists the nonzero constant forces by key, so that they always add up in one order.
type standingForces struct {
	forces  []standingForce
	applied bool
}

type standingForce struct {
	part *body.Part
	components.ConstantForce
}

// set records the force on n's part, and wakes the body if that is a change.
func (s *standingForces) set(e *Engine, n *node, force components.ConstantForce) {
	i, found := slices.BinarySearchFunc(s.forces, n.part.Key, func(f standingForce, key uint64) int { return cmp.Compare(f.part.Key, key) })
	switch zero := geom.V(force.Force) == geom.V(force.Torque) && geom.V(force.Force) == (geom.Vec3{}); {
	case !found && zero, found && s.forces[i].ConstantForce == force:
		return
	case zero:
		s.forces = slices.Delete(s.forces, i, i+1)
	case found:
		s.forces[i].ConstantForce = force
	default:
		s.forces = slices.Insert(s.forces, i, standingForce{n.part, force})
	}
	e.sim.Wake(n.part.Body)
}

func (f *standingForce) apply(e *Engine) {
	b := f.part.Body
	if !f.AllowSleep {
		e.sim.Wake(b)
		b.Veto = body.ByForce
	}
	if b.Index < 0 {
		return // It keeps the load under which it fell asleep.
	}
	force, torque, rotation := geom.V(f.Force), geom.V(f.Torque), b.Rotation.Geom()
	if f.Local {
		turn := rotation.Mul(f.part.Pose.Rotation)
		force, torque = turn.Rotate(force), turn.Rotate(torque)
	}
	if f.Acceleration {
		force, torque = force.Scale(b.Mass), new(b.Inertia()).Apply(torque)
	}
	if f.part.Tag != b.Tag {
		torque = torque.Add(rotation.Rotate(f.part.Pose.Position.Sub(b.Center.Geom())).Cross(force))
	}
	b.AddLoad(force, torque)
}
