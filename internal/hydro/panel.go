package hydro

import (
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

// Panel stands for all the exposed faces of a region that look the same way.
type Panel struct {
	Center geom.Vec3
	Normal geom.Vec3
	Area   float64   // as seen along Normal
	Foil   float64   // the share of it, 0 to 1, that is one side of a thin plate with water on both
	spread geom.Sym3 // the variance of its points
}

// Wet returns the share of the panel that lies under the plane, on average while the panel sinks by a further
// descent, and the centre of that share. It treats the panel as a rectangle of the same spread. Even one that lies
// level gets wet only over a depth of blur, so that no force jumps.
func (p *Panel) Wet(plane *geom.Plane, descent, blur float64) (share float64, center geom.Vec3) {
	height := plane.Height(p.Center)
	rise := p.spread.Apply(plane.Normal)
	reach := math.Sqrt(3*math.Abs(rise.Dot(plane.Normal))) + 1e-9
	depth, span := reach+descent-height, float64(2*reach)+descent
	share = geom.Clamp(depth/max(span, blur), 0, 1)
	if depth <= 0 || depth >= span {
		return share, p.Center
	}
	return share, p.Center.AddScaled(rise, -3*(1-depth/span)/reach)
}

// Variance returns that of the points of a wet share along a direction. up is the normal of the plane.
func (p *Panel) Variance(along, up geom.Vec3, share float64) float64 {
	stretch := p.spread.Apply(along)
	variance := stretch.Dot(along)
	if share < 1 {
		rising := stretch.Dot(up)
		variance -= (1 - float64(share*share)) * rising * rising / (p.spread.Apply(up).Dot(up) + 1e-18)
	}
	return max(variance, 0)
}

// patch is an exposed polygon.
type patch struct {
	points  []geom.Vec3
	normal  geom.Vec3
	bounds  geom.Box
	moments shape.Moments
	open    float64 // the share of it that is exposed; less than 1 only if it was sampled
	foil    float64
}

func newPatch(points []geom.Vec3, normal geom.Vec3, open float64) patch {
	var sum Cut
	for i := 2; i < len(points); i++ {
		area := float64(points[i-1].Sub(points[0]).Cross(points[i].Sub(points[0])).Dot(normal) / 2)
		sum.addTriangle(area, points[0], points[i-1], points[i])
	}
	return patch{points: points, normal: normal, bounds: geom.Enclose(points), moments: sum.Waterplane.Scaled(open), open: open}
}

// facings is the number of ways that a panel can look: toward a face, an edge or a corner of a cube, and as a foil or not.
const facings = 2 * 27

// facing has one digit in base 3 for each axis: 0 across it, 1 along it, and 2 against it.
func (p *patch) facing() (index int) {
	const slanted = 0.383 // sin 22.5°
	if p.foil > 0.5 {
		index = 1
	}
	for _, x := range p.normal.Array() {
		index *= 3
		if x > slanted {
			index++
		} else if x < -slanted {
			index += 2
		}
	}
	return index
}

// panelSum is a panel while its patches are gathered.
type panelSum struct {
	moments shape.Moments
	area    geom.Vec3
	foil    float64
}

// share is what a piece adds to one panel.
type share struct {
	panel int // its region times facings, plus its facing
	panelSum
}

func (s *panelSum) add(other *panelSum) {
	s.moments.Add(&other.moments)
	s.area = s.area.Add(other.area)
	s.foil += other.foil
}

// gather adds a patch to the shares of the panels that it lies in.
func (p *patch) gather(g *grid, shares []share) []share {
	if wall, ok := g.divider(p.bounds); ok {
		for _, side := range [2]geom.Plane{wall, wall.Flipped()} {
			half := newPatch(side.Clip(p.points, make([]geom.Vec3, 0, len(p.points)+1)), p.normal, p.open)
			half.foil = p.foil
			shares = half.gather(g, shares)
		}
		return shares
	}
	if p.moments.Amount <= 0 {
		return shares
	}
	own := share{
		panel:    g.index(p.moments.Center())*facings + p.facing(),
		panelSum: panelSum{moments: p.moments, area: p.normal.Scale(p.moments.Amount), foil: p.foil * p.moments.Amount},
	}
	for i := range shares {
		if shares[i].panel == own.panel {
			shares[i].add(&own.panelSum)
			return shares
		}
	}
	return append(shares, own)
}

// withoutSlivers drops those of a region's panels that are too small to matter, such as the corners of laps.
func withoutSlivers(panels []Panel) []Panel {
	const sliver = 0.002 // of them all
	var all float64
	for i := range panels {
		all += panels[i].Area
	}
	return slices.DeleteFunc(panels, func(p Panel) bool { return p.Area <= sliver*all })
}

func (s *panelSum) panel() Panel {
	m := &s.moments
	spread := m.Spread().Scale(1 / m.Amount)
	return Panel{
		Center: m.Center(),
		Normal: s.area.Unit(),
		Area:   s.area.Len(),
		Foil:   s.foil / m.Amount,
		spread: spread,
	}
}
