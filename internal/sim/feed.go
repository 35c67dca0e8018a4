package sim

import "github.com/clinker-physics/clinker/internal/body"

// Feed tells one reader of the bodies that have changed since it last asked. The zero value has been told of none.
//
// The simulation only counts each body's changes, so a feed that nobody reads costs it nothing.
type Feed struct {
	from    *Bodies
	changes []uint32   // by ID: the count when the reader was last told
	tags    []body.Tag // by ID: what it was told of, or zero
	pending []int32
}

// Read calls gone for each body that has stopped taking part, and then changed for each that is awake or has
// changed. Once changed has returned false, the rest of those that are not awake wait for the next call.
func (f *Feed) Read(s *Sim, changed func(*body.Body) bool, gone func(body.Tag)) {
	if f.from != s.Bodies {
		for _, tag := range f.tags {
			if tag != 0 {
				gone(tag)
			}
		}
		*f = Feed{from: s.Bodies}
	}
	f.findGone(gone)
	for _, b := range s.Awake.Bodies() {
		if b.Present && b.Awake {
			f.tell(b.ID, changed)
		}
	}
	for _, id := range f.pending {
		if f.changes[id] != f.from.changes[id] && !f.tell(id, changed) {
			return
		}
	}
	for id := len(f.changes); id < len(f.from.changes); id++ {
		if !f.tell(int32(id), changed) {
			return
		}
	}
}

// findGone also lists the IDs that have changed.
func (f *Feed) findGone(gone func(body.Tag)) {
	const block = 64
	f.pending = f.pending[:0]
	now := f.from.changes[:len(f.changes)]
	for id := 0; id < len(now); id++ {
		if id%block == 0 && id+block <= len(now) && [block]uint32(now[id:]) == [block]uint32(f.changes[id:]) {
			id += block - 1
			continue
		}
		if now[id] == f.changes[id] {
			continue
		}
		f.pending = append(f.pending, int32(id))
		if b := f.from.slots[id].body; f.tags[id] != 0 && (b == nil || !b.Present || b.Tag != f.tags[id]) {
			gone(f.tags[id])
			f.tags[id] = 0
		}
	}
}

func (f *Feed) tell(id int32, changed func(*body.Body) bool) (taken bool) {
	for int(id) >= len(f.changes) {
		f.pending = append(f.pending, int32(len(f.changes)))
		f.changes = append(f.changes, 0)
		f.tags = append(f.tags, 0)
	}
	if b := f.from.slots[id].body; b != nil && b.Present {
		f.tags[id] = b.Tag // The reader may have kept some of it, whatever it says.
		if !changed(b) {
			f.changes[id] = f.from.changes[id] - 1
			return false
		}
	}
	f.changes[id] = f.from.changes[id]
	return true
}
