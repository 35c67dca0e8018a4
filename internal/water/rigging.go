package water

import (
	"math"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
)

const airDensity = 1.225 // kg/m³

// WetShare returns how much of a disc of some radius on a body is under water.
func (w *World) WetShare(b *body.Body, center geom.Vec3, radius float64) float64 {
	depth := w.At(center, b, w.Time).Height - center.Y
	return geom.Clamp(0.5+depth/(2*radius), 0, 1)
}

// FillSail treats the dry share of a sail as the water treats a keel. It reports false if the load is out of range.
func FillSail(b *body.Body, pose geom.Pose, area, dryShare float64, wind geom.Vec3) bool {
	const pressure = 1.2
	normal := pose.Rotation.Rotate(geom.Vec3{X: 1})
	apparent := wind.Sub(b.VelocityAt(pose.Position))
	across, along := math.Abs(apparent.Dot(normal)), apparent.Reject(normal).Len()
	drag := airDensity * area * dryShare / 2 * plateDrag(pressure, foilSlope, across, along)
	return b.Resist(&body.Resistance{Point: pose.Position, Direction: normal, Flow: wind.Dot(normal), Drag: drag})
}
