package blueprint

import (
	"fmt"
	"reflect"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/systems/physics"
)

// Limits on a blueprint.
const (
	MaxFileSize = 8 << 20 // bytes, both as read and as [Blueprint.Format] writes it
	MaxParts    = 10000   // entities below the body, groups included
	MaxDepth    = 32      // levels of parts below the body
)

const version = 1

var (
	errTooLarge = fmt.Errorf("it is larger than the limit of %d bytes", MaxFileSize)
	errTooMany  = fmt.Errorf("there are more parts than the limit of %d", MaxParts)
	errTooDeep  = fmt.Errorf("parts are nested deeper than the limit of %d", MaxDepth)
)

// Blueprint is a body and its parts, apart from any world. It never changes, so any number of
// engines and goroutines can share one.
type Blueprint struct{ root node }

// node is one entity. Its exported fields, and those of the components, are the file's keys in the
// order written, so renaming one changes the format. Each exported pointer is a component that the
// entity may lack.
type node struct {
	Version versionNumber

	Name     components.Name
	Color    components.Optional[colour]
	Hidden   bool
	Position mgl64.Vec3
	Rotation mgl64.Quat
	Scale    float64
	Shape    shape

	Body          *components.Body
	MassOverride  *components.MassOverride
	Hydrodynamics *components.Hydrodynamics
	Hollow        *components.Hollow
	Collider      *components.Collider
	Mass          *components.Mass
	Buoyant       *components.Buoyant
	ConstantForce *components.ConstantForce
	Compartment   *components.Compartment
	Leak          *components.Leak
	Door          *components.Door
	Propeller     *components.Propeller
	Sail          *components.Sail

	Parts []node

	source source
}

// slots returns the node's pointers to components, nil or not.
func (n *node) slots() (slots []reflect.Value) {
	v := reflect.ValueOf(n).Elem()
	for _, f := range fieldsOf(v.Type()) {
		if slot := v.Field(f.index); slot.Kind() == reflect.Pointer {
			slots = append(slots, slot)
		}
	}
	return slots
}

// Spawn makes the body and its parts, and returns the body. The values go on the body, as in
// [physics.Engine.Spawn], in place of the blueprint's own; but a Transform whose Scale is zero keeps
// the blueprint's scale. Hulls and meshes are added to an engine once, however often they are spawned.
func (b *Blueprint) Spawn(engine *physics.Engine, values ...any) ecs.Entity {
	own := []any{components.Body{}}
	own = append(own, b.root.values(engine)...)
	for _, value := range values {
		if t, ok := value.(*components.Transform); ok {
			value = *t
		}
		if t, ok := value.(components.Transform); ok && t.Scale == 0 {
			t.Scale = b.root.Scale
			value = t
		}
		own = append(own, value)
	}
	body := engine.Spawn(own...)
	b.root.spawnParts(engine, body, func(ecs.Entity, *node) {})
	return body
}

func (n *node) spawnParts(engine *physics.Engine, parent ecs.Entity, spawned func(ecs.Entity, *node)) {
	for i := range n.Parts {
		part := &n.Parts[i]
		entity := engine.Spawn(append(part.values(engine), components.Parent{Entity: parent})...)
		spawned(entity, part)
		part.spawnParts(engine, entity, spawned)
	}
}

func (n *node) values(engine *physics.Engine) []any {
	values := []any{components.Transform{Position: n.Position, Rotation: n.Rotation, Scale: n.Scale}}
	colour := components.Optional[uint32]{Value: uint32(n.Color.Value), Set: n.Color.Set}
	if look := (components.Appearance{Name: n.Name, Color: colour, Hidden: n.Hidden}); look != (components.Appearance{}) {
		values = append(values, look)
	}
	if n.Shape.Kind.Set {
		values = append(values, n.Shape.component(engine))
	}
	for _, slot := range n.slots() {
		if !slot.IsNil() {
			values = append(values, slot.Interface())
		}
	}
	return values
}
