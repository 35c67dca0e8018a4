package decompose

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/internal/solid"
)

// piece is a part of a model, and its hull.
type piece struct {
	polygons [][]geom.Vec3
	interior []geom.Vec3 // These keep a hull solid, where its polygons are only one side of it.
	sights   []*sight    // from its own polygons

	hull   *shape.Hull
	bounds geom.Box
	cost   float64
	final  bool // It fits, or no plane cuts it.
}

// hullVertices is few enough for contacts to be quick.
const hullVertices = 32

// complete gives a piece that has been cut out its hull.
func (g *gauge) complete(p *piece) *piece {
	const fewestSights = 32
	if len(p.sights) < fewestSights { // Even a sliver must know if it is bent.
		p.sights = append(slices.Clip(p.sights), g.sightsFrom(p.polygons, 4*fewestSights)...)
	}
	g.wrap(p, append(slices.Concat(p.polygons...), p.interior...))
	return p
}

// cut returns nil if the piece fits, or no plane has some of it on each side.
func (g *gauge) cut(p *piece) (behind, front *piece) {
	if g.fits(p) {
		return nil, nil
	}
	plane, found := g.bestPlane(p)
	if !found {
		return nil, nil
	}
	behind, front = p.behind(plane), p.behind(plane.Flipped())
	if len(behind.polygons) == 0 || len(front.polygons) == 0 {
		return nil, nil
	}
	return g.complete(behind), g.complete(front)
}

func (p *piece) behind(plane geom.Plane) *piece {
	part := new(piece)
	for _, polygon := range p.polygons {
		isAhead := func(point geom.Vec3) bool { return plane.Height(point) > 0 }
		if slices.ContainsFunc(polygon, isAhead) {
			polygon = plane.Clip(polygon, nil)
		}
		if len(polygon) >= 3 {
			part.polygons = append(part.polygons, polygon)
		}
	}
	for _, point := range p.interior {
		if plane.Height(point) < 0 {
			part.interior = append(part.interior, point)
		}
	}
	for _, s := range p.sights {
		if plane.Height(s.foot) < 0 {
			part.sights = append(part.sights, s)
		}
	}
	return part
}

// wrap gives a piece the hull of some points, and judges it.
func (g *gauge) wrap(p *piece, points []geom.Vec3) {
	p.hull = g.hullOf(points, p.polygons)
	p.bounds = geom.Enclose(p.hull.Vertices)
	p.cost = g.cost(p)
}

// hullOf gives a sheet some thickness on its underside, so that what lies on it is where it is drawn. It gives a
// thread, or a speck, some all round.
func (g *gauge) hullOf(points []geom.Vec3, polygons [][]geom.Vec3) *shape.Hull {
	var under geom.Vec3
	for _, polygon := range polygons {
		area := solid.Area(polygon)
		if area.LenSq() > under.LenSq() {
			under = area
		}
	}
	if under.Y > 0 {
		under = under.Neg()
	}
	thickness := g.thickness
	swellings := [][]geom.Vec3{{{}}, {{}, under.Unit()}, shape.Cube.Vertices}
	for i := 0; ; i++ {
		if i >= len(swellings) { // It is so long that it still counts as flat.
			thickness *= 2
		}
		var swollen []geom.Vec3
		for _, offset := range swellings[min(i, len(swellings)-1)] {
			for _, point := range points {
				swollen = append(swollen, point.AddScaled(offset, thickness))
			}
		}
		hull, err := shape.BuildCoarseHull(swollen, hullVertices)
		if err == nil && widthOf(hull) >= 0.9*g.thickness {
			return hull
		}
	}
}

func widthOf(hull *shape.Hull) float64 {
	s := shape.Shape{Kind: shape.Polytope, Size: geom.Splat(1), Hull: hull}
	return 2 * s.Thickness()
}
