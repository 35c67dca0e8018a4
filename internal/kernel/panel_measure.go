package kernel

import "github.com/clinker-physics/clinker/internal/geom"

// WetAxes is the directions along which wet panels are measured.
type WetAxes struct {
	Up Vec

	// The rest follows from a [WetSkin], and is not needed to find one.
	Center             Vec
	Axis, Beam, Course Vec
	Skimming           float32 // 1 for a bottom that planes at the surface
	Port               Vec     // across the course, and so long that the share to port is ½ + Port·(point − Center)
}

// WetSkin is integrals over a hull's wet area, where n is the normal and p the point.
type WetSkin struct {
	Area, Density float64
	Center, Flow  geom.Vec3
	Seen, Drafts  geom.Vec3 // |n| by components, and that times twice the depth
	Facing        geom.Sym3 // n·nᵀ
	Outward       geom.Vec3 // n·nᵀ·p
	Deck, Bottom  float64   // the plan that faces up, and down
}

// WetSkinSums is a [WetSkin] by lanes.
type WetSkinSums struct {
	area, density, deck, bottom         lanes
	center, flow, seen, drafts, outward vecLanes
	facing                              symLanes
}

// Total sums the lanes.
func (s *WetSkinSums) Total() WetSkin {
	return WetSkin{
		Area: s.area.tally(), Density: s.density.tally(),
		Center: s.center.tally(), Flow: s.flow.tally(),
		Seen: s.seen.tally(), Drafts: s.drafts.tally(),
		Facing: s.facing.tally(), Outward: s.outward.tally(),
		Deck: s.deck.tally(), Bottom: s.bottom.tally(),
	}
}

// measureWetSkin adds a wet panel to the sums.
//
//kernel:export MeasureWetSkin
func measureWetSkin(p *WetPanels, s *WetSkinSums, axes *WetAxes, i lane) {
	area, center, normal := p.area[i], p.center.at(i), p.normal.at(i)
	s.area.accrue(i, area)
	s.density.accrue(i, area*p.density[i])
	s.center.accrue(i, center.scale(area))
	s.flow.accrue(i, p.flow.at(i).scale(area))

	shown := normal.scale(area)
	s.facing.accrueOuter(i, shown, normal)
	s.outward.accrue(i, shown.scale(normal.dot(center)))
	plan := shown.dot(axes.Up)
	s.deck.accrue(i, greater(plan, 0))
	s.bottom.accrue(i, greater(-plan, 0))

	seen := Vec{abs(shown.X), abs(shown.Y), abs(shown.Z)}
	s.seen.accrue(i, seen)
	s.drafts.accrue(i, seen.scale(2*p.depth[i]))
}

// WetSpread is the integrals of 1, x, x² and x³ over an area, where x is the place along a line.
type WetSpread struct{ Amount, First, Second, Third float64 }

type wetSpreadSums struct{ amount, first, second, third lanes }

func (s *wetSpreadSums) accrue(i lane, amount, place, variance float32) {
	square, first := float32(place*place), float32(amount*place)
	s.amount.accrue(i, amount)
	s.first.accrue(i, first)
	s.second.accrue(i, amount*(square+variance))
	s.third.accrue(i, first*(square+float32(3*variance)))
}

func (s *wetSpreadSums) tally() WetSpread {
	return WetSpread{s.amount.tally(), s.first.tally(), s.second.tally(), s.third.tally()}
}

// WetLines is what a hull's wet skin shows along its slender axis and across it. α is a face's slope to the axis.
type WetLines struct {
	Length, Waterline WetSpread // of the skin along the axis, and of the bottom's plan along the course
	Front, Back       float64   // m², as seen along the axis
	Blunt             float64   // the front times sin²α
	Attached          float64   // the back to which the flow holds

	// These are the mean of two sides, without foils.
	Sides, Upright float64 // m² as seen along the beam, and across both
	Lateral        float64 // the sides without a bottom that planes, which has its own lift
	Draft          float64 // the sides times twice their depth
}

// WetLinesSums is a [WetLines] by lanes.
type WetLinesSums struct {
	length, waterline              wetSpreadSums
	front, back, blunt, attached   lanes
	sides, upright, lateral, draft lanes
}

