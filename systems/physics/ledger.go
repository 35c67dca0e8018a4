package physics

import (
	"cmp"
	"math"
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// ledger holds a record of each entity, in pages that never change. Snapshots share the pages, so
// saving copies only those with an edit, and restoring looks only at those that differ.
type ledger struct {
	era    uint64   // Within one, an ecs.Entity always means the same.
	pages  []*page  // by entity ID
	soiled []uint64 // by page, a bit for each entity that has been folded since it was recorded
}

var eras atomic.Uint64

const pageSize = 64

type page [pageSize]*record

// record is an entity as a snapshot holds it.
type record struct {
	contents
	entity ecs.Entity
}

type contents struct {
	Key        uint64
	Kinds      uint32    // a bit for each that it has
	References [3]uint64 // the keys of its parent and of its joint's ends
	Components string    // one after another, with zeros for references and for a body's motion
}

// nobody stands in References for an entity that is dead, or that the engine does not know.
const nobody = math.MaxUint64

// motion is the fields that a tick writes, which are saved apart so that moving soils no record.
type motion struct {
	Position mgl64.Vec3
	Rotation mgl64.Quat
	components.Velocity
	Present bool
}

func (l *ledger) soil(id uint32) {
	for int(id/pageSize) >= len(l.pages) {
		l.pages, l.soiled = append(l.pages, nil), append(l.soiled, 0)
	}
	l.soiled[id/pageSize] |= 1 << (id % pageSize)
}

func (e *Engine) updateLedger() {
	l := &e.ledger
	for i, soiled := range l.soiled {
		if soiled == 0 {
			continue
		}
		var next page
		if l.pages[i] != nil {
			next = *l.pages[i]
		}
		for l.soiled[i] = 0; soiled != 0; soiled &= soiled - 1 {
			slot := bits.TrailingZeros64(soiled)
			if n := &e.nodes[i*pageSize+slot]; n.key == 0 {
				next[slot] = nil
			} else if r := e.record(n); next[slot] == nil || *next[slot] != r {
				next[slot] = new(r)
			}
		}
		if l.pages[i] == nil || *l.pages[i] != next {
			l.pages[i] = new(next)
		}
	}
}

func (e *Engine) record(n *node) record {
	r := record{contents{Key: n.key, Kinds: e.ids.kindsOf(e.world, n.entity)}, n.entity}
	for i, reference := range e.references(n.entity) {
		if reference != nil && !reference.IsZero() {
			r.References[i] = cmp.Or(e.Key(*reference), nobody)
		}
	}
	data := make([]byte, 0, 512)
	for i, c := range e.ids.all {
		if start := len(data); r.Kinds>>i&1 != 0 {
			data = append(data, bytesOf(e.world, n.entity, c)...)
			clear(data[start:][:e.savedApart(c.ID, n.declared)])
		}
	}
	r.Components = string(data)
	return r
}

// savedApart returns how many bytes at the start of a component are references or motion.
func (e *Engine) savedApart(id ecs.ID, isBody bool) uintptr {
	switch {
	case id == e.ids.parent.id:
		return unsafe.Sizeof(components.Parent{})
	case id == e.ids.joint.id:
		return unsafe.Offsetof(components.Joint{}.Kind)
	case id == e.ids.transform.id && isBody:
		return unsafe.Offsetof(components.Transform{}.Scale)
	case id == e.ids.velocity.id && isBody:
		return unsafe.Sizeof(components.Velocity{})
	}
	return 0
}

// references returns the fields with which an entity names others, or nil for those it lacks.
func (e *Engine) references(entity ecs.Entity) (fields [3]*ecs.Entity) {
	if parent := e.ids.parent.of(e.world, entity); parent != nil {
		fields[0] = &parent.Entity
	}
	if joint := e.ids.joint.of(e.world, entity); joint != nil {
		fields[1], fields[2] = &joint.A, &joint.B
	}
	return fields
}

func (e *Engine) motionOf(n *node) motion {
	m := motion{Present: n.body.Present}
	if t := e.ids.transform.of(e.world, n.entity); t != nil {
		m.Position, m.Rotation = t.Position, t.Rotation
	}
	if v := e.ids.velocity.of(e.world, n.entity); v != nil {
		m.Velocity = *v
	}
	return m
}

// setMotion writes in a way that the next scan does not take for an edit.
func (e *Engine) setMotion(entity ecs.Entity, m *motion) {
	o := new(outlets).find(e, entity)
	o.setPose(geom.V(m.Position), toQuat(m.Rotation))
	o.setVelocity(geom.V(m.Linear), geom.V(m.Angular))
}

// apart returns the records of ours that are not in the same place in theirs.
func apart(ours, theirs []*page) (records []*record) {
	for i, p := range ours {
		other := &page{}
		if i < len(theirs) && theirs[i] != nil {
			other = theirs[i]
		}
		for slot := 0; p != nil && p != other && slot < pageSize; slot++ {
			if p[slot] != nil && p[slot] != other[slot] {
				records = append(records, p[slot])
			}
		}
	}
	return records
}
