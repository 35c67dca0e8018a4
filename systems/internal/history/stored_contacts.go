package history

import (
	"cmp"
	"errors"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/contact"
	"github.com/clinker-physics/clinker/internal/format"
	"github.com/clinker-physics/clinker/internal/kernel"
)

func (s *Snapshot) storeContacts(stored *format.Snapshot) {
	for i := range s.sim.Contacts.Pairs {
		p := &s.sim.Contacts.Pairs[i]
		if len(p.Contacts) > 0 {
			stored.Pairs = append(stored.Pairs, storePair(p))
		}
		if !p.Unmeasured {
			stored.Caches.Contacts.Pairs = append(stored.Caches.Contacts.Pairs, storePairCache(p))
		}
	}
	for _, e := range s.sim.Contacts.Events {
		stored.Pending.Ended = append(stored.Pending.Ended, format.Ended{A: storePart(e.A), B: storePart(e.B), Sensor: uint8(e.Sensor)})
	}
	for _, name := range s.sim.Woke {
		stored.Pending.Woke = append(stored.Pending.Woke, name.Key)
	}
}

// loadContacts takes the pairs from the cache if there is one, since that has them all.
func (s *Snapshot) loadContacts(stored *format.Snapshot) error {
	state, stated := &s.sim.Contacts, stored.Pairs
	for i := range stored.Caches.Contacts.Pairs {
		cache := &stored.Caches.Contacts.Pairs[i]
		p := contact.PairState{A: cache.A, B: cache.B}
		if len(stated) > 0 && stated[0].A == cache.A && stated[0].B == cache.B {
			p = loadPair(&stated[0])
			stated = stated[1:]
		}
		if len(cache.Contacts) != len(p.Contacts) {
			return errors.New("its contacts are not those of its cache")
		}
		loadPairCache(&p, cache)
		state.Pairs = append(state.Pairs, p)
	}
	for i := range stated {
		state.Pairs = append(state.Pairs, loadPair(&stated[i]))
	}
	for _, e := range stored.Pending.Ended {
		state.Events = append(state.Events, contact.EventState{A: loadPart(e.A), B: loadPart(e.B), Sensor: contact.Sensor(e.Sensor)})
	}
	for _, key := range stored.Pending.Woke {
		s.sim.Woke = append(s.sim.Woke, body.Name{Key: key})
	}
	return nil
}

func storePart(name body.PartName) format.Part {
	return format.Part{Part: name.Part.Key, Body: name.Body.Key, Removed: name.Removed}
}

func loadPart(p format.Part) body.PartName {
	return body.PartName{Part: body.Name{Key: p.Part}, Body: body.Name{Key: p.Body}, Removed: p.Removed}
}

func storePair(p *contact.PairState) format.Pair {
	stored := format.Pair{A: p.A, B: p.B}
	for _, c := range p.Contacts {
		stored.Contacts = append(stored.Contacts, format.Contact{
			A: c.A.Key, B: c.B.Key, RemovedA: c.RemovedA, RemovedB: c.RemovedB,
			Sensor: uint8(c.Sensor), Begun: c.Begun, Asked: c.Asked, Ignored: c.Ignored,
		})
	}
	return stored
}

func loadPair(stored *format.Pair) contact.PairState {
	p := contact.PairState{A: stored.A, B: stored.B, Stale: true, Unmeasured: true}
	for _, c := range stored.Contacts {
		p.Contacts = append(p.Contacts, contact.SavedContact{
			A: body.Name{Key: c.A}, B: body.Name{Key: c.B}, RemovedA: c.RemovedA, RemovedB: c.RemovedB,
			PartContactState: contact.PartContactState{
				Sensor: contact.Sensor(c.Sensor), Begun: c.Begun, Asked: c.Asked, Ignored: c.Ignored, Manifold: -1,
			},
		})
	}
	return p
}

func storePairCache(p *contact.PairState) format.PairCache {
	cache := format.PairCache{
		A: p.A, B: p.B, Position: storeVec(p.Position), Rotation: storeQuat(p.Rotation),
		Leeway: p.Leeway, Hint: storeVec(p.Hint),
		Stale: p.Stale, Waiting: p.Waiting, Driven: p.Driven, Porous: p.Porous,
	}
	for i := range p.Manifolds {
		cache.Manifolds = append(cache.Manifolds, storeManifold(&p.Manifolds[i]))
	}
	for _, c := range p.Contacts {
		cache.Contacts = append(cache.Contacts, format.ContactMeasure{
			Normal: storeVec(c.Normal), Point: storePoint(c.Point), Gap: c.Gap, Manifold: c.Manifold,
		})
	}
	return cache
}

func loadPairCache(p *contact.PairState, cache *format.PairCache) {
	p.Unmeasured = false
	p.Memo = kernel.Memo{
		Position: loadVec(cache.Position), Rotation: loadQuat(cache.Rotation),
		Leeway: cache.Leeway,
	}
	p.Hint = loadVec(cache.Hint)
	p.Stale = cache.Stale
	p.Waiting = cache.Waiting
	p.Driven = cache.Driven
	p.Porous = cache.Porous
	for i := range cache.Manifolds {
		p.Manifolds = append(p.Manifolds, loadManifold(&cache.Manifolds[i]))
	}
	for i, measure := range cache.Contacts {
		c := &p.Contacts[i]
		c.Normal = loadVec(measure.Normal)
		c.Point = loadPoint(measure.Point)
		c.Gap = measure.Gap
		c.Manifold = measure.Manifold
	}
}

func storePoint(p kernel.Point) format.Point {
	return format.Point{Local: storeVec(p.Local), Offset: p.Offset}
}
func loadPoint(p format.Point) kernel.Point {
	return kernel.Point{Local: loadVec(p.Local), Offset: p.Offset}
}

func storeManifold(m *contact.Manifold) format.Manifold {
	stored := format.Manifold{
		Normal: storeVec(m.Normal), Radius: m.Radius, Count: int32(m.Count), Contacts: m.Contacts,
		Friction: m.Friction, Restitution: m.Restitution, Rolling: m.Rolling, Surface: storeVec(m.Surface),
		Delay: m.Delay, Slop: m.Slop, Base: storeVec(m.Base), Material: m.Material,
		NormalImpulses: m.Impulses.Normal, FrictionImpulse: storeVec(m.Impulses.Friction), RollImpulse: storeVec(m.Impulses.Roll),
		TwistImpulse: m.Impulses.Twist, TotalImpulse: m.Impulses.Total,
	}
	for i, point := range m.Points {
		stored.Points[i] = storePoint(point)
	}
	return stored
}

func loadManifold(stored *format.Manifold) contact.Manifold {
	m := contact.Manifold{Contacts: stored.Contacts, Manifold: kernel.Manifold{
		Count: int16(stored.Count), Normal: loadVec(stored.Normal), Radius: stored.Radius,
		Friction: stored.Friction, Restitution: stored.Restitution, Rolling: stored.Rolling, Surface: loadVec(stored.Surface),
		Delay: stored.Delay, Slop: cmp.Or(stored.Slop, body.Slop), Base: loadVec(stored.Base), Material: stored.Material,
		Impulses: kernel.Impulses{
			Normal: stored.NormalImpulses, Friction: loadVec(stored.FrictionImpulse), Roll: loadVec(stored.RollImpulse),
			Twist: stored.TwistImpulse, Total: stored.TotalImpulse,
		},
	}}
	for i, point := range stored.Points {
		m.Points[i] = loadPoint(point)
	}
	return m
}
