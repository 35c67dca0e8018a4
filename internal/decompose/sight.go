package decompose

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/solid"
)

// sight is a line from a model's surface through the air before it, which no hull should block.
type sight struct {
	foot      geom.Vec3
	normal    geom.Vec3 // of the surface, toward the air
	direction geom.Vec3 // straight up from a floor, and else the normal
	length    float64   // m, to the next triangle
	escapes   bool      // There is none.
	weight    float64   // m² that it stands for, times their importance
}

// How much a surface matters. Things lie and walk on floors, and only bump into the rest.
const (
	floorImportance = 1
	wallImportance  = 0.03
	levelEnough     = 0.8 // the least y of a floor's normal
)

func importance(normal geom.Vec3) float64 {
	if normal.Y > levelEnough {
		return floorImportance
	}
	return wallImportance
}

// sightsFrom tries about some number of places on both sides of some polygons, and more of them on the floors.
func (s *scene) sightsFrom(polygons [][]geom.Vec3, tries int) (sights []*sight) {
	density := func(normal geom.Vec3) float64 { return math.Sqrt(importance(normal)) }
	var whole float64
	for _, polygon := range polygons {
		area := solid.Area(polygon)
		whole += float64(area.Len() * (density(area.Unit()) + density(area.Unit().Neg())))
	}
	step := whole / float64(tries)
	passed, tried := 0.0, 0
	for _, polygon := range polygons {
		area := solid.Area(polygon)
		for _, normal := range [...]geom.Vec3{area.Unit(), area.Unit().Neg()} {
			passed += float64(area.Len() * density(normal))
			for ; float64((float64(tried)+0.5)*step) < passed; tried++ {
				foot := solid.PointOn(polygon, scatter(tried))
				if s.opensOn(foot, normal) {
					sights = append(sights, s.look(foot, normal, step/density(normal)*importance(normal)))
				}
			}
		}
	}
	return sights
}

// scatter spreads the whole numbers evenly through the unit cube, by Roberts's sequence.
func scatter(i int) geom.Vec3 {
	const root = 1.2207440846057596 // of x⁴ = x + 1
	v := geom.Vec3{X: 1 / root, Y: 1 / (root * root), Z: 1 / (root * root * root)}.Scale(float64(i + 1))
	return geom.Vec3{X: v.X - math.Floor(v.X), Y: v.Y - math.Floor(v.Y), Z: v.Z - math.Floor(v.Z)}
}

func (s *scene) look(foot, normal geom.Vec3, weight float64) *sight {
	direction := normal
	if normal.Y > levelEnough {
		direction = geom.Axis(1)
	}
	length := s.clearance(foot, direction, s.size)
	return &sight{foot, normal, direction, length, length == s.size, weight}
}

// edgeSights look out from where a surface ends, along its plane. Without them a hull would lie like a lid over any
// hatch in a sheet.
func (s *scene) edgeSights() (sights []*sight) {
	const mostTries = 100_000
	var whole float64
	for i := range s.mesh.Len() {
		a, b, c := s.mesh.Triangle(i)
		whole += b.Sub(a).Len() + c.Sub(b).Len() + a.Sub(c).Len()
	}
	step := max(2*s.lattice.Spacing, whole/mostTries)
	along := float64(step / 2)
	for i := range s.mesh.Len() {
		a, b, c := s.mesh.Triangle(i)
		normal := b.Sub(a).Cross(c.Sub(a)).Unit()
		weight := step * s.lattice.Spacing / 2 * importance(normal.Abs()) // The rim of a floor matters as the floor does.
		for _, edge := range [...][2]geom.Vec3{{a, b}, {b, c}, {c, a}} {
			length := edge[1].Sub(edge[0]).Len()
			out := edge[1].Sub(edge[0]).Cross(normal).Unit()
			for ; along < length; along += step {
				foot := edge[0].Lerp(edge[1], along/length)
				if s.endsAt(foot, out, normal) {
					sights = append(sights, s.look(foot, out, weight))
				}
			}
			along -= length
		}
	}
	return sights
}

// endsAt reports whether there is only air just beyond an edge, on both sides of its triangle's plane.
func (s *scene) endsAt(foot, out, normal geom.Vec3) bool {
	const near, steep = 0.1, 5 // in spacings; the slope at which a surface may fall away from there
	beyond := float64(near * s.lattice.Spacing)
	across := foot.AddScaled(out, beyond).AddScaled(normal, -steep*beyond)
	return s.isClear(across, normal, 2*steep*beyond) && s.opensOn(foot, out)
}
