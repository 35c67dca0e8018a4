package decompose

import (
	"testing"

	"github.com/clinker-physics/clinker/internal/figure"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/voxel"
)

func TestThinBarOverADeckCostsTheFloorThatItSpoils(t *testing.T) {
	deck := figure.Box(geom.Vec3{Y: -0.5}, geom.Vec3{X: 4, Y: 0.5, Z: 2})
	mesh := deck.Mesh()
	g := newGauge(scene{mesh, voxel.New(&deck, 1<<15), 8}, polygonsOf(mesh), 0.02)
	costOf := func(center, half geom.Vec3) float64 {
		var p piece
		g.wrap(&p, figure.Box(center, half).Vertices)
		return p.cost
	}
	flush := costOf(geom.Vec3{Y: -0.1}, geom.Vec3{X: 1, Y: 0.1, Z: 2})
	bar := costOf(geom.Vec3{Y: 0.3}, geom.Vec3{X: 0.003, Y: 0.003, Z: 2})
	spoiled := 2 * g.cargo.radius * 4 // m² on which cargo would meet the bar
	if flush > 1e-3*spoiled || bar < spoiled/2 {
		t.Errorf("a hull in the deck costs %g, and a bar over %g m² of it %g", flush, spoiled, bar)
	}
}
