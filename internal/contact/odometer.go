package contact

import (
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// tracker keeps, in small records by ID, what shows that most pairs need no look.
type tracker struct {
	odometers []odometer
	outlines  []kernel.Outline
}

// odometer holds no less than how far a body's origin has ever moved, and how far it has turned.
type odometer struct {
	moved, turned float64
	speed         float64 // m/s: no less than that of any of its points
}

// Travel records that a body has moved from a pose. It may be called for different bodies at once.
func (s *Set) Travel(b *body.Body, from geom.Pose) {
	if int(b.ID) >= len(s.odometers) {
		return // It has never had a pair.
	}
	o := &s.odometers[b.ID]
	o.moved += b.Origin.Sub(from.Position).Len()
	o.turned += b.Rotation.Geom().Chord(from.Rotation)
}

// Anticipate must be told the [body.Body.Speed] of each body, after the last change to its pose, velocity, shape or fat
// box before an update. Once the set has room for them, it may be called for different bodies at once.
func (s *Set) Anticipate(b *body.Body, speed float64) {
	s.Reserve(int(b.ID) + 1)
	s.outlines[b.ID].Set(&b.Body, &b.Extent, s.step.Tick)
	s.outlines[b.ID].Fat = b.Fat
	s.odometers[b.ID].speed = speed
}

// Outline returns a body's, for [kernel.Appraise] to renew. If the fat box stays the same, [Set.AnticipateSpeed] is then enough.
func (s *Set) Outline(b *body.Body) *kernel.Outline { return &s.outlines[b.ID] }

// AnticipateSpeed is [Set.Anticipate] for a body whose outline is up to date.
func (s *Set) AnticipateSpeed(b *body.Body, speed float64) { s.odometers[b.ID].speed = speed }

// warm fetches all the records, if so many pairs will read most of them. In a row that is many times quicker than in their order.
func (t *tracker) warm(pairs int) {
	const most = 8192 // Those of more bodies would not stay in a core's cache.
	if len(t.outlines) <= min(pairs, most) {
		kernel.PrefetchAll(t.outlines)
		kernel.PrefetchAll(t.odometers)
	}
}

// needsLook reports whether a pair may have drifted, may outrun its slack in this tick, or may bounce.
func (s *Set) needsLook(e *entry) bool {
	speed := s.speed(e)
	reading := s.reading(e)
	if travel := float64(speed * s.tick); travel > 0.99*leastReach { // A kernel rounds otherwise.
		reading += travel
	}
	return !(reading < e.due) || e.bouncy && speed >= s.bounceSpeed
}

func (t *tracker) speed(e *entry) float64 { return t.odometers[e.a].speed + t.odometers[e.b].speed }

func (t *tracker) reading(e *entry) float64 {
	a, b := &t.odometers[e.a], &t.odometers[e.b]
	return a.moved + b.moved + (float64(a.turned*float64(e.armA)) + float64(b.turned*float64(e.armB)))
}

// postpone spares a pair from being looked at until its bodies may have used up the slack. It errs on the
// early side, so no result depends on it.
func (t *tracker) postpone(e *entry, slack float64) {
	const rounding = 1e-5
	p := e.pair
	e.armB = p.B.Extent.Corner
	e.armA = float32(p.Position.Geom().Len()) + p.Leeway + e.armB
	e.due = t.reading(e) + slack - float64(rounding*float64(1+e.armA))
}
