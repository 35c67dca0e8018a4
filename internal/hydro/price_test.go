package hydro

import (
	"testing"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

func TestOverlappingPiecesArePricedAboveFlushOnes(t *testing.T) {
	row := func(pitch float64) (pieces []Piece) {
		for i := range 40 {
			pose := geom.Pose{Position: geom.Axis(0).Scale(pitch * float64(i)), Rotation: geom.Identity}
			pieces = append(pieces, Piece{Pose: pose, Shape: shape.NewBox(geom.Splat(0.5))})
		}
		return pieces
	}
	if flush, heaped := Price(row(1)), Price(row(0.02)); flush != LeastPrice || heaped < 2*flush {
		t.Errorf("flush blocks cost %d, and heaped ones %d", flush, heaped)
	}
}
