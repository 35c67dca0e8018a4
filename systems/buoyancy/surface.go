package buoyancy

import (
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/go-gl/mathgl/mgl64"
)

// SurfaceAt returns the height and the slope that [System.At] does, for drawing: at any time in seconds, and
// as if there were no hulls. It reports false if there is no water.
func (s *System) SurfaceAt(point mgl64.Vec3, time float64) (height float64, slope mgl64.Vec2, found bool) {
	if s.parts.WasReset() {
		return 0, slope, false
	}
	at := s.world.Waters.SurfaceAt(geom.V(point), time)
	if !at.Wet() {
		return 0, slope, false
	}
	return at.Height, mgl64.Vec2{at.Slope.X, at.Slope.Z}, true
}
