package blueprint

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"

	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/systems/physics"
)

// Capture returns a blueprint of a body and all below it. It leaves out the body's position, rotation
// and velocity, the water aboard, keys, the ManualSync tag and the game's own components. Anything else that a
// blueprint cannot hold is an error: a nested body, a joint, a character, or a value that the engine sets aside.
func Capture(engine *physics.Engine, body ecs.Entity) (*Blueprint, error) {
	b, err := capture(engine, body)
	if err != nil {
		return nil, fmt.Errorf("blueprint: %w", err)
	}
	return b, nil
}

func capture(engine *physics.Engine, body ecs.Entity) (*Blueprint, error) {
	if engine.World().IsLocked() {
		return nil, physics.ErrLocked
	}
	if clinker.Get[components.Body](engine.World(), body) == nil {
		return nil, fmt.Errorf("entity %d is not alive, or has no Body", body.ID())
	}
	b := new(Blueprint)
	c := capturer{engine: engine, children: childrenBelow(engine, body)}
	if err := c.node(&b.root, body, 0); err != nil {
		return nil, err
	}
	b.root.Version = version
	b.root.Position = mgl64.Vec3{}
	b.root.Rotation = mgl64.Quat{}
	return b, b.finish()
}

// childrenBelow lists the children of a body and of all below it, in the engine's order.
func childrenBelow(engine *physics.Engine, body ecs.Entity) map[ecs.Entity][]ecs.Entity {
	children := map[ecs.Entity][]ecs.Entity{}
	for _, entity := range engine.Below(body) {
		parent := clinker.Get[components.Parent](engine.World(), entity).Entity
		children[parent] = append(children[parent], entity)
	}
	for _, list := range children {
		slices.SortFunc(list, func(a, b ecs.Entity) int { // Those with no key yet wrap round to the end.
			return cmp.Or(cmp.Compare(engine.Key(a)-1, engine.Key(b)-1), cmp.Compare(a.ID(), b.ID()))
		})
	}
	return children
}

type capturer struct {
	engine   *physics.Engine
	children map[ecs.Entity][]ecs.Entity
	parts    int
	triples  int // points and triangles, counted to give up early on a file that could not fit
}

var unstorable = [...]reflect.Type{
	reflect.TypeFor[components.Joint](), reflect.TypeFor[components.Freedoms](), reflect.TypeFor[components.Character](),
	reflect.TypeFor[components.Water](), reflect.TypeFor[components.Wind](), reflect.TypeFor[components.River](),
}

func (c *capturer) node(n *node, entity ecs.Entity, depth int) error {
	n.source.entity = entity
	if err := c.components(n, entity); err != nil {
		return err
	}
	children := c.children[entity]
	c.parts += len(children)
	switch {
	case depth > 0 && n.Body != nil:
		return n.source.fault("body", errors.New("a blueprint cannot hold a body below another; capture it by itself"))
	case depth > MaxDepth:
		return n.source.fault("parts", errTooDeep)
	case c.parts > MaxParts:
		return n.source.fault("parts", errTooMany)
	case c.triples > MaxFileSize/len("[0, 0, 0]"):
		return errTooLarge
	}
	n.Parts = make([]node, len(children))
	for i, child := range children {
		if err := c.node(&n.Parts[i], child, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (c *capturer) components(n *node, entity ecs.Entity) (err error) {
	world := c.engine.World()
	for _, t := range unstorable {
		if world.Has(entity, ecs.TypeID(world, t)) {
			return n.source.fault(keyOf(t.Name()), errors.New("a blueprint cannot hold it; take it off the body first"))
		}
	}
	if t := clinker.Get[components.Transform](world, entity); t != nil {
		n.Position = t.Position
		if t.Rotation != mgl64.QuatIdent() {
			n.Rotation = t.Rotation
		}
		if t.Scale != 1 {
			n.Scale = t.Scale
		}
	}
	if a := clinker.Get[components.Appearance](world, entity); a != nil {
		n.Name = a.Name
		n.Hidden = a.Hidden
		if a.Color.Set {
			n.Color = components.Some(colour(a.Color.Value))
		}
		if n.Color.Value > 0xffffff {
			return n.source.fault("color", fmt.Errorf("it is %#x; it must be 0xRRGGBB", a.Color.Value))
		}
		if !utf8.Valid(a.Name[:]) {
			return n.source.fault("name", errors.New("it is not UTF-8"))
		}
	}
	if s := clinker.Get[components.Shape](world, entity); s != nil {
		if n.Shape, err = shapeOf(c.engine, *s); err != nil {
			return n.source.fault("shape", err)
		}
		c.triples += len(n.Shape.Points) + len(n.Shape.Triangles)
	}
	for _, slot := range n.slots() {
		t := slot.Type().Elem()
		if held := world.Get(entity, ecs.TypeID(world, t)); held != nil {
			slot.Set(copySettings(reflect.NewAt(t, held).Elem()))
		}
	}
	if h := clinker.Get[components.Hollow](world, entity); h != nil && h.Dormant && n.Body == nil {
		n.Hollow = nil
	}
	return nil
}

// copySettings returns a pointer to a copy of what a file would hold of a component.
func copySettings(component reflect.Value) reflect.Value {
	copied := reflect.New(component.Type())
	for _, f := range fieldsOf(component.Type()) {
		if value := component.Field(f.index); !isDefault(value) {
			copied.Elem().Field(f.index).Set(value)
		}
	}
	return copied
}
