package ragdoll

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/systems/internal/core"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/mlange-42/arche/ecs"
)

// Factory makes and finds the ragdolls of one engine.
type Factory struct {
	engine *physics.Engine
	parts  *core.Parts
	world  *ecs.World
	era    uint64 // It changes whenever bones may have come back, so that a handle looks again for those that it lacks.
}

// New returns the factory of an engine, and has the engine's snapshots hold ragdolls. Call it once, and before
// restoring or loading a world that has any.
func New(engine *physics.Engine) (*Factory, error) {
	f := &Factory{engine: engine, parts: core.Of(engine), world: engine.World()}
	if f.world.IsLocked() {
		return nil, fmt.Errorf("ragdoll: %w", physics.ErrLocked)
	}
	restored := func() { f.era++ }
	err := errors.Join(
		keep[figure](engine, "ragdoll.figure", restored),
		keep[segment](engine, "ragdoll.segment", restored),
		keep[muscle](engine, "ragdoll.muscle", restored),
		keep[flesh](engine, "ragdoll.flesh", restored),
	)
	if err != nil {
		return nil, fmt.Errorf("ragdoll: %w", err)
	}
	return f, nil
}

// Of returns the ragdoll whose root is an entity. It reports false if there is none.
func (f *Factory) Of(root ecs.Entity) (*Ragdoll, bool) {
	if clinker.Get[figure](f.world, root) == nil {
		return nil, false
	}
	r := &Ragdoll{factory: f, root: root}
	r.findLimbs()
	return r, true
}

// Spawn makes a limp ragdoll at rest. On an error it has made nothing.
//
// Among the values, a Transform places the skeleton's origin, and its Scale sizes the bones at the same density. A
// Velocity moves all the bones as one. A Collider goes on every bone, and so does a Body, but for its Kind and Locks,
// which are the root's. Any other value goes on the root, as by [physics.Engine.Spawn].
func (f *Factory) Spawn(bones []Bone, values ...any) (*Ragdoll, error) {
	given := sortValues(values)
	s, err := newSkeleton(bones)
	if err == nil {
		err = given.check()
	}
	if err == nil && f.world.IsLocked() {
		err = physics.ErrLocked
	}
	if err == nil {
		scale := cmp.Or(given.transform.Scale, 1)
		err = s.scale(scale, scale*scale*scale)
	}
	if err != nil {
		return nil, fmt.Errorf("ragdoll: Spawn: %w", err)
	}

	p := s.crouched(0)
	p.move(geom.Pose{Position: geom.V(given.transform.Position), Rotation: readRotation(given.transform.Rotation)})
	name := components.Appearance{Name: components.NameOf(s.bones[s.root()].Name)}
	own := []any{name, given.body, transformOf(p[s.root()]), figure{Bones: len(bones)}}
	root := f.engine.Spawn(append(own, given.others...)...)
	b := builder{engine: f.engine, skeleton: s, posture: p, body: given.body, collider: components.Some(given.collider)}
	b.build(root, p[s.root()])

	center := s.centerOfMass(p)
	for i, entity := range b.bodies {
		f.engine.Set(entity, velocityAt(given.velocity, s.middle(p, i).Sub(center)))
	}
	return f.handle(&b), nil
}

// handle is [Factory.Of] for a ragdoll that has just been built, whose limbs need no search.
func (f *Factory) handle(b *builder) *Ragdoll {
	r := &Ragdoll{factory: f, root: b.root, limbs: make([]limb, len(b.bodies)), era: f.era}
	for i := range r.limbs {
		r.limbs[i] = limb{body: b.bodies[i], joint: b.joints[i]}
	}
	return r
}

// velocityAt returns the velocity of a piece of a rigid whole, at some offset from its centre of mass.
func velocityAt(whole components.Velocity, offset geom.Vec3) components.Velocity {
	linear := geom.V(whole.Linear).Add(geom.V(whole.Angular).Cross(offset))
	return components.Velocity{Linear: linear.Array(), Angular: whole.Angular}
}

// spawnValues are the values given to [Factory.Spawn], by what they apply to.
type spawnValues struct {
	transform components.Transform
	velocity  components.Velocity
	body      components.Body
	collider  components.Collider
	others    []any
}

func sortValues(values []any) (v spawnValues) {
	for _, value := range values {
		if !take(&v.transform, value) && !take(&v.velocity, value) && !take(&v.body, value) && !take(&v.collider, value) {
			v.others = append(v.others, value)
		}
	}
	return v
}

// take copies a value if it is a T or points to one.
func take[T any](into *T, value any) bool {
	if pointer, ok := value.(*T); ok && pointer != nil {
		value = *pointer
	}
	c, ok := value.(T)
	if ok {
		*into = c
	}
	return ok
}

func (v *spawnValues) check() error {
	var fault check.First
	fault.Vector("Transform.Position", geom.V(v.transform.Position), body.MaxCoordinate, " m")
	if !isFinite(v.transform.Rotation) {
		fault.Fail("Transform.Rotation", fmt.Errorf("it is %v; it must be finite", v.transform.Rotation))
	}
	fault.Between("Transform.Scale", cmp.Or(v.transform.Scale, 1), 1e-6, 1e6, "")
	fault.Vector("Velocity.Linear", geom.V(v.velocity.Linear), body.MaxSpeed, " m/s")
	fault.Vector("Velocity.Angular", geom.V(v.velocity.Angular), body.MaxSpin, " rad/s")
	if fault.Err != nil {
		return fmt.Errorf("%s: %w", fault.Field, fault.Err)
	}
	return nil
}
