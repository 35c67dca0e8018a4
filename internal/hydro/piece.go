package hydro

import (
	"cmp"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

// piece is a shape, and what remains of it among its neighbours.
type piece struct {
	Piece
	solid  *solid
	bounds geom.Box
	size   float64 // its volume when whole
	leaf   bvh.Leaf
	stale  bool

	rest     shape.Moments // of what remains, in its own space
	whole    bool
	cells    []cell // what remains, exactly; made when first needed
	standIn  *block // for what remains of a box
	skin     []patch
	declared *Compartment // if it is air

	shares    []share
	sharesKey sharesKey
}

// sharesKey is what a piece's shares were worked out for. They hold until it changes.
type sharesKey struct {
	grid   grid
	survey *Survey
}

func newPiece(given Piece) *piece {
	frame := given.Pose.Frame()
	return &piece{
		Piece:  given,
		solid:  solidOf(&given.Shape, &frame),
		bounds: given.Shape.Bounds(&frame),
		size:   given.Shape.Moments().Amount,
		stale:  true,
	}
}

// precedence says which of two pieces keeps their overlap: the larger, which would
// otherwise be cut to shreds by the many small ones that can touch it.
func precedence(a, b *piece) int {
	return cmp.Or(cmp.Compare(b.size, a.size), cmp.Compare(a.Key, b.Key))
}

// carve returns what the pieces before p leave of it. That lasts until the next call.
func (a *arena) carve(p *piece, neighbours []*piece) []*solid {
	a.reset()
	rest := []*solid{p.solid}
	var next []*solid
	for _, other := range neighbours[:slices.Index(neighbours, p)] {
		for _, s := range rest {
			next = a.subtract(s, other.solid, next)
		}
		rest, next = next, rest[:0]
	}
	return rest
}

// setRemainder records the moments of what carving has left of p.
func (p *piece) setRemainder(rest []*solid) {
	frame := p.Pose.Frame()
	p.rest = shape.Moments{}
	p.cells = nil
	p.stale = false
	p.whole = len(rest) == 1 && rest[0] == p.solid
	if p.whole {
		p.rest = p.Shape.Moments()
		if p.Shape.Kind != shape.Box {
			p.cells = wholeCells(&p.Shape, &frame)
		}
		return
	}
	for _, s := range rest {
		apex := s.faces[0].points[0]
		for _, f := range s.faces[1:] {
			for i := 2; i < len(f.points); i++ {
				p.rest.AddTetrahedron(apex, f.points[0], f.points[i-1], f.points[i])
			}
		}
	}
	back := p.Pose.Inverse().Frame()
	p.rest = p.rest.Placed(&back)
}

// needsExactCells reports whether no block can stand for p. A box that has lost little, or has little left,
// beside the hull's total volume can stand for what remains of it, with the same volume, centroid and spread.
// A hull of lapped planks would otherwise have thousands of slivers at its waterline.
func (p *piece) needsExactCells(total float64) bool {
	const slight = 0.001
	return p.rest.Amount > 0 && (p.Shape.Kind != shape.Box || min(p.rest.Amount, p.size-p.rest.Amount) > slight*total)
}

// block returns the box that stands for p.
func (p *piece) block() *block {
	frame := p.Pose.Frame()
	size := p.Shape.Size
	if p.whole {
		return boxBlock(size, &frame)
	}
	size = size.Min(halfOf(p.rest.Spread().Diagonal.Scale(1 / p.rest.Amount)))
	return &block{center: frame.Apply(p.rest.Center()), half: stretched(&frame.Axes, size), volume: p.rest.Amount}
}

// expose keeps those parts of p's faces that have open water before them. Where the faces of
// two pieces coincide, the one with precedence keeps its own.
func (p *piece) expose(a *arena, neighbours []*piece) {
	const hairline = shelterGap / 40
	a.reset()
	p.skin = nil
	p.sharesKey = sharesKey{}
	var open, next [][]geom.Vec3
	for _, f := range p.solid.faces {
		open = append(open[:0], f.points)
		bounds := geom.Enclose(f.points)
		// The last probe is just behind the face, and finds the pieces before p whose faces coincide with it.
		for _, distance := range [...]float64{hairline, shelterGap, -10 * sliver} {
			offset := f.plane.Normal.Scale(distance)
			probe := geom.Box{Min: bounds.Min.Add(offset), Max: bounds.Max.Add(offset)}
			for _, other := range neighbours {
				if len(open) == 0 || other == p && distance < 0 {
					break
				}
				if other == p || !probe.Overlaps(other.solid.bounds) {
					continue
				}
				for _, polygon := range open {
					next = a.subtractFromPolygon(polygon, offset, other.solid, next)
				}
				open, next = next, open[:0]
			}
		}
		for _, polygon := range open {
			p.skin = append(p.skin, newPatch(slices.Clone(polygon), f.plane.Normal))
		}
	}
}

// wetSkin appends the patches that face no compartment. It marks the broad sides of a thin piece as
// a foil, as far as both of them are wet.
func (p *piece) wetSkin(survey *Survey, wet []patch) []patch {
	const (
		thin      = 0.25 // the least extent, over the next least
		broadside = 0.9  // the cosine between a broad side and the thin axis
	)
	first := len(wet)
	for i := range p.skin {
		if patch := &p.skin[i]; survey == nil || !survey.shelters(patch.moments.Center(), patch.normal) {
			wet = append(wet, *patch)
		}
	}
	half := p.Shape.Core().Half().Add(geom.Splat(p.Shape.Radius()))
	axis := half.Neg().Major()
	if half.At(axis) > thin*half.With(axis, half.Greatest()).Least() {
		return wet
	}
	normal := p.Pose.Rotation.Rotate(geom.Axis(axis))
	var front, back float64
	for i := range wet[first:] {
		if patch := &wet[first+i]; patch.normal.Dot(normal) > broadside {
			front += patch.moments.Amount
		} else if patch.normal.Dot(normal) < -broadside {
			back += patch.moments.Amount
		}
	}
	for i := range wet[first:] {
		if patch := &wet[first+i]; min(front, back) > 0 && math.Abs(patch.normal.Dot(normal)) > broadside {
			patch.foil = min(front, back) / max(front, back)
		}
	}
	return wet
}
