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

	foreseen  []velocity // by body ID: what the narrow phase was told
	journeys  []journey
	meetings  []meeting
	workers   []sweeper
	sweepSome func(worker, start, end int)
}

type velocity struct {
	linear, angular kernel.Vec
	menace          float32       // m/s: the speed of the fastest kinematic body near it
	menacer         *contact.Pair // with that body, if there is only one
	wary            bool          // Its journey is searched for dynamic bodies too.
}

// journey is one body's way through the tick.
type journey struct {
	body     *body.Body
	bounce   impact.Waypoint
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
			w.follow(&s.journeys[w.place])
		}
	}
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
	s.foreseen[b.ID] = velocity{linear: b.Linear, angular: b.Angular}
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

// menaceTo returns how far kinematic bodies move against a body in this tick, if any can reach it.
func (s *Stage) menaceTo(b *body.Body, v *velocity, shift geom.Vec3) float64 {
	if b.Kind != body.Dynamic {
		return 0
	}
	menace := float64(float64(v.menace) * s.tick)
	if p := v.menacer; p != nil && menace > 0 { // Kinematic bodies move last, so it is where it was.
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

// Offer takes a body that has just moved if it may have gone through something, and reports whether it did.
func (s *Stage) Offer(worker int, b *body.Body, motion *kernel.State, speed float64, bounce impact.Waypoint) bool {
	lever, thinnest := float64(b.Extent.Reach-b.Extent.Round), float64(b.Extent.Thinnest)
	v := &s.foreseen[b.ID]
	var menace float64
	if v.menace > 0 {
		menace = s.menaceTo(b, v, motion.Shift.Geom())
	}
	// A turn is about twice its quaternion's vector part. This quick bound spares most bodies the rest.
	stepSq := motion.Shift.Geom().LenSq() + float64(4*motion.Turn.V.Geom().LenSq()*lever*lever)
	if 8*stepSq <= thinnest*thinnest && speed*s.tick <= thinnest/2 && menace == 0 && float64(motion.Depth) <= thinnest/4 {
		return false
	}
	angle := max(2*motion.Turn.V.Geom().Len(), b.Angular.Geom().Len()*s.tick)
	travel := motion.Shift.Geom().Len() + float64(angle*lever) + menace
	if bounce.Time > 0 {
		travel += float64(b.Linear.Geom().Len() * s.tick)
	}
	j := journey{body: b, bounce: bounce, pressed: float64(motion.Depth) > thinnest/4}
	if travel <= thinnest/2 && !j.pressed {
		return false
	}
	if !j.pressed && (angle < kernel.FastestTurn/2 || lever == 0) {
		strayed := motion.Shift.Geom().AddScaled(v.linear.Geom(), -s.tick).Len()
		strayed += float64(lever * motion.Turn.V.Geom().Scale(2).AddScaled(v.angular.Geom(), -s.tick).Len())
		strayed += float64(lever * b.Angular.Geom().Sub(v.angular.Geom()).Len() * s.tick) // It may have struck late.
		j.foreseen = strayed+menace < thinnest/4 && !bounce.Bounced
	}
	if (j.foreseen || b.Kind != body.Dynamic) && !s.contacts.NearSensor(b) {
		return false
	}
	v.wary = (b.Bullet || bounce.Bounced) && !j.foreseen && b.Crowding != body.Crowded
	w := &s.workers[worker]
	w.offered = append(w.offered, j)
	return true
}

// Run sweeps the bodies that it took, and then calls done with each.
func (s *Stage) Run(team *jobs.Team, done func(*body.Body)) {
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

	for i := range s.journeys {
		j := &s.journeys[i]
		if b := j.body; j.diverted {
			from := b.Pose()
			b.Place(j.pose.Position, kernel.ToQuat(j.pose.Rotation.Unit()))
			b.SetVelocity(j.linear, j.angular)
			s.contacts.Travel(b, from)
			s.Diverted = append(s.Diverted, b)
		}
		done(j.body)
	}
	s.report()
}

func (s *Stage) report() {
	for i := range s.workers {
		w := &s.workers[i]
		s.meetings = append(s.meetings, w.met...)
		w.met = w.met[:0]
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
