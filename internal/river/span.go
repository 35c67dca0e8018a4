package river

import "github.com/clinker-physics/clinker/internal/geom"

// span is a river between two knots, as polynomials in a parameter t that runs from 0 to 1.
type span struct {
	middle               [6]geom.Vec3 // seen from above; the coefficients of 1, t, … t⁵
	height, width, speed cubic
	slack                float64 // m/s; slower water is still
}

// newSpan makes the quintic Hermite curve that has the knots' places, headings and curvatures.
func newSpan(from, to *knot) span {
	way := chord(from.Point, to.Point)
	// An arc that leaves its chord at an angle α is longer by α²/6.
	squaredAngles := from.heading.Sub(way.Unit()).LenSq() + to.heading.Sub(way.Unit()).LenSq()
	length := way.Len() * (1 + squaredAngles/12)

	first := from.heading.Scale(length)
	second := rightOf(from.heading).Scale(from.curvature * length * length / 2)
	// What those terms leave to be made up at t = 1, in the place and in its two derivatives.
	place := way.Sub(first).Sub(second)
	rate := to.heading.Scale(length).Sub(first).AddScaled(second, -2)
	bend := rightOf(to.heading).Scale(to.curvature*length*length).AddScaled(second, -2)
	s := span{
		middle: [6]geom.Vec3{
			from.Position.With(1, 0), first, second,
			place.Scale(10).AddScaled(rate, -4).AddScaled(bend, 0.5),
			place.Scale(-15).AddScaled(rate, 7).Sub(bend),
			place.Scale(6).AddScaled(rate, -3).AddScaled(bend, 0.5),
		},
		height: hermite(from.Position.Y, to.Position.Y, float64(from.grade*length), float64(to.grade*length)),
		width:  hermite(from.Width, to.Width, float64(from.widening*length), float64(to.widening*length)),
		speed:  hermite(from.Speed, to.Speed, float64(from.quickening*length), float64(to.quickening*length)),
	}
	// A current that only tended to zero would never carry a body into still water, where it can sleep.
	if min(from.Speed, to.Speed) == 0 {
		s.slack = max(from.Speed, to.Speed) / 200
	}
	return s
}

// station is the middle of a span at some t, seen from above.
type station struct {
	center, heading geom.Vec3
	pace            float64 // m per unit of t
	curvature       float64 // 1/m, to the right
}

func (s *span) station(t float64) station {
	// Horner's rule, for the curve, its derivative and half its second derivative.
	var center, rate, halfBend geom.Vec3
	for i := len(s.middle) - 1; i >= 0; i-- {
		halfBend = rate.AddScaled(halfBend, t)
		rate = center.AddScaled(rate, t)
		center = s.middle[i].AddScaled(center, t)
	}
	pace := rate.Len()
	heading := rate.Scale(1 / pace)
	return station{center, heading, pace, 2 * halfBend.Dot(rightOf(heading)) / (pace * pace)}
}

// paceAt returns the metres per unit of t at an offset to the right, which are fewer on the inside of a bend.
func (s *station) paceAt(offset float64) float64 {
	return s.pace * (1 - float64(s.curvature*offset))
}

// streamline is the water's way through one place.
type streamline struct {
	velocity, slope geom.Vec3
	rate            float64 // of t, per second
}

// streamline takes how far to the right the place is, as a share of the whole width.
func (s *span) streamline(t, side float64) streamline {
	at := s.station(t)
	pace, rise := at.paceAt(side*s.width.at(t)), s.height.rate(t)
	tangent := at.heading.Scale(pace).AddScaled(rightOf(at.heading), side*s.width.rate(t)).With(1, rise)
	rate := s.speed.at(t) / tangent.Len()
	return streamline{velocity: tangent.Scale(rate), slope: at.heading.Scale(rise / pace), rate: rate}
}

// flow differences the velocity along the streamline, which gives at once the accelerations of a bend, of
// a narrows and of a change in slope.
func (s *span) flow(t, side float64) Flow {
	const step = 1e-6
	here, next := s.streamline(t, side), s.streamline(t+step, side)
	if s.speed.at(t) < s.slack {
		return Flow{Height: s.height.at(t), Slope: here.slope}
	}
	return Flow{
		Height:       s.height.at(t),
		Slope:        here.slope,
		Velocity:     here.velocity,
		Acceleration: next.velocity.Sub(here.velocity).Scale(here.rate / step),
	}
}

// cubic has the coefficients of 1, t, t² and t³.
type cubic [4]float64

// hermite returns the cubic with the given values and rates at 0 and 1.
func hermite(from, to, fromRate, toRate float64) cubic {
	value, rate := to-from-fromRate, toRate-fromRate // what the first two terms leave to be made up
	return cubic{from, fromRate, float64(3*value) - rate, rate - float64(2*value)}
}

func (c *cubic) at(t float64) float64 {
	return c[0] + float64(t*(c[1]+float64(t*(c[2]+float64(t*c[3])))))
}

func (c *cubic) rate(t float64) float64 {
	return c[1] + float64(t*(float64(2*c[2])+float64(3*t*c[3])))
}
