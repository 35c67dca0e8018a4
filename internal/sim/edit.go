package sim

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/broad"
	"github.com/clinker-physics/clinker/internal/contact"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/island"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// edits gathers the changes to each body, so that any number of them cost one commit.
type edits struct {
	pending []edit
	editOf  []int32 // by body ID: 1 + its place in pending
	barred  []bool  // by body ID: its data is bad
	count   int     // of the bodies that take part
}

type edit struct {
	body            *body.Body
	region          geom.Box // in body space, around the colliders that were set
	linear, angular geom.Vec3

	reshaped, teleported, launched bool
}

// Traits are all of a body's settings.
type Traits struct {
	body.Options
	GravityScale, LinearDamping, AngularDamping float32
	Override                                    body.Override
}

func (s *Sim) edit(b *body.Body) *edit {
	if s.editOf[b.ID] == 0 {
		s.pending = append(s.pending, edit{body: b, region: geom.Nowhere})
		s.editOf[b.ID] = int32(len(s.pending))
	}
	return &s.pending[s.editOf[b.ID]-1]
}

// NewBody adds a dynamic body with no parts at the origin.
func (s *Sim) NewBody(key uint64, tag body.Tag) *body.Body {
	b := &body.Body{Key: key, Tag: tag, Index: unlisted}
	b.Rotation.W = 1
	if last := len(s.freeIDs) - 1; last >= 0 {
		b.ID, s.freeIDs = s.freeIDs[last], s.freeIDs[:last]
		s.bodies[b.ID] = b
	} else {
		b.ID = int32(len(s.bodies))
		s.bodies, s.editOf, s.barred = append(s.bodies, b), append(s.editOf, 0), append(s.barred, false)
		s.nodes = append(s.nodes, island.None)
	}
	s.edit(b).reshaped = true
	return b
}

// RemoveBody takes a body away for good.
func (s *Sim) RemoveBody(b *body.Body) {
	s.withdraw(b)
	s.bodies[b.ID], s.editOf[b.ID], s.barred[b.ID], s.freeIDs = nil, 0, false, append(s.freeIDs, b.ID)
}

// Holds reports whether b has not been removed.
func (s *Sim) Holds(b *body.Body) bool {
	return uint(b.ID) < uint(len(s.bodies)) && s.bodies[b.ID] == b
}

// Bar keeps a body out of the simulation, or lets it back in.
func (s *Sim) Bar(b *body.Body, barred bool) {
	if s.barred[b.ID] != barred {
		s.barred[b.ID] = barred
		s.edit(b)
	}
}

// Barred reports whether a body is barred.
func (s *Sim) Barred(b *body.Body) bool { return s.barred[b.ID] }

// wakeJoined wakes what is jointed to a body that has come, gone or been moved.
func (s *Sim) wakeJoined(b *body.Body) {
	for _, j := range b.Joints {
		s.Wake(j.Other(b))
	}
}

// withdraw takes b out of every stage, and wakes what it held up.
func (s *Sim) withdraw(b *body.Body) {
	if !b.Present {
		return
	}
	b.Present, b.Awake, s.unsettled = false, false, true
	s.count--
	s.wakeJoined(b)
	s.dropPairs(b)
}

func (s *Sim) dropPairs(b *body.Body) {
	for p := range s.contacts.Of(b) {
		other, touched := p.Other(b), len(p.Manifolds) > 0
		if s.contacts.Remove(p); touched {
			s.Wake(other)
		}
	}
	s.broad.Remove(b)
}

// SetTraits changes a body's settings.
func (s *Sim) SetTraits(b *body.Body, t Traits) {
	now := Traits{Options: b.Options, GravityScale: b.GravityScale, LinearDamping: b.LinearDamping, AngularDamping: b.AngularDamping}
	if b.Override != nil {
		now.Override = *b.Override
	}
	if t == now {
		return
	}
	if t.Kind != b.Kind {
		s.withdraw(b)
		s.unsorted = s.unsorted || b.Index != unlisted
	}
	e := s.edit(b)
	e.reshaped = e.reshaped || t.Kind != b.Kind || t.Locks != b.Locks || t.Override != now.Override
	b.Options, b.GravityScale, b.LinearDamping, b.AngularDamping, b.Override = t.Options, t.GravityScale, t.LinearDamping, t.AngularDamping, nil
	if t.Override != (body.Override{}) {
		b.Override = new(t.Override)
	}
}

