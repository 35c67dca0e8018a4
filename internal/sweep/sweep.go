// Package sweep is continuous collision. A body that moved far enough in a tick to have passed through
// something is put back to its time of impact, and the next tick's contact does the rest.
package sweep

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/broad"
	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/collide"
	"github.com/clinker-physics/clinker/internal/contact"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/sleep"
	"github.com/clinker-physics/clinker/jobs"
)

// Stage sweeps the fast bodies of one world.
type Stage struct {
	broad     *broad.Phase
	contacts  *contact.Set
	fast      []*body.Body
	stops     []stop // by place in fast
	workers   []sweeper
	sweepSome func(worker, start, end int)
}

// New returns a stage for a team of the given size.
func New(workers int, broad *broad.Phase, contacts *contact.Set) *Stage {
	s := &Stage{broad: broad, contacts: contacts, workers: make([]sweeper, workers)}
	s.sweepSome = s.sweepRange
	return s
}

type stop struct {
	time float64 // 1 if nothing was in the way
	on   *body.Body
}

// Offer takes a body that has just moved if it is fast, and reports whether it did. That compares the
// body's motion with its thickness as a whole, so thin planks do not make a boat fast.
func (s *Stage) Offer(worker int, b *body.Body, motion *kernel.State) bool {
	swing := float64(2 * motion.Turn.V.Geom().Len() * float64(b.Extent.Reach-b.Extent.Round))
	fast := b.Kind == body.Dynamic && motion.Shift.Geom().Len()+swing > float64(b.Extent.Thickness)/2
	if fast {
		s.workers[worker].fast = append(s.workers[worker].fast, b)
	}
	return fast
}

// Run sweeps the bodies that it took in a tick of the given length, and returns them.
func (s *Stage) Run(team *jobs.Team, gravity geom.Vec3, tick float64) []*body.Body {
	s.fast = s.fast[:0]
	for i := range s.workers {
		w := &s.workers[i]
		s.fast = append(s.fast, w.fast...)
		w.fast = w.fast[:0]
	}
	slices.SortFunc(s.fast, func(a, b *body.Body) int { return int(a.Index - b.Index) })
	s.stops = slices.Grow(s.stops[:0], len(s.fast))[:len(s.fast)]
	grain := 16
	if s.contacts.Filter != nil {
		grain = len(s.fast) // The game's filter is only ever called from its own goroutine.
	}
	team.For(len(s.fast), grain, s.sweepSome)

	for i, b := range s.fast {
		if s.stops[i].time < 1 {
			s.rewind(b, s.stops[i], gravity, tick)
		}
	}
	return s.fast
}

func (s *Stage) rewind(b *body.Body, at stop, gravity geom.Vec3, tick float64) {
	pose := b.PoseAt(at.time)
	_, swept := slices.BinarySearchFunc(s.fast, at.on.Index, func(b *body.Body, index int32) int { return int(b.Index - index) })
	if !swept || !at.on.Bullet {
		pose = at.on.Pose().Mul(at.on.PoseAt(at.time).Relative(pose)) // Stay with what was hit.
	}
	from := b.Pose()
	b.Place(pose.Position, kernel.ToQuat(pose.Rotation.Unit()))
	s.contacts.Travel(b, from)
	if b.Medium == nil || !b.Medium.Active { // It has not fallen for the whole tick, and must not bounce as if it had.
		unspent := gravity.Scale(float64(b.GravityScale) * tick * (1 - at.time))
		b.SetVelocity(b.Linear.Geom().Sub(unspent), b.Angular.Geom())
	}
}

// sweeper sweeps one body at a time, in the space of each body that it may hit.
type sweeper struct {
	collide.Scratch
	fast, near    []*body.Body
	theirs, ours  []*body.Part
	pieces        []collide.Convex
	mover, target *body.Body
	first         stop
	_             [64]byte
}

