// Package sweep is the last line of continuous collision.
//
// The narrow phase foresees where a body's velocity will take it. But a body can also be struck or pressed within a
// tick, rebound into another wall, or spin too fast for the solver to follow. So once bodies have moved, the way of
// each fast one is searched. If it leads into something, the body strikes that there, and goes on for the rest of the tick.
package sweep

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/broad"
	"github.com/clinker-physics/clinker/internal/contact"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/impact"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/jobs"
)

// Stage sweeps the fast bodies of one world.
type Stage struct {
	// Diverted lists the bodies that the last run moved, in no fixed order.
	Diverted []*body.Body

	tick     float64
	broad    *broad.Phase
	contacts *contact.Set
	hits     *impact.Hits

	foreseen []velocity // by body ID: what the narrow phase was told
	journeys []journey
	meetings []meeting
	workers  []sweeper
	done     func(worker int, b *body.Body)

	sweepSome, arriveSome func(worker, start, end int)
}

type velocity struct {
	kernel.Twist
	menace  float32       // m/s: the speed of the fastest kinematic body near it
	menacer *contact.Pair // with that body, if there is only one
	wary    bool          // Its journey is searched for dynamic bodies too.
}

// journey is one body's way through the tick.
type journey struct {
	body     *body.Body
	bounce   *impact.Waypoint
	pressed  bool
	foreseen bool // Only sensors can be in its way.
	waiting  bool // It has met what it must wait at, and heeds only what can be struck at once.
	diverted bool // The rest is where it ends instead.

	pose            geom.Pose
	linear, angular geom.Vec3
	reference       kernel.Quat // the rotation at which it has that spin
}

// meeting is two parts that met on a journey. Those that only crossed have no impulse.
type meeting struct {
	impact.Hit
	journey int
}

// New returns a stage for a team of the given size.
func New(workers int, tick float64, broad *broad.Phase, contacts *contact.Set, hits *impact.Hits) *Stage {
	s := &Stage{tick: tick, broad: broad, contacts: contacts, hits: hits, workers: make([]sweeper, workers)}
	s.sweepSome = func(worker, start, end int) {
		w := &s.workers[worker]
		w.Stage = s
		for w.place = start; w.place < end; w.place++ {
			kernel.Prefetch(s.journeys[min(w.place+2, end-1)].body)
			s.contacts.PrefetchLinks(s.journeys[min(w.place+1, end-1)].body.ID)
			w.follow(&s.journeys[w.place])
		}
	}
	s.arriveSome = s.arriveRange
	return s
}

// Reserve makes room for the bodies whose IDs are below a count.
func (s *Stage) Reserve(count int) {
	if count > len(s.foreseen) {
		s.foreseen = append(s.foreseen, make([]velocity, count-len(s.foreseen))...)
	}
}

// Expect notes the velocity with which an awake body will begin the next step. It may be called for different bodies at once.
func (s *Stage) Expect(b *body.Body) {
	s.foreseen[b.ID] = velocity{Twist: kernel.Twist{Linear: b.Linear, Angular: b.Angular}}
}

// Menace tells the bodies near a kinematic one how fast it is. Against it they may be fast while they are still.
func (s *Stage) Menace(kinematic *body.Body) {
	speed := float32(kinematic.Speed())
	for other, p := range s.contacts.Links(kinematic) {
		v := &s.foreseen[other]
		v.menacer = nil
		if v.menace == 0 {
			v.menacer = p
		}
		v.menace = max(v.menace, speed)
	}
}

// menaceTo narrows how far the kinematic bodies near a body move in this tick to how far they move against it, if any can reach it.
func (s *Stage) menaceTo(b *body.Body, v *velocity, shift geom.Vec3, menace float64) float64 {
	if b.Kind != body.Dynamic {
		return 0
	}
	if p := v.menacer; p != nil { // Kinematic bodies move last, so it is where it was.
		from := b.PreviousPose().Apply(b.Center.Geom())
		spin := p.A.Angular.Geom().Len()
		near := float64(b.Extent.Reach) + shift.Len() + menace // Only what begins so near can reach it.
		menace = min(menace, float64((p.A.VelocityAt(from).Len()+float64(spin*near))*s.tick))
		if p.Room(p.A.Pose().Unapply(from)) > menace+shift.Len() {
			return 0
		}
	}
	return menace
}