// Teleport puts a body somewhere else.
func (s *Sim) Teleport(b *body.Body, origin geom.Vec3, rotation kernel.Quat) {
	b.Place(origin, rotation)
	b.Settle()
	s.edit(b).teleported = true
}

// Launch sets the velocity that a body has after the commit, at its centre of mass then.
func (s *Sim) Launch(b *body.Body, linear, angular geom.Vec3) {
	e := s.edit(b)
	e.linear, e.angular, e.launched = linear, angular, true
}

// SetPart adds a part to b or changes it.
func (s *Sim) SetPart(b *body.Body, p *body.Part, spec body.Spec) {
	if p.Body == b && p.Spec == spec {
		return
	}
	b.SetPart(p, spec)
	s.PartsFolded++
	e := s.edit(b)
	if e.reshaped = true; spec.Collides && b.Present {
		e.region = e.region.Union(p.Bounds())
	}
}

// RemovePart takes a part off its body for good.
func (s *Sim) RemovePart(p *body.Part) {
	if p.Body.RemovePart(p); s.Holds(p.Body) {
		s.edit(p.Body).reshaped = true
	}
}

// Commit makes the edits take effect, and then calls done for each edited body.
func (s *Sim) Commit(done func(b *body.Body)) {
	for i := range s.pending {
		if e := &s.pending[i]; s.Holds(e.body) {
			s.commit(e)
			s.editOf[e.body.ID] = 0
			done(e.body)
		}
	}
	const kept = 1024 // Loading a level should not hold on to memory for ever.
	if clear(s.pending); cap(s.pending) > kept+2*len(s.Awake()) {
		s.pending = nil
	}
	s.pending = s.pending[:0]
	s.broad.Settle()
}

func (s *Sim) commit(e *edit) {
	b := e.body
	s.invalidatePairs(e)
	sensing := b.Sensing
	if e.reshaped {
		s.MassUpdates++
		if b.Commit() {
			s.CompoundRebuilds++
		}
	}
	if e.launched {
		b.SetVelocity(e.linear, e.angular)
		b.HasTarget = false
	}
	if b.Kind == body.Static {
		b.SetVelocity(geom.Vec3{}, geom.Vec3{})
	}
	if s.barred[b.ID] || !b.Movable() {
		s.withdraw(b)
		return
	}

	if !b.HasColliders() {
		s.dropPairs(b)
	} else if broad.Refit(b, b.Linear.Geom().Scale(s.Tick)) || !s.broad.Has(b) || b.Sensing != sensing {
		s.broad.Set(b)
		s.BroadMoves++
	}
	if !b.Present || e.teleported {
		s.wakeJoined(b)
	}
	if !b.Present {
		b.Present, s.outdated = true, true
		s.count++
		if b.Kind == body.Dynamic {
			s.list(b) // A newcomer is awake without having woken.
		}
	}
	if s.Wake(b); b.Kind == body.Kinematic && b.Moving() {
		s.list(b)
	}
}

// invalidatePairs disturbs only the contacts that an edit can have changed.
func (s *Sim) invalidatePairs(e *edit) {
	b := e.body
	if !b.Present || !e.teleported && !e.reshaped {
		return
	}
	region := e.region
	if region != geom.Nowhere {
		frame := b.Pose().Frame()
		region = frame.Bound(region).Grown(body.Speculative)
	}
	for p := range s.contacts.Of(b) {
		other := p.Other(b)
		touched := e.teleported || slices.ContainsFunc(p.Touches, func(t contact.PartContact) bool { return t.A.Edited || t.B.Edited })
		if touched || region.Overlaps(other.Fat.Geom()) {
			s.contacts.Invalidate(p)
		}
		if len(p.Manifolds) > 0 && (touched || region != geom.Nowhere && region.Overlaps(other.Bounds())) {
			s.Wake(other)
		}
	}
}

// Steer gives a kinematic body a velocity for one tick.
func (s *Sim) Steer(b *body.Body, linear, angular geom.Vec3) {
	b.SetVelocity(linear, angular)
	if b.HasTarget = true; b.Moving() {
		s.list(b)
	}
}
