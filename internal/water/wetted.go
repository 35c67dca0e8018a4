package water

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
)

// wetPanel is the wet share of a panel.
type wetPanel struct {
	*hydro.Panel
	region      int
	share, area float64
	depth       float64
	center      geom.Vec3 // in body space
}

// wetted is the shape that a body shows to the water in one tick, in body space. Each model of resistance takes
// its few dimensions from here, so none needs to know what kind of boat it has.
type wetted struct {
	area, density float64
	center        geom.Vec3
	hub           geom.Vec3 // the point nearest to all its normals, about which it turns most easily
	seen          geom.Vec3 // the area as seen along each of the body's axes, from both sides
	drafts        geom.Vec3 // that, times twice its mean depth
	flow          geom.Vec3 // of the water, in the world
	velocity      geom.Vec3 // of the centre through the water

	// course is the way that it goes over the surface, at speed. It is zero if there is none.
	course geom.Vec3
	speed  float64
	// planing is 0 for a hull that goes through the water, and 1 for one that is fast enough to go over it.
	planing float64
	// afloat is 1 at the surface, and falls to 0 as the body has more cover over it.
	afloat, cover float64

	// axis is the direction, near that of its velocity, in which it is most slender. beam is level and across that.
	axis, beam geom.Vec3
	length     spread  // of its skin along the axis
	frontal    float64 // m², as seen along the axis
	bluntness  float64 // the mean of sin²α over that
	base       float64 // m² of it behind which the flow has separated
	lateral    float64 // m² as seen along the beam, without foils
	draft      float64 // twice the mean depth of that
	hulls      float64 // side by side: how many times that would cover one of this length and draft
	upright    float64 // m² as seen across both, likewise

	waterline spread  // of its plan along the course
	bottom    float64 // m² of plan that face down
	deck      float64 // and up

	heaving float64 // kg of added mass
}

// spread sums the places of some things along a line.
type spread struct{ amount, first, second, third float64 }

func (s *spread) add(amount, place, variance float64) {
	s.amount += amount
	s.first += float64(amount * place)
	s.second += float64(amount * (float64(place*place) + variance))
	s.third += float64(amount * place * (float64(place*place) + float64(3*variance)))
}

// skew is 0 for a bar, and 0.57 for a triangle that points forward.
func (s *spread) skew() float64 {
	mean, deviation := s.mean(), s.extent()/math.Sqrt(12)
	central := s.third/(s.amount+tiny) - float64(mean*(float64(3*deviation*deviation)+float64(mean*mean)))
	return central / (deviation * deviation * deviation)
}

func (s *spread) mean() float64 { return s.first / (s.amount + tiny) }

// extent returns the length of an even bar with the same spread.
func (s *spread) extent() float64 {
	mean := s.mean()
	return math.Sqrt(12*max(s.second/(s.amount+tiny)-float64(mean*mean), 0)) + 1e-9
}

// tiny keeps a ratio of nothing to nothing at zero.
const tiny = 1e-30

// separated returns how far the flow has left a face, from the square of the sine of its slope. It holds to about 25°.
func separated(sinSq float64) float64 { return geom.Smoothstep(sinSq, 0.15, 0.35) }

// measureWetted reports whether anything is wet.
func (w *Worker) measureWetted() bool {
	s := &w.wet
	*s = wetted{}
	w.findWetPanels(w.pileUp())
	var facing geom.Sym3
	var outward geom.Vec3
	for i := range w.panels {
		p := &w.panels[i]
		water := w.surfaceOf(p.region)
		s.area += p.area
		s.density += float64(p.area * water.Density)
		s.center = s.center.AddScaled(p.center, p.area)
		s.flow = s.flow.AddScaled(water.Velocity, p.area)
		s.seen = s.seen.AddScaled(p.Normal.Abs(), p.area)
		s.drafts = s.drafts.AddScaled(p.Normal.Abs(), 2*p.area*p.depth)
		facing.AddOuter(p.Normal, p.area)
		outward = outward.AddScaled(p.Normal, p.area*p.Normal.Dot(p.center))
		plan := float64(p.area * p.Normal.Dot(w.up))
		s.deck += max(plan, 0)
		s.bottom += max(-plan, 0)
	}
	if s.area < tiny || s.density <= 0 {
		return false
	}
	s.density /= s.area
	s.center, s.flow = s.center.Scale(1/s.area), s.flow.Scale(1/s.area)
	s.velocity = w.frame.Axes.Unapply(w.velocityAt(w.frame.Apply(s.center)).Sub(s.flow))
	level := s.velocity.Reject(w.up)
	s.course, s.speed = level.Unit(), level.Len()
	w.measureCover()

	facing = facing.Scale(1 / s.area)
	across, _ := geom.Sym3{Diagonal: geom.Splat(1.001)}.AddScaled(facing, -1).Inverse()
	s.hub = s.center.Add(across.Apply(facing.Apply(s.center).AddScaled(outward, -1/s.area)))

	// The faces look least along the way in which the body is slender, so their inverse draws the velocity toward it.
	facing.Diagonal = facing.Diagonal.Add(geom.Splat(1e-3))
	inverse, _ := facing.Inverse()
	s.axis = inverse.Apply(s.velocity).Unit()
	s.beam = w.up.Cross(s.axis).Unit()
	w.measureAlongAxis()
	return true
}

func (w *Worker) velocityAt(point geom.Vec3) geom.Vec3 {
	return w.linear.Add(w.angular.Cross(point.Sub(w.center)))
}