func (s *Stage) sweepRange(worker, start, end int) {
	w := &s.workers[worker]
	for i := start; i < end; i++ {
		b := s.fast[i]
		from := b.PreviousPose().Apply(b.Center.Geom())
		path := bvh.Round(geom.Around(from, geom.Splat(float64(b.Extent.Reach))).Swept(b.WorldCenter().Sub(from)))
		w.near = s.broad.Near(&path, !b.Bullet, w.near[:0])
		slices.SortFunc(w.near, sleep.ByKindAndKey)
		w.mover, w.first = b, stop{time: 1}
		for _, w.target = range w.near {
			if w.target != b && !body.Muted(b, w.target) {
				w.against(s.contacts.Filter)
			}
		}
		s.stops[i] = w.first
	}
}

func (w *sweeper) seen(time float64) geom.Pose {
	return w.target.PoseAt(time).Relative(w.mover.PoseAt(time))
}

func (w *sweeper) against(filter func(a, b *body.Part) bool) {
	from, to, center := w.seen(0), w.seen(1), w.mover.Center.Geom()
	shift, angle := to.Apply(center).Sub(from.Apply(center)), from.Rotation.Inverse().Mul(to.Rotation).Log().Len()
	swing := float64(1.3 * angle * float64(w.mover.Extent.Reach-w.mover.Extent.Round)) // Blending turns unevenly.
	start, back := from.Frame(), from.Inverse().Frame()
	path := start.Bound(w.mover.Extent.Core.Geom()).Grown(float64(w.mover.Extent.Round) + swing).Swept(shift)

	w.theirs = w.target.Colliders(path, w.theirs[:0])
	slices.SortFunc(w.theirs, body.ByKey)
	for _, theirs := range w.theirs {
		whole := theirs.Convex(geom.Pose{Rotation: geom.Identity})
		w.pieces = w.Pieces(&whole, path, w.pieces[:0])
		for i := 0; i < len(w.pieces) && !theirs.Sensor; i++ {
			piece := &w.pieces[i]
			if piece.IsTriangle() && !w.crosses(piece.Front(), from.Apply(center), to.Apply(center)) {
				continue
			}
			w.ours = w.mover.Colliders(back.Bound(piece.Bounds().Swept(shift.Neg()).Grown(swing)), w.ours[:0])
			slices.SortFunc(w.ours, body.ByKey)
			for _, ours := range w.ours {
				if ours.Sensor || !ours.Sees(theirs) {
					continue
				}
				place := func(time float64) geom.Frame { return w.seen(time).Mul(ours.Pose).Frame() }
				time, hit := w.impact(piece, collide.Sweep{Shape: ours.Shape, Place: place, Shift: shift, Swinging: swing})
				if hit && time < w.first.time && (filter == nil || filter(theirs, ours)) {
					w.first = stop{time, w.target}
				}
			}
		}
	}
}

// crosses reports whether the mover's centre starts in front of a plane and ends within its reach of it.
func (w *sweeper) crosses(front geom.Plane, from, to geom.Vec3) bool {
	return front.Height(from) >= 0 && front.Height(to) <= float64(w.mover.Extent.Reach)
}

// impact stops a shape only if its inner half would hit. Its surface alone grazes every seam
// of a floor that it slides on, and a shallow overlap is the solver's to undo.
func (w *sweeper) impact(piece *collide.Convex, whole collide.Sweep) (time float64, hit bool) {
	middle := whole.Shape.Middle()
	for _, share := range [...]float64{0.5, 0.02} { // The second is for a shape that is half sunk already.
		inner := whole
		inner.Shape.Size = whole.Shape.Size.Scale(share)
		inner.Place = func(time float64) geom.Frame {
			frame := whole.Place(time)
			frame.Origin = frame.Apply(middle.Scale(1 - share))
			return frame
		}
		time, hit = w.Impact(piece, &inner, min(body.Slop, whole.Shape.Thickness()/4), 1)
		if !hit || time > 0 {
			break
		}
	}
	if !hit || time == 0 {
		return 1, false
	}
	start := collide.Convex{Shape: whole.Shape, Frame: whole.Place(0)}
	if w.Exact(piece, &start).Separation > body.Slop {
		time, _ = w.Impact(piece, &whole, body.Slop, time)
	}
	return time, true
}
