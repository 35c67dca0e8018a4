package blueprint

import (
	"errors"
	"strings"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/systems/buoyancy"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// finish checks a blueprint that has been read or captured, and drops what served only for messages.
func (b *Blueprint) finish() error {
	if body := b.root.Body; body != nil && *body == (components.Body{}) {
		b.root.Body = nil // The root is always a body, so this is a default.
	}
	if err := b.root.checkPlaces(true); err != nil {
		return err
	}
	if err := b.trySpawn(); err != nil {
		return err
	}
	if len(b.Format()) > MaxFileSize {
		return errTooLarge
	}
	b.root.forgetSources()
	return nil
}

func (n *node) forgetSources() {
	n.source = source{}
	for i := range n.Parts {
		n.Parts[i].forgetSources()
	}
}

// checkPlaces refuses what belongs only on the body, or only on a part.
func (n *node) checkPlaces(root bool) error {
	for _, rule := range [...]struct {
		key           string
		given, onRoot bool
	}{
		{"version", n.Version != 0, true},
		{"body", n.Body != nil, true},
		{"massOverride", n.MassOverride != nil, true},
		{"hydrodynamics", n.Hydrodynamics != nil, true},
		{"hollow", n.Hollow != nil, true},
		{"position", n.Position != mgl64.Vec3{}, false},
		{"rotation", n.Rotation != mgl64.Quat{}, false},
	} {
		switch {
		case !rule.given || rule.onRoot == root:
		case root:
			return n.source.fault(rule.key, errors.New("the body's own is given when it is spawned; put this on a part"))
		default:
			return n.source.fault(rule.key, errors.New("a part cannot have it; a blueprint holds one body, at its root"))
		}
	}
	for i := range n.Parts {
		if err := n.Parts[i].checkPlaces(false); err != nil {
			return err
		}
	}
	return nil
}

// trySpawn spawns the blueprint in a world of its own, so that the engine's checks are the only copy.
func (b *Blueprint) trySpawn() error {
	world := new(ecs.NewWorld())
	engine, err := physics.New(world, physics.Config{Workers: 1, OnProblem: func(physics.Problem) {}})
	if err != nil {
		return err
	}
	defer engine.Close()

	body := engine.Spawn(append([]any{components.Body{}}, b.root.values(engine)...)...)
	nodes := map[ecs.Entity]*node{body: &b.root}
	b.root.spawnParts(engine, body, func(entity ecs.Entity, n *node) { nodes[entity] = n })
	physics.NewFold(engine).Update(world)
	if len(engine.Problems()) == 0 {
		physics.NewConstantForces(engine).Update(world)
		buoyancy.New(engine).Check()
	}
	return blame(engine.Problems(), body, nodes)
}

// blame words the first problem, if there is one, in the file's terms.
func blame(problems []physics.Problem, body ecs.Entity, nodes map[ecs.Entity]*node) error {
	if len(problems) == 0 {
		return nil
	}
	p := problems[0]
	if p.Entity == body && p.Field == "Mass" && len(problems) > 1 {
		p = problems[1] // A bad part weighs nothing, so it may be why the body has no mass.
	}
	n := nodes[p.Entity]
	if n == nil {
		return p
	}
	key := ""
	for name := range strings.SplitSeq(strings.TrimPrefix(p.Field, "Transform."), ".") {
		key = join(key, keyOf(name))
	}
	if key == "shape.size" { // A file names the sizes by kind, as the message does.
		key = "shape"
	}
	return n.source.fault(key, p.Err)
}
