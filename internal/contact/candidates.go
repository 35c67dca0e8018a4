package contact

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/shape"
)

// finder is the scratch space for finding which parts of two bodies may touch.
type finder struct {
	ours, theirs []body.Boxed // of A and of B
	candidates   []candidate
}

type candidate struct {
	keys pairKeys
	a, b *body.Part
}

func (f *finder) consider(a, b *body.Part) {
	kernel.Prefetch(a)
	kernel.Prefetch(b)
	f.candidates = append(f.candidates, candidate{a: a, b: b})
}

// sortCandidates keeps those that may meet, in order of keys.
func (f *finder) sortCandidates() {
	kept := f.candidates[:0]
	for _, c := range f.candidates {
		if c.a.Sees(c.b) {
			kept = append(kept, candidate{pairKeys{b: c.b.Key, a: c.a.Key}, c.a, c.b})
		}
	}
	slices.SortFunc(kept, func(c, d candidate) int { return c.keys.compare(d.keys) })
	f.candidates = kept
}

// findCandidates lists the pairs of parts whose boxes overlap, in order of keys.
func (n *narrow) findCandidates(p *Pair) {
	if p.A.Sole != nil && p.B.Sole != nil {
		if p.A.Sole.Sees(p.B.Sole) {
			n.candidates = append(n.candidates, candidate{a: p.A.Sole, b: p.B.Sole})
		}
		return
	}
	frame := n.seen.Frame()
	var shift geom.Vec3
	margin := body.Speculative
	if n.swift {
		shift = n.path.Shift
		margin += float64(n.path.Turn.Len() * float64(p.B.Extent.Reach))
	}
	var within bvh.Oriented
	within.Set(&frame, new(p.B.Extent.Core.Geom().Swept(frame.Axes.Unapply(shift)).Grown(float64(p.B.Extent.Round)+margin)))
	n.ours = p.A.Collect(&within, n.ours[:0])
	n.remote = len(n.ours) == 0 || p.A.Meshed
	if p.B.Sole != nil {
		for i := range n.ours {
			n.consider(n.ours[i].Item, p.B.Sole)
		}
	} else if region := n.region(p, within.Around()); region.Min.X <= region.Max.X {
		within.Set(new(n.seen.Inverse().Frame()), new(region.Swept(shift.Neg()).Grown(margin)))
		n.theirs = p.B.Collect(&within, n.theirs[:0])
		n.pairUp(p.A, &frame)
	}
	n.sortCandidates()
}

// region returns a box around what A has within another box. That spares a boat over the seabed, or
// beside a quay, from trying each of its planks.
func (n *narrow) region(p *Pair, within geom.Box) geom.Box {
	search := p.A.Meshed && len(p.B.Parts) > body.FewParts
	region := geom.Nowhere
	for i := range n.ours {
		if our := &n.ours[i]; !search || our.Item.Shape.Kind != shape.Surface {
			region.Min, region.Max = region.Min.Min(our.Box.Min.Geom()), region.Max.Max(our.Box.Max.Geom())
			continue
		}
		mesh := n.ours[i].Item.Convex(geom.Pose{Rotation: geom.Identity})
		region = region.Union(mesh.MeshRegion(within))
	}
	if !region.Overlaps(within) {
		return geom.Nowhere
	}
	return region.Intersection(within)
}

// pairUp keeps the parts whose boxes overlap along the axes of both bodies.
func (n *narrow) pairUp(a *body.Body, frame *geom.Frame) {
	const few = 32 // Trying so many in a row is quicker than searching a tree.
	search := len(n.ours) > few
	spans := geom.Mat3{X: frame.Axes.X.Abs(), Y: frame.Axes.Y.Abs(), Z: frame.Axes.Z.Abs()}
	for i := range n.theirs {
		their := &n.theirs[i]
		center, half := their.Box.Span()
		center = frame.Axes.Apply(center).Add(frame.Origin)
		margin := body.Speculative
		if n.swift { // The box grows along its own axes until it covers its path.
			shift, swing := n.path.Cover(center, half.Len())
			center = center.AddScaled(shift, 0.5)
			half = half.AddScaled(frame.Axes.Unapply(shift).Abs(), 0.5)
			margin += swing
		}
		reach := spans.Apply(half).Add(geom.Splat(margin))
		if search {
			var within bvh.Oriented
			within.Set(&geom.Frame{Axes: frame.Axes, Origin: center}, new(geom.Around(geom.Vec3{}, half.Add(geom.Splat(margin)))))
			n.ours = a.Collect(&within, n.ours[:0])
		}
		seen := bvh.Box{Min: bvh.At(center.Sub(reach)), Max: bvh.At(center.Add(reach))}
		for k := range n.ours {
			if our := &n.ours[k]; our.Box.Overlaps(&seen) {
				ourCenter, ourHalf := our.Box.Span()
				gap := frame.Axes.Unapply(center.Sub(ourCenter)).Abs().Sub(spans.Unapply(ourHalf)).Sub(half)
				if gap.X <= margin && gap.Y <= margin && gap.Z <= margin {
					n.consider(our.Item, their.Item)
				}
			}
		}
	}
}
