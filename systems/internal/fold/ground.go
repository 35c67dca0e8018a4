package fold

import (
	"maps"
	"slices"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/internal/unearth"
	"github.com/clinker-physics/clinker/systems/internal/assets"
	"github.com/clinker-physics/clinker/systems/internal/store"
)

// ReplaceField makes a shape stand for another height field, and lifts the bodies that this buries.
func (f *Folder) ReplaceField(s components.Shape, g *assets.Geometry) {
	f.Sync() // Bodies are lifted from where the game has put them.
	old := f.config.Assets.Get(s).Shape()
	users := slices.Collect(maps.Keys(f.users[assets.IdentityOf(&old)]))
	f.sortByKey(users)
	f.config.Assets.Replace(s, g)
	f.dirty = append(f.dirty, users...)
	f.FlushEdits()
	for _, entity := range users {
		if part := f.RecordsOf(entity).Part; part != nil && part.Body.Present && part.Collides && !part.Sensor {
			f.liftOnto(part, old.Mesh)
		}
	}
}

// liftOnto moves bodies as a game would, by their components.
func (f *Folder) liftOnto(ground *body.Part, was *shape.Mesh) {
	for _, lift := range unearth.Lifts(ground, was, f.config.Sim.Broad, f.config.Sim.Contacts) {
		entity := store.EntityOf(lift.Body.Tag)
		if !f.world.Alive(entity) || !f.store.Transform.Has(entity) { // Under manual sync the game has yet to name that edit.
			continue
		}
		transform := f.store.Transform.Of(entity)
		transform.Position = geom.V(transform.Position).Add(lift.Shift).Array()
		f.MarkDirty(entity)
	}
	f.FlushEdits()
}
