package rebuild

import (
	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/mlange-42/arche/ecs"
)

// colorOf returns an entity's own colour, or else that of the nearest above it within its body.
func (r *Rebuilder) colorOf(entity ecs.Entity) components.Optional[uint32] {
	for at := range r.Folder.Lineage(entity) {
		if look := clinker.Get[components.Appearance](r.world, at); look != nil && look.Color.Set {
			return look.Color
		}
		if r.Folder.RecordsOf(at).Declared {
			break
		}
	}
	return components.Optional[uint32]{}
}

// paint gives an entity a colour, if that is set.
func (r *Rebuilder) paint(entity ecs.Entity, color components.Optional[uint32]) {
	switch look := clinker.Get[components.Appearance](r.world, entity); {
	case !color.Set:
	case look != nil:
		look.Color = color
	default:
		r.set(entity, components.Appearance{Color: color})
	}
}
