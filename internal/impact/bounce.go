package impact

import (
	"cmp"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/contact"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// Steps is how the solver divides time.
type Steps struct {
	Tick, Substep float64 // s
}

// Bouncer finds a tick's bounces before the solver runs, and applies them in order of time.
type Bouncer struct {
	Steps
	contacts *contact.Set
	hits     *Hits

	flights []flight
	slots   []int32 // by body ID: 1 + its place in flights, or 0
	due     []candidate
	next    []candidate
	late    []candidate  // They strike just after the tick.
	changed []*body.Body // in this round
	pressed []pressure

	// Of one bounce.
	pairs   []*contact.Pair
	movers  []Mover
	points  []Point
	patches []patch
}

// candidate is a manifold, with the flights of its bodies.
type candidate struct {
	pair     *contact.Pair
	manifold int
	a, b     int32
	time     float64
	speed    float64 // at which it strikes then
}

type pressure struct {
	manifold *contact.Manifold
	impulse  float32
}

// patch is a manifold's run of the points of a bounce.
type patch struct {
	candidate
	first, end int
}

// NewBouncer returns a bouncer that reports to hits.
func NewBouncer(steps Steps, contacts *contact.Set, hits *Hits) *Bouncer {
	return &Bouncer{Steps: steps, contacts: contacts, hits: hits}
}

// Run changes the velocities of the bodies that bounce in the coming tick.
func (s *Bouncer) Run() {
	for i := range s.flights {
		s.slots[s.flights[i].body.ID] = 0
	}
	clear(s.flights)
	s.flights, s.next, s.late = s.flights[:0], s.next[:0], s.late[:0]
	for _, p := range s.contacts.Striking {
		s.consider(p, true)
	}

	// A round takes the manifolds whose bodies the last one changed. What the budget leaves, the solver stops dead.
	const spare, perStrike = 1024, 16
	s.next = inOrder(s.next)
	budget := spare + perStrike*len(s.next)
	for round := 0; len(s.next) > 0 && budget > 0; round++ {
		s.due, s.next = inOrder(s.next), s.due[:0]
		s.changed = s.changed[:0]
		for _, c := range s.due {
			untouched := max(s.flights[c.a].round, s.flights[c.b].round) <= round
			if untouched || s.schedule(&c) {
				s.bounce(&c, round)
			}
		}
		budget -= len(s.due)
		for _, b := range s.changed {
			for p := range s.contacts.Of(b) {
				s.consider(p, false)
			}
		}
	}
	for i := range s.flights {
		s.shiftManifolds(&s.flights[i])
	}
	slices.SortFunc(s.late, func(c, d candidate) int { return cmp.Or(byKeys(c, d), cmp.Compare(d.speed, c.speed)) })
	for _, c := range slices.CompactFunc(s.late, same) {
		s.spare(&c)
	}
}

func byKeys(c, d candidate) int {
	return cmp.Or(cmp.Compare(c.pair.B.Key, d.pair.B.Key), cmp.Compare(c.pair.A.Key, d.pair.A.Key), c.manifold-d.manifold)
}

func same(c, d candidate) bool { return c.pair == d.pair && c.manifold == d.manifold }

// inOrder sorts candidates by time, and leaves each once.
func inOrder(list []candidate) []candidate {
	slices.SortFunc(list, func(c, d candidate) int {
		if c.time != d.time {
			return cmp.Compare(c.time, d.time)
		}
		return byKeys(c, d)
	})
	return slices.CompactFunc(list, same)
}

// consider lists the manifolds of a pair that strike.
func (s *Bouncer) consider(p *contact.Pair, landing bool) {
	for i := range p.Manifolds {
		m := &p.Manifolds[i]
		if m.Restitution == 0 && (!landing || !s.lands(p, m)) {
			continue
		}
		switch c := s.candidate(p, i); {
		case s.schedule(&c):
			s.next = append(s.next, c)
		case c.time <= s.Tick+float64(2*s.Substep):
			s.late = append(s.late, c)
		}
	}
}

// lands reports whether a manifold is the flat landing of a free body. That needs an impact of its own even
// with no bounce, since the solver would not balance its friction and normal impulses in time.
func (s *Bouncer) lands(p *contact.Pair, m *contact.Manifold) bool {
	if !p.Landing() || m.Count == 1 {
		return false
	}
	if p.A.Kind != body.Dynamic {
		return s.falls(p.B)
	}
	return s.alone(p, p.A) && s.alone(p, p.B) // Taken in turn, the blows of several would set it spinning.
}

// alone reports whether a body touches no dynamic body but that of one pair.
func (s *Bouncer) alone(p *contact.Pair, b *body.Body) bool {
	for q := range s.contacts.Of(b) {
		if q != p && len(q.Manifolds) > 0 && q.A.Kind == body.Dynamic {
			return false
		}
	}
	return !held(b)
}

func held(b *body.Body) bool { return len(b.Joints) > 0 || b.Medium != nil && b.Medium.Active }

// spare keeps the solver, which looks a substep ahead, from braking an impact that belongs to the next tick.
func (s *Bouncer) spare(c *candidate) {
	m := &c.pair.Manifolds[c.manifold]
	for i := range m.Count {
		m.Points[i].Offset -= float32(c.speed * s.Substep)
	}
	s.contacts.Expire(c.pair)
}

func (s *Bouncer) candidate(p *contact.Pair, manifold int) candidate {
	return candidate{pair: p, manifold: manifold, a: s.enlist(p.A), b: s.enlist(p.B)}
}

func (s *Bouncer) enlist(b *body.Body) int32 {
	for int(b.ID) >= len(s.slots) {
		s.slots = append(s.slots, 0)
	}
	if s.slots[b.ID] == 0 {
		f := flight{body: b, last: -s.Tick}
		if s.falls(b) {
			f.fall = s.contacts.Gravity.Scale(float64(b.GravityScale)).AddScaled(b.Force.Geom(), 1/b.Mass)
			f.fall = f.fall.Mul(b.InverseMass.Geom()).Scale(b.Mass)
			f.skew = f.fall.Scale(s.Substep / float64(int(2)<<b.Level))
		}
		s.flights = append(s.flights, f)
		s.slots[b.ID] = int32(len(s.flights))
	}
	return s.slots[b.ID] - 1
}

// falls reports whether nothing holds a body up. Any other is taken to keep its velocity.
func (s *Bouncer) falls(b *body.Body) bool {
	if b.Kind != body.Dynamic || held(b) {
		return false
	}
	for p := range s.contacts.Of(b) {
		for i := range p.Manifolds {
			if p.Manifolds[i].Impulses.Normal != [kernel.MaxPoints]float32{} {
				return false
			}
		}
	}
	return true
}

// opening is the gap at a manifold's point as a function of time: gap + rate·t + curve·t²/2.
type opening struct {
	gap, rate, curve float64
	armA, armB       geom.Vec3
}

func (o *opening) at(time float64) float64 {
	return o.gap + float64(time*(o.rate+float64(o.curve*time*0.5)))
}

func (o *opening) speedAt(time float64) float64 { return -o.rate - float64(o.curve*time) }

// openings returns the normal of a manifold, and the opening of each of its points.
func (s *Bouncer) openings(c *candidate, points *[kernel.MaxPoints]opening) (normal geom.Vec3, _ []opening) {
	p, a, b := c.pair, &s.flights[c.a], &s.flights[c.b]
	m := &p.Manifolds[c.manifold]
	plane := m.Plane(p.A.Pose(), p.B.Pose())
	normal = plane.Normal.Unit()
	velocity := p.B.Linear.Geom().Add(b.skew).Sub(p.A.Linear.Geom()).Sub(a.skew)
	apart := p.B.WorldCenter().Sub(p.A.WorldCenter()).AddScaled(velocity, float64(m.Delay))
	for i, point := range m.Points[:m.Count] {
		o := &points[i]
		o.armB = p.B.Rotation.Geom().Rotate(point.Local.Geom()).Sub(p.B.Arm.Geom()).AddScaled(normal, -float64(m.Radius))
		o.gap = plane.Gap(point)
		o.armA = o.armB.Add(apart)
		leverA, leverB := o.armA.Cross(normal), o.armB.Cross(normal)
		o.gap += b.shift.Sub(a.shift).Dot(normal) + b.turn.Dot(leverB) - a.turn.Dot(leverA)
		o.rate = velocity.Dot(normal) + p.B.Angular.Geom().Dot(leverB) - p.A.Angular.Geom().Dot(leverA)
		o.curve = b.fall.Sub(a.fall).Dot(normal)
	}
	return normal, points[:m.Count]
}

// schedule finds when a manifold first strikes hard enough to bounce, and reports whether it does in this tick.
// If it is already sunk in, that was in the last tick.
func (s *Bouncer) schedule(c *candidate) bool {
	var space [kernel.MaxPoints]opening
	normal, points := s.openings(c, &space)
	least := s.contacts.LeastStrike(c.pair, &c.pair.Manifolds[c.manifold], normal)

	earliest := max(s.flights[c.a].last, s.flights[c.b].last)
	c.time = math.Inf(1)
	for i := range points {
		o := &points[i]
		speed := math.Sqrt(max(0, float64(o.rate*o.rate)-float64(2*o.curve*o.gap)))
		time := max(2*o.gap/(speed-o.rate), earliest)
		if min(speed, o.speedAt(time), o.speedAt(max(time, 0))) > least && time < c.time {
			c.time, c.speed = time, speed
		}
	}
	return c.time <= s.Tick
}

// bounce resolves a manifold together with all that backs its bodies, or touches them at the same moment.
func (s *Bouncer) bounce(c *candidate, round int) {
	const mostPairs = 16
	s.pairs = append(s.pairs[:0], c.pair)
	s.pairs = s.contacts.Fixed(c.pair.B, s.pairs)
	if c.pair.A.Kind == body.Dynamic {
		s.pairs = s.contacts.Fixed(c.pair.A, s.pairs)
	}
	s.movers = slices.Grow(s.movers[:0], mostPairs+1) // Points hold pointers into it.
	s.movers = append(s.movers, s.flights[c.a].moverAt(c.time), s.flights[c.b].moverAt(c.time))
	s.points, s.patches = s.points[:0], s.patches[:0]
	for i, p := range s.pairs[:min(len(s.pairs), mostPairs)] {
		a, b := &s.movers[0], &s.movers[1]
		if i > 0 && p == c.pair {
			continue
		}
		if i > 0 {
			if p.B == c.pair.A {
				b = a
			}
			s.movers = append(s.movers, MoverOf(&p.A.Body))
			a = &s.movers[len(s.movers)-1]
		}
		for k := range p.Manifolds {
			touching := s.candidate(p, k)
			touching.time = c.time
			if blocked := s.addPoints(&touching, a, b, i == 0 && k == c.manifold); blocked {
				return
			}
		}
	}
	Resolve(s.points)
	for i := range s.patches {
		s.report(&s.patches[i])
	}
	for i, slot := range [...]int32{c.a, c.b} {
		if f := &s.flights[slot]; f.body.Kind == body.Dynamic {
			if f.round <= round {
				s.changed = append(s.changed, f.body)
			}
			f.bounce(&s.movers[i], c.time, round)
		}
	}
}

// addPoints takes the points of a manifold that touch at its time. It reports whether the manifold would have
// stopped the body well before then.
func (s *Bouncer) addPoints(c *candidate, a, b *Mover, leading bool) (blocked bool) {
	var space [kernel.MaxPoints]opening
	normal, points := s.openings(c, &space)
	m := &c.pair.Manifolds[c.manifold]
	nearest := math.Inf(1)
	for i := range points {
		o := &points[i]
		nearest = min(nearest, o.at(c.time))
		blocked = blocked || !leading && m.Delay > 0 && m.Restitution == 0 && o.at(c.time) < min(o.gap, 0)-body.Speculative
	}
	level := float64(m.Slop * 0.25)
	if leading {
		level += max(nearest, 0)
	}
	first := len(s.points)
	for i := range points {
		if o := &points[i]; o.at(c.time) <= level {
			s.points = append(s.points, Point{
				A: a, B: b, ArmA: o.armA, ArmB: o.armB, Normal: normal,
				Surface:  c.pair.A.Rotation.Geom().Rotate(m.Surface.Geom()),
				Friction: float64(m.Friction), Restitution: float64(m.Restitution),
			})
		}
	}
	s.patches = append(s.patches, patch{*c, first, len(s.points)})
	return blocked
}

// report runs before the flights have taken the bounce.
func (s *Bouncer) report(p *patch) {
	var impulse, fastest float64
	for i := p.first; i < p.end; i++ {
		impulse += s.points[i].Impulse
		fastest = max(fastest, s.points[i].Speed())
	}
	if impulse <= 0 {
		return
	}
	s.pressed = append(s.pressed, pressure{&p.pair.Manifolds[p.manifold], float32(impulse)})
	if fastest <= s.hits.Speed {
		return
	}
	a, b, point := &s.flights[p.a], &s.flights[p.b], &s.points[p.first]
	blow := Blow{Pair: p.pair, Manifold: p.manifold, PoseA: a.poseAt(p.time), PoseB: b.poseAt(p.time), Impulse: impulse}
	slope := p.pair.B.Angular.Geom().Sub(p.pair.A.Angular.Geom()).Cross(point.Normal)
	blow.SetApproach(p.pair.B.Pose().Rotation, point.ArmB, point.Speed(), slope)
	s.hits.Share(&blow)
}

// shiftManifolds shows the solver the gaps of the body's true way. Those that it has bounced from have none.
func (s *Bouncer) shiftManifolds(f *flight) {
	if f.round == 0 {
		return
	}
	for p := range s.contacts.Of(f.body) {
		other := s.flightOf(p.Other(f.body))
		if len(p.Manifolds) == 0 || other.round > 0 && p.A == f.body { // The other's turn covers both.
			continue
		}
		a, b := other, f
		if p.A == f.body {
			a, b = f, other
		}
		for k := range p.Manifolds {
			m := &p.Manifolds[k]
			plane := m.Plane(p.A.Pose(), p.B.Pose())
			for i := range int(m.Count) {
				point, normal := p.Locate(m, i)
				moved := b.shift.Add(b.turn.Cross(point.Sub(p.B.WorldCenter())))
				moved = moved.Sub(a.shift).Sub(a.turn.Cross(point.Sub(p.A.WorldCenter())))
				m.Points[i].Offset -= float32(max(moved.Dot(normal), -max(plane.Gap(m.Points[i]), 0)))
			}
		}
		s.contacts.Expire(p)
	}
}

var steady flight

func (s *Bouncer) flightOf(b *body.Body) *flight {
	if int(b.ID) >= len(s.slots) || s.slots[b.ID] == 0 {
		return &steady
	}
	return &s.flights[s.slots[b.ID]-1]
}

// Waypoint is where a body last bounced, at a share of the tick.
type Waypoint struct {
	Bounced bool
	Time    float64
	Pose    geom.Pose
}

// Land corrects a body that the solver has just moved, and returns where it last bounced. It
// may be called for different bodies at once.
func (s *Bouncer) Land(b *body.Body, motion *kernel.State) Waypoint {
	f := s.flightOf(b)
	if f.shift == (geom.Vec3{}) && f.turn == (geom.Vec3{}) {
		return Waypoint{Bounced: f.round > 0}
	}
	f.land(motion)
	return Waypoint{Bounced: true, Time: max(0, f.last/s.Tick), Pose: f.where}
}

// Credit adds the bounces to the impulses that the solver has stored.
func (s *Bouncer) Credit() {
	for _, p := range s.pressed {
		p.manifold.Impulses.Total += p.impulse
	}
	s.pressed = s.pressed[:0]
}
