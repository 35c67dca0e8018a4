package bvh

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
)

// Probe is a ball that either moves along a line, or stays still and grows.
type Probe struct {
	Origin    geom.Vec3
	Direction geom.Vec3 // A unit vector; zero for a ball that grows.
	Radius    float64
}

// In returns the probe as seen from a pose.
func (p *Probe) In(pose geom.Pose) Probe {
	return Probe{Origin: pose.Unapply(p.Origin), Direction: pose.Rotation.Unrotate(p.Direction), Radius: p.Radius}
}

// Reach returns how far the probe must move or grow to touch a box, which may be infinitely far.
func (p *Probe) Reach(box geom.Box) float64 {
	low, high := box.Min.Sub(p.Origin), box.Max.Sub(p.Origin)
	if p.Direction == (geom.Vec3{}) {
		return max(0, low.Max(high.Neg()).Max(geom.Vec3{}).Len()-p.Radius)
	}
	enter, leave := 0.0, math.Inf(1)
	// Along a slab, the division gives infinities or a NaN. The comparisons pass over a NaN, as min and max would not.
	slab := func(low, high, direction float64) {
		low, high = (low-p.Radius-1e-9)/direction, (high+p.Radius+1e-9)/direction
		if low > high {
			low, high = high, low
		}
		if low > enter {
			enter = low
		}
		if high < leave {
			leave = high
		}
	}
	slab(low.X, high.X, p.Direction.X)
	slab(low.Y, high.Y, p.Direction.Y)
	slab(low.Z, high.Z, p.Direction.Z)
	if enter > leave {
		return math.Inf(1)
	}
	return enter
}
