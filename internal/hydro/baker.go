package hydro

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

// Piece is one of a body's shapes.
type Piece struct {
	Key   uint64
	Pose  geom.Pose
	Shape shape.Shape
}

// Baker makes hulls. It keeps what it has worked out for each piece, so that an edit
// cuts only that piece and its neighbours again. A hull depends on the pieces alone,
// and not on the edits that led to them. The zero value is ready.
type Baker struct {
	pieces []*piece // by key
	tree   bvh.Tree[*piece]
	near   []*piece
}

type piece struct {
	Piece
	solid  *solid
	bounds geom.Box
	leaf   bvh.Leaf
	stale  bool

	cells   []cell
	aligned bool // It is all there, and it fills its bounds.
	skin    []patch
}

// shelter is the widest gap in which the water does not reach a face.
const shelter = 0.04 // m

// Bake returns the hull of the given pieces, which are in order of keys, or nil if there are none.
func (b *Baker) Bake(pieces []Piece) *Hull {
	old := b.pieces
	b.pieces = make([]*piece, 0, len(pieces))
	var changed []geom.Box
	remove := func() {
		b.tree.Remove(old[0].leaf)
		changed, old = append(changed, old[0].bounds), old[1:]
	}
	for _, given := range pieces {
		for len(old) > 0 && old[0].Key <= given.Key && old[0].Piece != given {
			remove()
		}
		if len(old) > 0 && old[0].Piece == given {
			b.pieces, old = append(b.pieces, old[0]), old[1:]
			continue
		}
		frame := given.Pose.Frame()
		p := &piece{Piece: given, solid: solidOf(&given.Shape, &frame), bounds: given.Shape.Bounds(&frame), stale: true}
		p.leaf = b.tree.Add(bvh.Round(p.bounds.Union(p.solid.bounds)), p)
		b.pieces, changed = append(b.pieces, p), append(changed, p.bounds.Union(p.solid.bounds))
	}
	for len(old) > 0 {
		remove()
	}
	b.tree.Settle()

	for _, box := range changed {
		for _, p := range b.around(box) {
			p.stale = true
		}
	}
	for _, p := range b.pieces {
		if p.stale {
			neighbours := b.around(p.solid.bounds)
			slices.SortFunc(neighbours, precedence)
			p.carve(neighbours)
		}
	}
	return assemble(b.pieces)
}

func (b *Baker) around(box geom.Box) []*piece {
	rounded := bvh.Round(box.Grown(2 * shelter))
	b.near = b.tree.Overlapping(&rounded, b.near[:0])
	return b.near
}

// precedence says which of two pieces keeps their overlap. Curved ones come first,
// because they are exact only while they are whole.
func precedence(a, b *piece) int {
	switch {
	case a.Shape.Curved() == b.Shape.Curved():
		return cmp.Compare(a.Key, b.Key)
	case a.Shape.Curved():
		return -1
	}
	return 1
}

// carve finds the cells and skin of p among its neighbours, which are in order of precedence and include p.
func (p *piece) carve(neighbours []*piece) {
	rest := []*solid{p.solid}
	var next []*solid
	for _, other := range neighbours[:slices.Index(neighbours, p)] {
		for _, s := range rest {
			next = s.subtract(other.solid, next)
		}
		rest, next = next, rest[:0]
	}
	p.cells, p.aligned, p.stale = nil, false, false
	whole, frame := len(rest) == 1 && rest[0] == p.solid, p.Pose.Frame()
	switch size := p.Shape.Size; {
	case whole && p.Shape.Curved():
		p.cells = roundCells(&p.Shape, &frame)
	case whole && p.Shape.Kind == shape.Box:
		half := geom.Mat3{X: frame.Axes.X.Scale(size.X), Y: frame.Axes.Y.Scale(size.Y), Z: frame.Axes.Z.Scale(size.Z)}
		own := &block{frame.Origin, half, 8 * size.X * size.Y * size.Z}
		p.cells, p.aligned = []cell{own}, alignedBlock(p.bounds).volume < own.volume*(1+1e-9)
	default:
		for _, s := range rest {
			p.cells = append(p.cells, newPolyhedron(s))
		}
	}
	p.expose(rest, neighbours)
}

// expose keeps those parts of the outer faces that have open water before them.
func (p *piece) expose(solids []*solid, neighbours []*piece) {
	p.skin = nil
	var open, next [][]geom.Vec3
	for _, s := range solids {
		for _, f := range s.faces {
			if !f.outer {
				continue
			}
			open = append(open[:0], f.points)
			bounds := geom.Enclose(f.points)
			for _, distance := range [...]float64{shelter / 40, shelter} {
				offset := f.plane.Normal.Scale(distance)
				probe := geom.Box{Min: bounds.Min.Add(offset), Max: bounds.Max.Add(offset)}
				for _, other := range neighbours {
					if len(open) == 0 || other == p || !probe.Overlaps(other.solid.bounds.Grown(-sliver)) {
						continue
					}
					for _, polygon := range open {
						next = other.solid.shade(polygon, offset, next)
					}
					open, next = next, open[:0]
				}
			}
			for _, polygon := range open {
				p.skin = append(p.skin, newPatch(polygon, f.plane.Normal, 0))
			}
		}
	}
	p.markFoil()
}

// markFoil marks the two broad sides of a thin piece, as far as both are exposed.
func (p *piece) markFoil() {
	const thin, broadside = 0.25, 0.9
	half := p.Shape.Core().Half().Add(geom.Splat(p.Shape.Radius()))
	axis := half.Neg().Major()
	if half.At(axis) > thin*half.With(axis, half.Greatest()).Least() {
		return
	}
	normal := p.Pose.Rotation.Rotate(geom.Axis(axis))
	var front, back float64
	for _, patch := range p.skin {
		if alignment := patch.normal.Dot(normal); alignment > broadside {
			front += patch.moments.Amount
		} else if alignment < -broadside {
			back += patch.moments.Amount
		}
	}
	for i := range p.skin {
		if alignment := p.skin[i].normal.Dot(normal); min(front, back) > 0 && alignment*alignment > broadside*broadside {
			p.skin[i].foil = min(front, back) / max(front, back)
		}
	}
}
