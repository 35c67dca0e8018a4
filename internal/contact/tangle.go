package contact

import (
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/collide"
	"github.com/clinker-physics/clinker/internal/geom"
)

// tangle notices two compounds that lie inside each other. Their parts would push every way at once, which no
// motion can satisfy, and the impulses would grow until they threw the bodies apart.
type tangle struct {
	sum     geom.Vec3 // of the normals of the parts that are deep in each other
	deep    int
	opposed bool
	contact int32 // the last of those
}

func (t *tangle) found() bool {
	const enough = 4
	return t.opposed && t.deep >= enough
}

func (t *tangle) note(m *collide.ShapePair) {
	if m.Separation > -body.Speculative || m.Separation > -min(m.A.Shape.Thickness(), m.B.Shape.Thickness())/2 {
		return
	}
	const opposite = -0.25 // a cosine
	t.opposed = t.opposed || m.Normal.Dot(t.sum.Unit()) < opposite
	t.sum = t.sum.Add(m.Normal)
	t.deep++
	t.contact = m.Tag
}

// untangle gives the pair one contact with no friction, which draws B out along the axis of A on which the
// bodies overlap least.
func (n *narrow) untangle(p *Pair) {
	frame := n.seen.Frame()
	ours, theirs := p.A.Extent.Core.Geom(), frame.Bound(p.B.Extent.Core.Geom())
	up, down := theirs.Min.Sub(ours.Max), ours.Min.Sub(theirs.Max)
	gaps := up.Max(down)
	axis := gaps.Major()
	normal := geom.Axis(axis)
	if down.At(axis) > up.At(axis) {
		normal = normal.Neg()
	}

	contact := &n.contacts[n.tangle.contact]
	contact.Gap = float32(gaps.At(axis))
	contact.Manifold = 0
	n.patches = n.patches[:0]
	n.patchFor(normal, surface{})
	patch := &n.patches[0]
	patch.time = 0
	patch.points = append(patch.points, collide.Point{Position: n.path.Pivot, Separation: gaps.At(axis), Tag: n.tangle.contact})
}
