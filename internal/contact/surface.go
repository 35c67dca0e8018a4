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

// surfaceMeeting is a convex part being measured against the pieces of a mesh or a plane.
type surfaceMeeting struct {
	pair    *Pair
	contact *PartContact
	surface *collide.Convex
	b       *collide.Convex
	hint    geom.Vec3 // the normal of the nearest piece so far, or of the last tick
	gap     float64   // the least
}

// meetSurface measures b against a mesh or a plane, and returns the least gap, if that is within reach.
func (n *narrow) meetSurface(p *Pair, contact *PartContact, surface, b *collide.Convex) float64 {
	const worthBatching = 4 // triangles
	bounds := b.Bounds()
	if n.pace == sweeping {
		bounds = n.swept(b).Bounds()
	}
	n.pieces = n.Pieces(surface, bounds.Grown(body.Speculative), n.pieces[:0])
	n.remote = n.remote && len(n.pieces) == 0
	n.shapePairs = slices.Grow(n.shapePairs, len(n.pieces)) // at once, since they are large
	hint := cmp.Or(contact.Normal, p.Hint).Geom().Unit()
	m := surfaceMeeting{pair: p, contact: contact, surface: surface, b: b, hint: hint, gap: math.Inf(1)}
	if len(n.pieces) >= worthBatching && contact.Sensor == NoSensor && n.triangles.Takes(b) {
		n.meetInBatches(&m)
	} else {
		n.meetInTurn(&m)
	}
	return m.gap
}

func (n *narrow) meetInBatches(m *surfaceMeeting) {
	for first := 0; first < len(n.pieces); first += kernel.Width {
		some := n.pieces[first:min(first+kernel.Width, len(n.pieces))]
		for lane := range kernel.Lanes(n.triangles.Measure(some, m.b, n.margin)) {
			piece := &some[lane]
			axis := n.triangles.Axis(lane, piece, m.b)
			if !axis.Witnessed {
				axis.Normal = m.hint
			}
			axis = n.AgainstFrontAlong(piece, m.b, n.path.Pivot, &axis, body.Speculative)
			n.addPiece(m, first+lane, &axis)
		}
	}
}

func (n *narrow) meetInTurn(m *surfaceMeeting) {
	b := m.b
	n.fences = n.fences[:0]
	if len(n.pieces) > 2 && m.hint != (geom.Vec3{}) {
		n.fence(m.hint, -b.Extent(m.hint.Neg()))
	}
	for i := range n.pieces {
		var axis collide.Axis
		piece := &n.pieces[i]
		switch {
		case !piece.IsTriangle():
			axis = collide.Along(piece, b, piece.Frame.Axes.Y)
			axis.Witness, axis.Witnessed = b.Support(axis.Normal.Neg()), true
		case m.contact.Sensor != NoSensor:
			axis = n.Exact(piece, b)
		case n.fencedOff(piece):
			continue
		default:
			axis = n.AgainstFront(piece, b, n.path.Pivot, m.hint, body.Speculative)
			if axis.Separation < collide.Never && len(n.pieces)-i > 2 {
				n.fence(axis.Normal, piece.Extent(axis.Normal)+axis.Separation)
			}
		}
		n.addPiece(m, i, &axis)
	}
}

func (n *narrow) addPiece(m *surfaceMeeting, piece int, axis *collide.Axis) {
	if axis.Separation < m.gap {
		m.gap, m.hint = axis.Separation, axis.Normal
		m.contact.Normal = kernel.ToVec(m.hint)
		m.pair.Hint = m.contact.Normal
	}
	n.addShapePair(m.contact, &n.pieces[piece], m.b, axis, n.MaterialOf(m.surface, piece))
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