// Passage is how a body has moved in a tick. [kernel.Appraisals] explains the lengths.
type Passage struct {
	State                  *kernel.State
	Angle, Travel, Strayed float32
	Bounce                 *impact.Waypoint
}

// Foreseen returns the velocity with which a body began the step.
func (s *Stage) Foreseen(b *body.Body) *kernel.Twist {
	v := &s.foreseen[b.ID]
	if v.menacer != nil {
		kernel.Prefetch(v.menacer) // for the offer that follows
	}
	return &v.Twist
}

// Offer takes a body that has just moved if it may have gone through something, and reports whether it did.
func (s *Stage) Offer(worker int, b *body.Body, p *Passage) bool {
	thinnest, v := float64(b.Extent.Thinnest), &s.foreseen[b.ID]
	travel, pressed := float64(p.Travel), float64(p.State.Depth) > thinnest/4
	if p.Bounce.Time > 0 {
		travel += float64(b.Linear.Geom().Len() * s.tick)
	}
	menace := float64(float64(v.menace) * s.tick)
	if menace > 0 && travel+menace > thinnest/2 {
		menace = s.menaceTo(b, v, p.State.Shift.Geom(), menace)
	}
	if travel+menace <= thinnest/2 && !pressed {
		return false
	}
	followed := p.Angle < kernel.FastestTurn/2 || b.Extent.Reach == b.Extent.Round
	foreseen := !pressed && followed && float64(p.Strayed)+menace < thinnest/4 && !p.Bounce.Bounced
	if (foreseen || b.Kind != body.Dynamic) && !s.contacts.NearSensor(b) {
		return false
	}
	v.wary = (b.Bullet || p.Bounce.Bounced) && !foreseen && b.Crowding != body.Crowded
	w := &s.workers[worker]
	w.offered = append(w.offered, journey{body: b, bounce: p.Bounce, pressed: pressed, foreseen: foreseen})
	return true
}

// Run sweeps the bodies that it took, and then calls done with each, from any worker.
func (s *Stage) Run(team *jobs.Team, done func(worker int, b *body.Body)) {
	s.journeys, s.meetings = s.journeys[:0], s.meetings[:0]
	s.Diverted = s.Diverted[:0]
	for i := range s.workers {
		w := &s.workers[i]
		s.journeys = append(s.journeys, w.offered...)
		w.offered = w.offered[:0]
	}
	grain := 16
	if s.contacts.Filter != nil { // The game's filter is only ever called from its own goroutine, and in a fixed order.
		grain = len(s.journeys)
		slices.SortFunc(s.journeys, func(a, b journey) int { return cmp.Compare(a.body.Index, b.body.Index) })
	}
	team.For(len(s.journeys), grain, s.sweepSome)

	const arrivalsPerJob = 64
	s.done = done
	team.For(len(s.journeys), arrivalsPerJob, s.arriveSome)
	s.report()
}

// arriveRange waits until all have been swept, since each journey goes by where the others ended.
func (s *Stage) arriveRange(worker, start, end int) {
	w := &s.workers[worker]
	for i := start; i < end; i++ {
		j := &s.journeys[i]
		if b := j.body; j.diverted {
			from := b.Pose()
			b.Place(j.pose.Position, kernel.ToQuat(j.pose.Rotation.Unit()))
			b.SetVelocity(j.linear, j.angular)
			s.contacts.Travel(b, from)
			w.diverted = append(w.diverted, b)
		}
		s.done(worker, j.body)
	}
}

func (s *Stage) report() {
	for i := range s.workers {
		w := &s.workers[i]
		s.meetings = append(s.meetings, w.met...)
		w.met = w.met[:0]
		s.Diverted = append(s.Diverted, w.diverted...)
		w.diverted = w.diverted[:0]
	}
	slices.SortStableFunc(s.meetings, func(a, b meeting) int {
		return cmp.Compare(s.journeys[a.journey].body.Index, s.journeys[b.journey].body.Index)
	})
	for _, m := range s.meetings {
		s.contacts.Touch(m.A, m.B)
		if m.Impulse > 0 {
			s.hits.Add(m.Hit)
		}
	}
}
