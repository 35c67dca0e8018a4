package water

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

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
type spread kernel.WetSpread

// skew is 0 for a bar, and 0.57 for a triangle that points forward.
func (s *spread) skew() float64 {
	mean, deviation := s.mean(), s.extent()/math.Sqrt(12)
	central := s.Third/(s.Amount+tiny) - float64(mean*(float64(3*deviation*deviation)+float64(mean*mean)))
	return central / (deviation * deviation * deviation)
}

func (s *spread) mean() float64 { return s.First / (s.Amount + tiny) }

// extent returns the length of an even bar with the same spread.
func (s *spread) extent() float64 {
	mean := s.mean()
	return math.Sqrt(12*max(s.Second/(s.Amount+tiny)-float64(mean*mean), 0)) + 1e-9
}

// tiny keeps a ratio of nothing to nothing at zero.
const tiny = 1e-30

// measureWetted reports whether anything is wet.
func (w *Worker) measureWetted() bool {
	s := &w.wet
	*s = wetted{}
	w.soak(w.pileUp())
	if len(w.soaked.rows) == 0 {
		return false
	}
	skin := w.measureSkin()
	if skin.Area < tiny || skin.Density <= 0 {
		return false
	}
	center := skin.Center.Scale(1 / skin.Area)
	s.area, s.density = skin.Area, skin.Density/skin.Area
	s.center = center.Add(w.hull.Middle)
	s.flow = w.soaked.current.AddScaled(w.frame.Axes.Apply(skin.Flow), 1/s.area)
	s.seen, s.drafts = skin.Seen, skin.Drafts
	s.deck, s.bottom = skin.Deck, skin.Bottom
	s.velocity = w.frame.Axes.Unapply(w.velocityAt(w.frame.Apply(s.center)).Sub(s.flow))
	level := s.velocity.Reject(w.up)
	s.course, s.speed = level.Unit(), level.Len()
	w.measureCover()

	facing := skin.Facing.Scale(1 / s.area)
	across, _ := geom.Sym3{Diagonal: geom.Splat(1.001)}.AddScaled(facing, -1).Inverse()
	s.hub = s.center.Add(across.Apply(facing.Apply(center).AddScaled(skin.Outward, -1/s.area)))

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

func (w *Worker) wetAxes() kernel.WetAxes {
	s := &w.wet
	return kernel.WetAxes{
		Up:       kernel.ToVec(w.up),
		Center:   w.fromMiddle(s.center),
		Axis:     kernel.ToVec(s.axis),
		Beam:     kernel.ToVec(s.beam),
		Course:   kernel.ToVec(s.course),
		Skimming: float32(s.planing * s.afloat),
	}
}

func (w *Worker) measureAlongAxis() {
	sums, axes := &w.lanes.lines, w.wetAxes()
	*sums = kernel.WetLinesSums{}
	for i := range w.soaked.rows {
		kernel.MeasureWetLines(&w.soaked.rows[i], sums, &axes, kernel.Width)
	}
	s, lines := &w.wet, sums.Total()
	s.length, s.waterline = spread(lines.Length), spread(lines.Waterline)
	s.lateral, s.upright = lines.Lateral, lines.Upright
	s.draft = lines.Draft / (lines.Sides + tiny)
	hulls := lines.Sides / (float64(s.length.extent()*s.draft) + float64(w.blur()*w.blur()))
	s.hulls = 1 + float64((hulls-1)*geom.Smoothstep(hulls, 1.5, 1.9))
	s.frontal = max(lines.Front, lines.Back)
	s.bluntness = lines.Blunt / (s.frontal + tiny)
	s.base = s.frontal - lines.Attached
}

// measureCover takes the body as a slab with its plan and its volume.
func (w *Worker) measureCover() {
	s := &w.wet
	if w.Displaced <= 0 {
		s.afloat = 1
		return
	}
	center := w.Moment.Scale(1 / w.Displaced)
	surface := &w.surfaces[0]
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
	w.soak(0)
	skin := w.measureSkin()
	plan := max(skin.Bottom-skin.Deck, tiny) // The waterplane would jump as a level deck went under.
	return w.wet.planing * min(w.Lifting, 1) * min(0.75*w.Displaced/(density*plan), 0.1*math.Sqrt(plan))
}