// Total sums the lanes.
func (s *WetLinesSums) Total() WetLines {
	return WetLines{
		Length: s.length.tally(), Waterline: s.waterline.tally(),
		Front: s.front.tally(), Back: s.back.tally(),
		Blunt: s.blunt.tally(), Attached: s.attached.tally(),
		Sides: s.sides.tally(), Upright: s.upright.tally(),
		Lateral: s.lateral.tally(), Draft: s.draft.tally(),
	}
}

// flowAttached returns how far the flow holds to a face, from the sine of its slope. It does to about 25°.
func flowAttached(sin float32) float32 {
	const first, last = 0.15, 0.35 // of the sine's square
	t := asShare((float32(sin*sin) - first) * (1 / (last - first)))
	return 1 - float32(t*t*(3-float32(2*t)))
}

// measureWetLines adds a wet panel to the sums.
//
//kernel:export MeasureWetLines
func measureWetLines(p *WetPanels, s *WetLinesSums, axes *WetAxes, i lane) {
	area, normal := p.area[i], p.normal.at(i)
	sin := normal.dot(axes.Axis)
	front, back := float32(area*greater(sin, 0)), float32(area*greater(-sin, 0))
	s.front.accrue(i, front)
	s.blunt.accrue(i, front*sin*sin)
	s.back.accrue(i, back)
	s.attached.accrue(i, back*flowAttached(sin))

	rising := normal.dot(axes.Up)
	hull := area * (1 - p.foil[i]) * 0.5
	side := float32(hull * abs(normal.dot(axes.Beam)))
	s.sides.accrue(i, side)
	s.lateral.accrue(i, side*(1-float32(axes.Skimming*rising*rising)))
	s.draft.accrue(i, 2*side*p.depth[i])
	s.upright.accrue(i, hull*abs(normal.dot(axes.Axis.cross(axes.Beam))))

	// The wet share is shorter than the panel along the way in which that rises.
	spread := p.spread.at(i)
	rise, upward := panelRise(spread, axes.Up)
	lost := (float32(p.share[i]*p.share[i]) - 1) / (upward + 1e-18)
	spread = spread.add(lowerOuter(rise.scale(lost), rise))
	offset := p.center.at(i).sub(axes.Center)
	s.length.accrue(i, area, offset.dot(axes.Axis), greater(spread.apply(axes.Axis).dot(axes.Axis), 0))
	plan := float32(area * greater(-rising, 0))
	s.waterline.accrue(i, plan, offset.dot(axes.Course), greater(spread.apply(axes.Course).dot(axes.Course), 0))
}

// WetBottom is integrals over the plan of one side of a bottom, as far as the flow holds to it.
type WetBottom struct {
	Plan           float64
	Normal, Center geom.Vec3
}

type wetBottomSums struct {
	plan           lanes
	normal, center vecLanes
}

func (s *wetBottomSums) accrue(i lane, p *WetPanels, plan float32) {
	s.plan.accrue(i, plan)
	s.normal.accrue(i, p.normal.at(i).scale(plan))
	s.center.accrue(i, p.center.at(i).scale(plan))
}

func (s *wetBottomSums) tally() WetBottom {
	return WetBottom{s.plan.tally(), s.normal.tally(), s.center.tally()}
}

// WetBottomSums is the two sides of a bottom by lanes.
type WetBottomSums struct{ port, starboard wetBottomSums }

// Total sums the lanes.
func (s *WetBottomSums) Total() [2]WetBottom {
	return [2]WetBottom{s.port.tally(), s.starboard.tally()}
}

// measureWetBottom shares a wet panel between the two sides.
//
//kernel:export MeasureWetBottom
func measureWetBottom(p *WetPanels, s *WetBottomSums, axes *WetAxes, i lane) {
	normal := p.normal.at(i)
	plan := p.area[i] * greater(-normal.dot(axes.Up), 0) * flowAttached(normal.dot(axes.Course))
	port := asShare(0.5 + p.center.at(i).sub(axes.Center).dot(axes.Port))
	s.port.accrue(i, p, plan*port)
	s.starboard.accrue(i, p, plan*(1-port))
}