func (w *Worker) measureAlongAxis() {
	s := &w.wet
	var front, back, attached, blunt, sides float64
	third := s.axis.Cross(s.beam)
	for i := range w.panels {
		p := &w.panels[i]
		offset := p.center.Sub(s.center)
		s.length.add(p.area, offset.Dot(s.axis), p.Variance(s.axis, w.up, p.share))
		if sin := p.Normal.Dot(s.axis); sin > 0 {
			front += float64(p.area * sin)
			blunt += float64(p.area * sin * sin * sin)
		} else {
			back -= float64(p.area * sin)
			attached -= float64(p.area * sin * (1 - separated(sin*sin)))
		}
		hull := p.area * (1 - p.Foil) / 2
		rising := p.Normal.Dot(w.up)
		side := 1 - float64(s.planing*s.afloat*rising*rising) // A bottom that planes has its own lift.
		lateral := float64(hull * math.Abs(p.Normal.Dot(s.beam)))
		s.lateral += float64(lateral * side)
		s.draft += float64(2 * lateral * p.depth)
		sides += lateral
		s.upright += float64(hull * math.Abs(p.Normal.Dot(third)))

		plan := float64(p.area * rising)
		if plan < 0 {
			s.waterline.add(-plan, offset.Dot(s.course), p.Variance(s.course, w.up, p.share))
		}
	}
	s.draft /= sides + tiny
	hulls := sides / (float64(s.length.extent()*s.draft) + float64(w.blur()*w.blur()))
	s.hulls = 1 + float64((hulls-1)*geom.Smoothstep(hulls, 1.5, 1.9))
	s.frontal = max(front, back)
	s.bluntness = blunt / (s.frontal + tiny)
	s.base = s.frontal - attached
}

// measureCover takes the body as a slab with its plan and its volume.
func (w *Worker) measureCover() {
	s := &w.wet
	if w.Displaced <= 0 {
		s.afloat = 1
		return
	}
	center := w.Moment.Scale(1 / w.Displaced)
	surface := w.surfaceOf(w.panels[0].region)
	if len(w.surfaces) > 1 {
		surface = &w.surfaces[w.hull.RegionAt(center)]
	}
	thickness := w.Displaced / s.density / (s.bottom + tiny)
	s.cover = float64(max(-surface.plane.Height(center)-thickness, 0) * min(s.deck/(s.bottom+tiny), 1))
	s.afloat = 1 / (1 + float64(s.cover*s.cover/(float64(thickness*thickness)+float64(w.blur()*w.blur()))))
}

// pileUp returns how far the water rises under a hull that planes. By Wagner's theory it wets π/2 times the calm area.
func (w *Worker) pileUp() float64 {
	surface := w.surfaceOf(len(w.hull.Regions) / 2)
	density := max(surface.Density, FreshWater/1000)
	speed := w.linear.Sub(surface.Velocity).With(1, 0).Len()
	froude := speed / (math.Sqrt(w.world.Gravity.Len()*geom.Cbrt(w.Displaced/density)) + tiny)
	w.wet.planing = geom.Smoothstep(froude, 1.25, 1.9)
	if w.wet.planing == 0 {
		return 0
	}
	w.findWetPanels(0)
	var plan float64 // The waterplane would jump as a level deck went under.
	for i := range w.panels {
		plan -= float64(w.panels[i].area * w.panels[i].Normal.Dot(w.up))
	}
	plan = max(plan, tiny)
	return w.wet.planing * min(w.Lifting, 1) * min(0.75*w.Displaced/(density*plan), 0.1*math.Sqrt(plan))
}

// blur is the least depth over which a panel gets wet.
func (w *Worker) blur() float64 {
	const share = 0.04 // of the hull's least extent
	return 2 * share * w.hull.Bounds().Half().Least()
}

// findWetPanels counts a panel that will reach the water within this tick as partly wet
// already, or a light body would be deep under before it felt anything.
func (w *Worker) findWetPanels(pile float64) {
	hull, blur := w.hull, w.blur()
	w.panels = w.panels[:0]
	// The vertical speed of the point at p in body space is rising + tilt·p.
	tilt := w.frame.Axes.Unapply(geom.Vec3{Y: 1}.Cross(w.angular))
	rising := w.velocityAt(w.frame.Origin).Y
	fall, swing := w.descent(0), tilt.Abs().Dot(hull.Bounds().Center().Abs().Add(hull.Bounds().Half()))
	for i := range hull.Regions {
		s, panels := w.surfaceOf(i), hull.Regions[i].Panels
		plane := geom.Plane{Normal: s.plane.Normal, Offset: s.plane.Offset + pile}
		span, reach := plane.Normal.Abs(), fall+float64((max(0, s.Velocity.Y-rising)+swing)*w.world.Tick)
		for j := range panels {
			p := &panels[j]
			if p.Clearance(&plane, span) >= reach {
				continue
			}
			sinking := s.Velocity.Y - rising - tilt.Dot(p.Center)
			share, center := p.Wet(&plane, fall+float64((sinking+math.Abs(sinking))*(w.world.Tick/2)), blur)
			if share > 0 {
				w.panels = append(w.panels, wetPanel{})
				wet := &w.panels[len(w.panels)-1] // Filling it in place saves a copy.
				wet.Panel = p
				wet.region = i
				wet.share, wet.area = share, p.Area*share
				wet.center, wet.depth = center, max(-plane.Height(center), 0)
			}
		}
	}
}
