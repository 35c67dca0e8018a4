package mechanism

import (
	"math"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
)

// A motor that seeks a target goes no faster than it could stop from with half its force. The other half is for its load.

// approachSpeed returns the speed of a servo that is some way off, and can brake at some acceleration.
func approachSpeed(off, fastest, braking float64) float64 {
	return min(body.ServoGain*off, fastest, math.Sqrt(braking*off))
}

// weighServos finds how hard each servo can brake, from the inertia that it feels through the whole machine.
func (s *system) weighServos() {
	probes := 32 // Each costs a solve. Any others take the bulk, and so are slow but safe.
	braking := func(force, off float64, x *axis, l *link, along *coordinate) float64 {
		if body.ServoGain*body.ServoGain*off < force/x.bulk || probes == 0 {
			return force / x.bulk
		}
		probes--
		return force / geom.Clamp(s.inertiaAlong(l, along, x), x.least, x.bulk)
	}
	for i := range s.joints {
		j := &s.joints[i]
		for _, r := range s.rowsOf(&j.link) {
			if x := &s.axes[r.axis]; r.motive() && x.freedom.Gain > 0 {
				off := math.Abs(float64(x.freedom.Target) - x.position)
				x.braking = braking(float64(x.freedom.MaxForce), off, x, &j.link, &x.coordinate)
			}
		}
		if j.driven() {
			var along coordinate
			axes, off := s.axesOf(&j.link), j.offTarget()
			axes = axes[len(axes)-3:]
			for k := range axes {
				along.angular = along.angular.AddScaled(axes[k].angular, off.Unit().At(k))
			}
			axes[0].braking = braking(j.extras.Drive.MaxTorque, off.Len(), &axes[0], &j.link, &along)
		}
	}
}

// inertiaAlong returns the impulse that would give a coordinate a unit rate, but for the rows of its own axis.
func (p *problem) inertiaAlong(l *link, along *coordinate, own *axis) float64 {
	clear(p.change)
	l.apply(p.change, along.linear, along.angular)
	p.direct()
	a, b := twistOf(&p.change[l.a]), twistOf(&p.change[l.b])
	return 1/max(along.along(l.relative(&a, &b)), 1e-100) - own.stiffness
}

// offTarget returns how far a driven ball is turned from its target, about the axes of its drive's rows.
func (j *joint) offTarget() geom.Vec3 { return geom.V([3]float64(j.positions[moreSlot:])) }

// drive returns a driven ball's rows. Their torque is bounded as a whole, as friction is.
func (j *joint) drive(p *problem, h float64) resistance {
	const leeway = 0.005
	rows := p.rows[j.rows.end-3 : j.rows.end]
	firmest := p.axes[rows[0].axis].stop / motorSoftness
	return resistance{rows: rows, limit: j.extras.Drive.MaxTorque * h, leeway: leeway, firmest: firmest}
}

func (j *joint) aimDrive(p *problem, h float64) {
	off, rows := j.offTarget(), j.drive(p, h).rows
	spin := off.Unit().Scale(-approachSpeed(off.Len(), j.extras.Drive.MaxSpeed, p.axes[rows[0].axis].braking))
	for i := range rows {
		rows[i].target = spin.At(i)
	}
}
