package contact

import (
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
)

// Whatever is in a hall or over a landscape has a pair with it. If no part or triangle is near B, the pair's leeway is
// half the room around B, and so both the next updates and the sweep can pass it over.

// measureRoom is for a pair that has come near no part or triangle.
func (n *narrow) measureRoom(p *Pair) {
	const ticksAhead = 16 // A wider search would cost more than it saved.
	taken := float64(p.B.Extent.Reach) + body.Speculative
	wanted := float64(p.B.Extent.Reach) + float64(ticksAhead*n.path.Shift.Len())
	room := p.A.Distance(n.path.Pivot, taken+wanted) - taken
	n.leeway = max(n.leeway, room/2)
}

// twoShapes reports whether the pair's leeway is that of an axis.
func (p *Pair) twoShapes() bool { return p.A.Sole != nil && p.B.Sole != nil && !p.A.Meshed }

// Room returns how far B's centre of mass may go from a place in A's space before any of it could touch A.
// It is 0 if that is not known.
func (p *Pair) Room(center geom.Vec3) float64 {
	if p.Stale || p.Leeway <= body.Drift || p.twoShapes() {
		return 0
	}
	measured := geom.Pose{Position: p.Position.Geom(), Rotation: p.Rotation.Geom()}.Apply(p.B.Center.Geom())
	return max(0, float64(2*p.Leeway)-center.Sub(measured).Len())
}
