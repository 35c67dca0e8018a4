package contact

import (
	"math"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/collide"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// motion is how B is about to move against A. A part that is fast gets the contact of its time of impact, so
// that the solver stops it there with the rest of its island; and one that is about to miss gets none.
type motion struct {
	reach float64 // the pair's speculative distance
	path  collide.Path
	swift bool // Some part may be fast.
	slow  bool // None moves enough for its path to matter.

	// Of the part of B that is being measured.
	pace     pace
	shift    geom.Vec3
	swing    float64
	margin   float64
	round    float64 // the sum of its radius and the other's
	foreseen bool    // Its contact, or its having none, depends on its velocity.
	plotted  bool    // sweep is its own.
	sweep    collide.Sweep
	moved    collide.Convex
}

type pace uint8

const (
	creeping pace = iota
	passing       // The contacts that it has are checked against its path.
	sweeping      // Its whole path is searched.
)

// turnOf returns the rotation vector of a body's next tick, if that moves its surface and is not too fast.
func turnOf(b *body.Body, tick float64) geom.Vec3 {
	turn := b.Angular.Geom().Scale(tick)
	if b.Extent.Reach == b.Extent.Round || turn.LenSq() > kernel.FastestTurn*kernel.FastestTurn {
		return geom.Vec3{}
	}
	return turn
}

// travel returns the motion of B against A in world axes, and the most that it moves any point.
func (p *Pair) travel(tick float64) (shift, turn geom.Vec3, most float64) {
	shift = p.B.Linear.Geom().Sub(p.A.Linear.Geom()).Scale(tick)
	turnA := turnOf(p.A, tick)
	shift = shift.Sub(turnA.Cross(p.B.WorldCenter().Sub(p.A.WorldCenter())))
	turn = turnOf(p.B, tick).Sub(turnA)
	return shift, turn, shift.Len() + float64(turn.Len()*float64(p.B.Extent.Reach-p.B.Extent.Round))
}

// leastReach is what a body falls from rest in a tick, and a little more.
const leastReach = 0.6 * body.Slop

// reach returns the gap within which the pair gets a contact. It is less between thin bodies, or each card of a
// pack would have one with twenty others.
func (p *Pair) reach() float64 {
	if p.A.Kind != body.Dynamic {
		return body.Speculative
	}
	return geom.Clamp(2*float64(p.A.Extent.Thickness+p.B.Extent.Thickness), leastReach, body.Speculative)
}

// fastTravel returns how far two things may move in a tick before they could sink too far into each other. Against
// a body that cannot yield, only the other's thickness counts.
func (p *Pair) fastTravel(thicknessA, thicknessB float64) float64 {
	if p.lopsided() { // Its island must be refined before they meet.
		return p.reach()
	}
	if p.A.Kind == body.Dynamic {
		thicknessB = min(thicknessA, thicknessB)
	}
	return max(p.reach(), thicknessB/2)
}

// swiftTravel returns how far the bodies may move in a tick before some part of them may be fast.
func (p *Pair) swiftTravel() float64 {
	return p.fastTravel(float64(p.A.Extent.Thinnest), float64(p.B.Extent.Thinnest))
}

// slowTravel returns how far they may move before any part's path matters, given their [Pair.swiftTravel].
func (p *Pair) slowTravel(swift float64) float64 {
	if len(p.Contacts) == 1 && p.Contacts[0].Begun { // It has nothing to miss.
		return swift
	}
	return float64(min(body.Speculative, min(p.A.Extent.Thinnest, p.B.Extent.Thinnest)/4))
}

// Landing reports whether the pair has a contact that has yet to begin, with a body that cannot yield or at speed.
func (p *Pair) Landing() bool {
	return p.waiting && (p.A.Kind != body.Dynamic || p.B.Linear.Geom().Sub(p.A.Linear.Geom()).LenSq() > hardLanding*hardLanding)
}

const hardLanding = 2 // m/s

// LeastStrike returns the slowest approach along a normal at which one of a pair's manifolds gets an impact of its own.
// A bounce that gravity would undo within three ticks is no more than a tremor.
func (s *Set) LeastStrike(p *Pair, m *Manifold, normal geom.Vec3) float64 {
	fall := float64(math.Abs(s.Gravity.Dot(normal)*float64(p.B.GravityScale)) * s.tick)
	if m.Restitution == 0 {
		return max(2*fall, s.bounceSpeed)
	}
	return max(1.5*fall, s.bounceSpeed) / float64(m.Restitution)
}

// mayStrike reports whether a manifold that is bouncy or landing closes fast enough, and may arrive in this tick.
func (s *Set) mayStrike(p *Pair) bool {
	for i := range p.Manifolds {
		m := &p.Manifolds[i]
		if m.Restitution == 0 && (m.Count == 1 || !p.Landing()) {
			continue
		}
		plane := m.Plane(p.A.Pose(), p.B.Pose())
		// B's point x closes at atOrigin + slope·x.
		atOrigin := p.A.VelocityAt(p.B.Origin).Sub(p.B.VelocityAt(p.B.Origin)).Dot(plane.Normal)
		slope := p.B.Rotation.Geom().Unrotate(p.B.Angular.Geom().Sub(p.A.Angular.Geom()).Cross(plane.Normal))
		least := s.LeastStrike(p, m, plane.Normal) - float64(math.Abs(s.Gravity.Dot(plane.Normal))*s.tick)
		for _, point := range m.Points[:m.Count] {
			closing := atOrigin + slope.Dot(point.Local.Geom().AddScaled(plane.local, -float64(m.Radius)))
			if closing > least && plane.Gap(point) < float64(1.5*closing*s.tick)+body.Slop {
				return p.A.Speed()+p.B.Speed() >= s.bounceSpeed // Slower bodies are not always looked at.
			}
		}
	}
	return false
}

func (n *narrow) predict(p *Pair, tick float64) {
	n.path = collide.Path{Pivot: n.seen.Position}
	if p.B.Center != (kernel.Vec{}) {
		n.path.Pivot = n.seen.Apply(p.B.Center.Geom())
	}
	n.slow, n.swift = true, false
	least := p.slowTravel(p.swiftTravel())
	if p.A.Linear.Geom().Sub(p.B.Linear.Geom()).LenSq()+p.spinSq() <= least*least/(4*tick*tick) {
		return
	}
	shift, turn, travel := p.travel(tick)
	n.slow = travel <= least
	n.swift = !n.slow && travel > p.swiftTravel()
	if !n.slow {
		axes := p.A.Rotation.Geom()
		n.path.Shift, n.path.Turn = axes.Unrotate(shift), axes.Unrotate(turn)
	}
}

// spinSq returns about the square of the speed that the bodies' spins give their surfaces.
func (p *Pair) spinSq() float64 {
	a, b := float64(p.A.Extent.Reach-p.A.Extent.Round), float64(p.B.Extent.Reach-p.B.Extent.Round)
	return float64(p.A.Angular.Geom().LenSq()*a*a) + float64(p.B.Angular.Geom().LenSq()*b*b)
}

// plot finds the pace of a contact's part of B.
func (n *narrow) plot(p *Pair, contact *PartContact, b *collide.Convex) {
	n.pace = creeping
	n.margin = n.reach
	n.foreseen, n.plotted = false, false
	if n.slow || contact.Sensor != NoSensor || contact.Begun && !n.swift {
		return
	}
	n.pace = passing
	n.round = contact.A.Shape.Radius() + b.Shape.Radius()
	n.shift, n.swing = n.path.Cover(b.Center(), contact.B.Lever)
	travel := n.shift.Len() + n.swing
	if n.swift && travel > p.fastTravel(contact.A.Thickness, contact.B.Thickness) {
		n.pace = sweeping
		n.margin += travel
	}
}

// closes reports whether b's path may cross a gap that it has along an axis, and whether that needs looking into.
func (n *narrow) closes(axis *collide.Axis) bool {
	if n.pace == creeping || axis.Separation <= 0 {
		return false
	}
	closing := -n.shift.Dot(axis.Normal)
	if axis.Separation > n.reach {
		return n.pace == sweeping && closing+n.swing > axis.Separation
	}
	// What comes straight at a gap cannot miss, and a round surface falls away only as the square of a sideways step.
	sideways := math.Sqrt(max(0, n.shift.LenSq()-float64(closing*closing)))
	return kernel.LookAhead*closing > axis.Separation && sideways > axis.Separation/4 && sideways*sideways > 2*n.round*kernel.Arrival
}

func (n *narrow) swept(b *collide.Convex) *collide.Sweep {
	if !n.plotted {
		n.sweep.Set(b, &n.path)
		n.plotted = true
	}
	return &n.sweep
}

// foresee returns when b meets a, if it does, and leaves the axis of that time.
func (n *narrow) foresee(a, b *collide.Convex, axis *collide.Axis) (time float64, hit bool) {
	to := collide.Approach{Tolerance: kernel.Arrival, Limit: 1, Margin: body.Speculative, Eager: true}
	near := axis.Separation <= n.reach
	time, hit = n.Advance(a, n.swept(b), &to, axis, &n.moved)
	n.foreseen = n.foreseen || hit || near
	if hit {
		return time, true
	}
	// If it only falls short, it keeps a contact at the end of its path.
	n.sweep.Place(&n.moved, 1)
	if near {
		*axis = n.Measure(a, &n.moved, n.path.Pivot.Add(n.path.Shift), axis.Normal, &to)
	}
	return 1, near && axis.Separation <= n.reach && n.shift.Dot(axis.Normal) < 0
}
