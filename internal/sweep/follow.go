package sweep

import (
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/collide"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/impact"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// sweeper follows one journey at a time.
type sweeper struct {
	*Stage
	offered  []journey
	met      []meeting
	diverted []*body.Body
	place    int // of the journey

	searcher
	clipped []collide.Point
	points  []impact.Point
	movers  [2]impact.Mover
	_       [64]byte
}

// leg is a stretch of a journey, between shares of the tick.
type leg struct {
	from, to   geom.Pose
	begin, end float64
	turn       geom.Vec3 // roughly; the poses cannot tell whole turns
}

// mostLegs bounds the work. A body that has struck so often waits out the tick.
const mostLegs = 12

func (w *sweeper) follow(j *journey) {
	b := j.body
	j.pose = b.Pose()
	j.reference = b.Rotation
	j.linear, j.angular = b.Linear.Geom(), b.Angular.Geom()
	way := leg{from: b.PreviousPose(), to: j.pose, end: 1}
	if j.bounce.Time > 0 {
		way.to, way.end = j.bounce.Pose, min(j.bounce.Time, 0.999)
	}
	var last stop
	anchored := false // It has struck something static.
	for range mostLegs {
		if !j.waiting {
			way.turn = j.angular.Scale((way.end - way.begin) * w.tick)
		}
		stop, stopped := w.search(j, &way)
		if stopped {
			last = stop
			anchored = anchored || stop.theirs.Body.Kind == body.Static
		}
		switch {
		case stopped && w.mustWait(&stop):
			j.diverted, j.waiting = true, true
			j.linear = j.linear.Sub(w.fall(b, stop.time)) // It must not bounce as if it had fallen all the way.
			// The stop was found as the other body sees the way, which is rough if that spins. So all of it is searched again.
			way = leg{from: way.from, to: w.ride(&stop), begin: way.begin, end: 1}
		case stopped:
			j.diverted = true
			j.pose = stop.pose
			w.strike(j, &stop)
			way = w.onward(j, &stop)
		case way.end < 1:
			way = leg{from: way.to, to: j.pose, begin: way.end, end: 1}
		default:
			j.pose = way.to
			if j.diverted {
				j.turnSpinTo(j.pose.Rotation)
			}
			return
		}
	}
	if last.theirs.Body.Kind == body.Kinematic && !anchored { // Crushed between the two, it goes into the kinematic one.
		j.pose = w.ride(&last)
	}
	j.linear = j.linear.Sub(w.fall(b, way.begin))
	j.turnSpinTo(j.pose.Rotation)
	if w.points[0].Impulse == 0 { // It is jammed, and would keep its motion for ever without using it.
		j.linear, j.angular = j.linear.Scale(0.5), j.angular.Scale(0.5)
	}
}

// turnSpinTo restates the spin for another rotation of the body, with the same energy.
func (j *journey) turnSpinTo(rotation geom.Quat) {
	if j.body.Gyroscopic > 0 {
		j.angular = rotation.Unit().Rotate(j.reference.Geom().Unrotate(j.angular))
	}
	j.reference = kernel.ToQuat(rotation.Unit())
}

// fall returns what gravity adds to a body's velocity between a time and the end of the tick.
func (w *sweeper) fall(b *body.Body, time float64) geom.Vec3 {
	if b.Medium != nil && b.Medium.Active {
		return geom.Vec3{}
	}
	return w.contacts.Gravity.Mul(b.InverseMass.Geom()).Scale(b.Mass * float64(b.GravityScale) * w.tick * (1 - time))
}

// mustWait reports whether the solver or the hook must have a say in an impact. That is left to the next tick's contact.
func (w *sweeper) mustWait(at *stop) bool {
	return at.theirs.Body.Kind == body.Dynamic || w.hooked(at.ours, at.theirs)
}

func (w *sweeper) hooked(a, b *body.Part) bool { return w.contacts.Hook != nil && (a.Hook || b.Hook) }

// ride returns where a body ends if it stays with what it has met, unless that may stop there too.
func (w *sweeper) ride(at *stop) geom.Pose {
	target := at.theirs.Body
	if target.Awake && w.foreseen[target.ID].wary {
		return at.pose
	}
	return target.Pose().Mul(at.space.Relative(at.pose))
}

// strike resolves the impact at a stop.
func (w *sweeper) strike(j *journey, at *stop) {
	b, target := j.body, at.theirs.Body
	j.turnSpinTo(at.pose.Rotation)
	turned := b.Body
	turned.Orient(j.reference)
	fall := w.fall(b, at.time)
	j.linear = j.linear.Sub(fall)
	w.movers = [2]impact.Mover{impact.MoverOf(&target.Body), impact.MoverOf(&turned)}
	mover := &w.movers[1]
	mover.Linear, mover.Angular = j.linear, j.angular
	w.findPoints(at)
	impact.Resolve(w.points)
	j.linear, j.angular = mover.Linear.Add(fall), mover.Angular

	hit := impact.Hit{A: at.theirs, B: at.ours, Normal: w.points[0].Normal, Material: at.material}
	for i := range w.points {
		p := &w.points[i]
		hit.Speed = max(hit.Speed, p.Speed())
		hit.Impulse += p.Impulse
		hit.Point = hit.Point.AddScaled(p.ArmB, p.Impulse)
	}
	if hit.Impulse > 0 {
		hit.Point = at.pose.Apply(b.Center.Geom()).AddScaled(hit.Point, 1/hit.Impulse)
		w.met = append(w.met, meeting{hit, w.place})
	}
}

// findPoints lists the points of a stop between the two movers.
func (w *sweeper) findPoints(at *stop) {
	w.clipped = w.clipped[:0]
	radius := at.moved.Shape.Radius()
	if !at.central {
		w.clipped = w.Clip(&at.piece, &at.moved, &at.axis, at.axis.Separation+float64(at.ours.Thickness*0.25), w.clipped)
	}
	if len(w.clipped) == 0 {
		w.clipped = append(w.clipped, collide.Point{Position: at.moved.Center()})
		radius = 0
	}
	a, b, axes := at.theirs, at.ours, at.space.Rotation
	friction, restitution := a.Against(b, at.material)
	normal := axes.Rotate(at.axis.Normal).Unit()
	w.points = w.points[:0]
	for _, point := range collide.Reduce(w.clipped, at.axis.Normal, min(body.Slop, at.ours.Thickness/10)) {
		place := at.space.Apply(point.Position).AddScaled(normal, -radius)
		w.points = append(w.points, impact.Point{
			A: &w.movers[0], ArmA: place.Sub(at.space.Apply(a.Body.Center.Geom())),
			B: &w.movers[1], ArmB: place.Sub(at.pose.Apply(b.Body.Center.Geom())),
			Normal: normal, Surface: axes.Rotate(a.Surface.Geom()).Sub(at.pose.Rotation.Rotate(b.Surface.Geom())),
			Friction: float64(friction), Restitution: float64(restitution),
		})
	}
}

// onward returns the leg from a stop to the end of the tick. It also lifts the body out by as much as it sank.
func (w *sweeper) onward(j *journey, at *stop) leg {
	b, rest := j.body, float64((1-at.time)*w.tick)
	lift := w.points[0].Normal.Mul(b.InverseMass.Geom()).Scale(at.sunk * b.Mass)
	mean := j.linear.AddScaled(w.fall(b, at.time), -0.5)
	// What it has struck also holds it up.
	normal := w.points[0].Normal.Mul(b.InverseMass.Geom()).Unit()
	weight := max(0, -w.fall(b, at.time).Dot(normal))
	if short := w.movers[0].Velocity(w.points[0].ArmA).Sub(mean).Dot(normal); short > 0 {
		support := min(weight, 2*short)
		mean = mean.AddScaled(normal, float64(support*0.5))
		j.linear = j.linear.AddScaled(normal, support)
	}
	center := at.pose.Apply(b.Center.Geom()).AddScaled(mean, rest).Add(lift)
	rotation, spin := b.Coast(j.reference, kernel.ToVec(j.angular), float32(rest))
	j.reference, j.angular = rotation, spin.Geom()
	to := geom.Pose{Position: center.Sub(rotation.Geom().Rotate(b.Center.Geom())), Rotation: rotation.Geom()}
	return leg{from: at.pose, to: to, begin: at.time, end: 1}
}
