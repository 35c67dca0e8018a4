package fold

import (
	"errors"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/systems/internal/assets"
	"github.com/clinker-physics/clinker/systems/internal/store"
	"github.com/mlange-42/arche/ecs"
)

// BodiesPerJob is the fewest bodies worth sharing in a loop that does little to each.
const BodiesPerJob = 256

// editFinder compares the awake bodies with their components.
type editFinder struct {
	scanned  bool // The whole world has been read once.
	scanning bool // What is being folded is as a scan has just seen it.
	scope    scope
	// named is what the engine's own calls have edited since the last sync.
	named []ecs.Entity
	// unwatched is what has been folded since the last scan. If the game undoes such an edit, the next scan
	// finds nothing changed.
	unwatched   []ecs.Entity
	workers     []editWorker
	compareSome func(worker, start, end int)
}

// scope says what of the awake bodies is compared.
type scope uint8

const (
	motionOfAll scope = iota
	wholeOfAll
	wholeOfManual // those with the ManualSync tag, which a scan passes over
)

type editWorker struct {
	edited []ecs.Entity
	_      [64]byte
}

func (e *editFinder) init(f *Folder) {
	e.workers = make([]editWorker, f.config.Team.Workers())
	e.compareSome = func(worker, start, end int) {
		found := &e.workers[worker]
		found.edited = f.compare(f.config.Sim.Awake.Bodies()[start:end], e.scope, found.edited)
	}
}

// compare appends the entities of those awake bodies that the game has edited, some of them twice.
func (f *Folder) compare(bodies []*body.Body, within scope, edited []ecs.Entity) []ecs.Entity {
	if within != wholeOfManual {
		edited = f.store.Moved(bodies, edited)
	}
	if within == motionOfAll {
		return edited
	}
	for _, b := range bodies {
		n := &f.nodes[store.EntityOf(b.Tag).ID()]
		var differs bool
		if within == wholeOfAll {
			differs = f.world.Alive(n.entity) && f.edited(n)
		} else {
			differs = n.kinds.IsManual() && (!f.store.Unmoved(b) || f.edited(n))
		}
		if differs {
			edited = append(edited, n.entity)
		}
	}
	return edited
}

// Sync finds the game's edits and folds them.
func (f *Folder) Sync() {
	f.store.DoubtLinks()
	switch {
	case !f.config.ManualSync:
		f.scan()
	case f.finder.scanned:
		f.markAwake(wholeOfAll)
	default:
		f.dirty = f.store.Entities(f.dirty)
	}
	f.finder.scanned = true
	f.finder.named, f.finder.unwatched = trimmed(f.finder.named), trimmed(f.finder.unwatched)
	f.finder.scanning = true
	f.Flush()
	f.finder.scanning = false
	if f.config.VerifySync {
		f.verify()
	}
	f.keys.spawned = trimmed(f.keys.spawned)
}

// scan marks what has been edited, where the game has not promised to name everything.
func (f *Folder) scan() {
	f.dirty = f.store.Scan(f.config.Team, f.dirty)
	f.dirty = append(f.dirty, f.finder.unwatched...)
	if !f.finder.scanned { // All was new to the scan.
		return
	}
	for _, entity := range f.finder.named {
		if !f.world.Alive(entity) || f.store.Manual.Has(entity) {
			f.MarkDirty(entity)
		}
	}
	if f.store.HasManualBodies() {
		f.markAwake(wholeOfManual)
	}
}

// NoteEdit records an edit that was made through the engine.
func (f *Folder) NoteEdit(entity ecs.Entity) {
	if f.config.ManualSync {
		f.MarkDirty(entity)
	} else {
		f.finder.named = append(f.finder.named, entity)
	}
}

// SyncAll is a Sync after which every record of an entity is true, for a snapshot.
func (f *Folder) SyncAll() {
	f.store.Foreign(func(entity ecs.Entity) { // Other systems read and write these whether or not anyone names them.
		if f.config.ManualSync || f.store.Manual.Has(entity) {
			f.MarkDirty(entity)
		}
	})
	f.Sync()
	f.Flush() // as in FlushFully
}

// MarkMoved marks the awake bodies whose pose or velocity the game has set.
func (f *Folder) MarkMoved() { f.markAwake(motionOfAll) }

func (f *Folder) markAwake(within scope) {
	awake := f.config.Sim.Awake
	awake.Update()
	f.finder.scope = within
	f.config.Team.For(len(awake.Bodies()), BodiesPerJob, f.finder.compareSome)
	for i := range f.finder.workers {
		w := &f.finder.workers[i]
		f.dirty = append(f.dirty, w.edited...)
		w.edited = w.edited[:0]
	}
}

// MarkUsers marks the parts that are made from some geometry.
func (f *Folder) MarkUsers(g *assets.Geometry) {
	for entity := range f.users[assets.IdentityOf(new(g.Shape()))] {
		f.MarkDirty(entity)
	}
}

// noteShape keeps the list of each geometry's users, as a part goes from one shape to another.
func (f *Folder) noteShape(entity ecs.Entity, from, to *shape.Shape) {
	old, now := assets.IdentityOf(from), assets.IdentityOf(to)
	if old == now {
		return
	}
	if users := f.users[old]; len(users) > 1 {
		delete(users, entity)
	} else {
		delete(f.users, old)
	}
	if now == (assets.Identity{}) {
		return
	}
	if f.users[now] == nil {
		f.users[now] = map[ecs.Entity]struct{}{}
	}
	f.users[now][entity] = struct{}{}
}

// edited reports whether a living entity's components, but for its motion, differ from those that were folded.
func (f *Folder) edited(n *node) bool { return n.fingerprint != f.store.Fingerprint(n.entity, n.kinds) }

// moved reports whether the game has set a body's pose or velocity. Of one that is set aside, it may have.
func (f *Folder) moved(n *node) bool {
	return n.declared && (!n.body.Present || !f.store.Unmoved(n.body))
}

// verify reports the edits that the game did not name, and then reads them.
func (f *Folder) verify() {
	unnamed := func(entity ecs.Entity, how string) {
		f.problems.Report(entity, "Changed", errors.New("the entity was "+how+" without being named to Engine.Changed"))
		f.MarkDirty(entity)
	}
	for _, entity := range f.store.Entities(nil) {
		if !f.Knows(entity) {
			unnamed(entity, "spawned")
		}
	}
	for i := range f.nodes {
		switch n := &f.nodes[i]; {
		case n.entity.IsZero():
		case !f.world.Alive(n.entity):
			unnamed(n.entity, "removed")
		case f.edited(n), f.moved(n) && n.body.Present:
			unnamed(n.entity, "edited")
		}
	}
	f.Flush()
}
