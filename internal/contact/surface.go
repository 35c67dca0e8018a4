package contact

import (
	"cmp"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/collide"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// meetSurface measures b against a mesh or a plane, and returns the least gap, if that is within reach.
func (n *narrow) meetSurface(p *Pair, contact *PartContact, surface, b *collide.Convex) float64 {
	gap, bounds := math.Inf(1), b.Bounds()
	if n.pace == sweeping {
		bounds = n.swept(b).Bounds()
	}
	n.pieces = n.Pieces(surface, bounds.Grown(body.Speculative), n.pieces[:0])
	n.remote = n.remote && len(n.pieces) == 0
	n.fences = n.fences[:0]
	n.shapePairs = slices.Grow(n.shapePairs, len(n.pieces)) // at once, since they are large
	hint := cmp.Or(contact.Normal, p.Hint).Geom().Unit()
	if len(n.pieces) > 2 && hint != (geom.Vec3{}) {
		n.fence(hint, -b.Extent(hint.Neg()))
	}
	for i := range n.pieces {
		var axis collide.Axis
		piece := &n.pieces[i]
		switch {
		case !piece.IsTriangle():
			axis = collide.Along(piece, b, piece.Frame.Axes.Y)
			axis.Witness, axis.Witnessed = b.Support(axis.Normal.Neg()), true
		case contact.Sensor != NoSensor:
			axis = n.Exact(piece, b)
		case n.fencedOff(piece):
			continue
		default:
			axis = n.AgainstFront(piece, b, n.path.Pivot, hint, body.Speculative)
			if axis.Separation < collide.Never && len(n.pieces)-i > 2 {
				n.fence(axis.Normal, piece.Extent(axis.Normal)+axis.Separation)
			}
		}
		if axis.Separation < gap {
			gap, hint = axis.Separation, axis.Normal
			contact.Normal = kernel.ToVec(hint)
			p.Hint = contact.Normal
		}
		n.addShapePair(contact, piece, b, &axis)
	}
	return gap
}

// fence keeps a plane on which the part lies, such as that of a triangle's axis, drawn back by its reach. Most
// of the other triangles near it are wholly behind one such plane, which costs far less to see.
func (n *narrow) fence(normal geom.Vec3, offset float64) {
	const most = 12
	reach := body.Speculative
	if n.pace == sweeping {
		reach += max(0, n.swing-n.shift.Dot(normal))
	}
	plane := geom.Plane{Normal: normal, Offset: offset - reach}
	if len(n.fences) == most {
		n.fences = n.fences[:most-1]
	}
	n.fences = append(n.fences, plane)
}

// fencedOff tries first the fences that have served.
func (n *narrow) fencedOff(triangle *collide.Convex) bool {
	corners := &triangle.Frame.Axes
	for i := range n.fences {
		f := &n.fences[i]
		if f.Normal.Dot(corners.X) < f.Offset && f.Normal.Dot(corners.Y) < f.Offset && f.Normal.Dot(corners.Z) < f.Offset {
			n.fences[i/2], n.fences[i] = n.fences[i], n.fences[i/2]
			return true
		}
	}
	return false
}
