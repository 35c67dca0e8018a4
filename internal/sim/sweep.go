package sim

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/broad"
	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/collide"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// sweeps holds the bodies that moved far enough in this tick to have passed through something.
// Each is put back to where it first came close, and the next tick's contact does the rest.
type sweeps struct {
	fast      []*body.Body
	stops     []stop // by place in fast
	sweepSome func(worker, start, end int)
}

type stop struct {
	time float64 // 1 if nothing was in the way
	on   *body.Body
}

// isFast compares the body's motion with its thickness as a whole, so thin planks do not make a boat fast.
func isFast(b *body.Body, motion *kernel.State) bool {
	swing := float64(2 * motion.Turn.V.Geom().Len() * float64(b.Extent.Reach-b.Extent.Round))
	return b.Kind == body.Dynamic && motion.Shift.Geom().Len()+swing > float64(b.Extent.Thickness)/2
}

func (s *Sim) sweepFastBodies() {
	s.fast = s.fast[:0]
	for i := range s.workers {
		s.fast, s.workers[i].fast = append(s.fast, s.workers[i].fast...), s.workers[i].fast[:0]
	}
	if len(s.fast) == 0 {
		return
	}
	slices.SortFunc(s.fast, func(a, b *body.Body) int { return int(a.Index - b.Index) })
	s.stops = slices.Grow(s.stops[:0], len(s.fast))[:len(s.fast)]
	grain := 16
	if s.contacts.Filter != nil {
		grain = len(s.fast) // The game's filter is only ever called from its own goroutine.
	}
	s.team.For(len(s.fast), grain, s.sweepSome)

	for i, b := range s.fast {
		if s.stops[i].time < 1 {
			s.rewind(b, s.stops[i])
		}
		if broad.Refit(b, b.Linear.Geom().Scale(s.Tick)) {
			s.workers[0].escaped = append(s.workers[0].escaped, b)
		}
	}
	s.clock(&s.Solver)
}

func (s *Sim) rewind(b *body.Body, at stop) {
	pose := b.PoseAt(at.time)
	if _, swept := slices.BinarySearchFunc(s.fast, at.on.Index, func(b *body.Body, index int32) int { return int(b.Index - index) }); !swept || !at.on.Bullet {
		pose = at.on.Pose().Mul(at.on.PoseAt(at.time).Relative(pose)) // Stay with what was hit.
	}
	from := b.Pose()
	b.Place(pose.Position, kernel.ToQuat(pose.Rotation.Unit()))
	s.contacts.Travel(b, from)
	if b.Medium == nil || !b.Medium.Active { // It has not fallen for the whole tick, and must not bounce as if it had.
		unspent := s.gravity.Scale(float64(b.GravityScale) * s.Tick * (1 - at.time))
		b.SetVelocity(b.Linear.Geom().Sub(unspent), b.Angular.Geom())
	}
}

// sweeper sweeps one body at a time, in the space of each body that it may hit.
type sweeper struct {
	collide.Scratch
	near          []*body.Body
	theirs, ours  []*body.Part
	pieces        []collide.Convex
	mover, target *body.Body
	first         stop
}

func (s *Sim) sweepRange(worker, start, end int) {
	w := &s.workers[worker].sweeper
	for i := start; i < end; i++ {
		b := s.fast[i]
		from := b.PreviousPose().Apply(b.Center.Geom())
		path := bvh.Round(geom.Around(from, geom.Splat(float64(b.Extent.Reach))).Swept(b.WorldCenter().Sub(from)))
		w.near = s.broad.Near(&path, !b.Bullet, w.near[:0])
		slices.SortFunc(w.near, byKindAndKey)
		w.mover, w.first = b, stop{time: 1}
		for _, w.target = range w.near {
			if w.target != b && !muted(b, w.target) {
				w.against(s)
			}
		}
		s.stops[i] = w.first
	}
}

func (w *sweeper) seen(time float64) geom.Pose {
	return w.target.PoseAt(time).Relative(w.mover.PoseAt(time))
}

func (w *sweeper) against(s *Sim) {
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
			if piece.IsTriangle() && (piece.Front().Height(from.Apply(center)) < 0 || piece.Front().Height(to.Apply(center)) > float64(w.mover.Extent.Reach)) {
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
				if hit && time < w.first.time && (s.contacts.Filter == nil || s.contacts.Filter(theirs, ours)) {
					w.first = stop{time, w.target}
				}
			}
		}
	}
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
		if time, hit = w.Impact(piece, &inner, min(body.Slop, whole.Shape.Thickness()/4), 1); !hit || time > 0 {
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
