package rebuild

import (
	"fmt"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/collide"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/internal/solid"
)

// Connection says which parts hold together.
type Connection struct {
	Gap    float64                    // m; they must come this close,
	Area   float64                    // m²; over at least this much of their surfaces,
	Accept func(a, b *body.Part) bool // and if this is not nil, it must agree.
}

// division is a body's parts, sorted into connected pieces. Piece 0 is the one that stays on the body.
type division struct {
	parts   []*body.Part
	pieceOf []int // by part
	count   int

	sound   []int      // the parts with a shape in pieces that can be bodies
	tree    bvh.Ranked // of those
	scratch *collide.Scratch

	arena     solid.Arena
	areasLeft int // that may still be measured
}

// A Split may measure so many areas for each part, and some more. Blocks and planks need under twenty.
const (
	areasPerPart = 64
	spareAreas   = 1024
)

var errHeap = fmt.Errorf("its parts lie in a heap: an Area can be measured for only %d meetings a part", areasPerPart)

func divide(b *body.Body, override *body.Override, rule Connection) (division, error) {
	d := division{parts: b.Parts, scratch: new(collide.Scratch), areasLeft: areasPerPart*len(b.Parts) + spareAreas}
	masses := make([]float64, d.connect(rule))
	if d.areasLeft < 0 {
		return d, errHeap
	}
	for i, weight := range weightsOf(b, override) {
		if d.parts[i].Shape.Kind != shape.None {
			masses[d.pieceOf[i]] += weight.Amount
		}
	}
	stays := -1
	isSound := make([]bool, len(d.parts))
	for i, p := range d.parts {
		piece := d.pieceOf[i]
		isSound[i] = p.Shape.Kind != shape.None && (masses[piece] >= body.MinMass || b.Kind != body.Dynamic)
		if isSound[i] {
			d.sound = append(d.sound, i)
		}
		if isSound[i] && (stays < 0 || masses[piece] > masses[stays]) {
			stays = piece
		}
	}
	if stays < 0 {
		d.count = 1
		return d, nil
	}
	d.tree.Build(len(d.sound), func(i int) geom.Box { return d.parts[d.sound[i]].Bounds() })

	hosts := map[int]int{} // by piece that cannot be a body
	if own := slices.IndexFunc(d.parts, func(p *body.Part) bool { return p.Tag == b.Tag }); own >= 0 {
		if isSound[own] {
			stays = d.pieceOf[own]
		}
		hosts[d.pieceOf[own]] = stays
	}
	for i, p := range d.parts {
		if _, found := hosts[d.pieceOf[i]]; !found && !isSound[i] {
			hosts[d.pieceOf[i]] = d.nearest(p.Pose.Position, nil)
		}
	}
	d.renumber(hosts, stays)
	return d, nil
}

// renumber joins each piece to its host, if it has one, and numbers those that are left.
func (d *division) renumber(hosts map[int]int, first int) {
	numbers := map[int]int{first: 0}
	for i, piece := range d.pieceOf {
		if host, hosted := hosts[piece]; hosted {
			piece = host
		}
		if _, numbered := numbers[piece]; !numbered {
			numbers[piece] = len(numbers)
		}
		d.pieceOf[i] = numbers[piece]
	}
	d.count = len(numbers)
}

// connect floods from part to part, and returns how many pieces there are. A part with no shape is one of its own.
func (d *division) connect(rule Connection) (count int) {
	var unreached bvh.Tree[int] // Taking parts out keeps it quick where many overlap.
	leaves := make([]bvh.Leaf, len(d.parts))
	for i, p := range d.parts {
		if p.Shape.Kind != shape.None {
			leaves[i] = unreached.Add(bvh.Round(p.Bounds()), i)
		}
	}
	unreached.Settle()
	d.pieceOf = slices.Repeat([]int{-1}, len(d.parts))
	var stack, near []int
	reach := func(i int) {
		d.pieceOf[i] = count
		if d.parts[i].Shape.Kind != shape.None {
			unreached.Remove(leaves[i])
			stack = append(stack, i)
		}
	}
	for seed := range d.parts {
		if d.pieceOf[seed] >= 0 {
			continue
		}
		for reach(seed); len(stack) > 0 && d.areasLeft >= 0; {
			at := d.parts[stack[len(stack)-1]]
			stack = stack[:len(stack)-1]
			near = unreached.Overlapping(new(bvh.Round(at.Bounds().Grown(rule.Gap))), near[:0])
			for _, other := range near {
				if d.touch(at, d.parts[other], rule) && (rule.Accept == nil || rule.Accept(at, d.parts[other])) {
					reach(other)
				}
			}
		}
		count++
	}
	return count
}

var atOrigin = geom.Pose{Rotation: geom.Identity}

// touch takes the box around a mesh for the mesh.
func (d *division) touch(p, q *body.Part, rule Connection) bool {
	if !p.Shape.IsConvex() || !q.Shape.IsConvex() {
		return true
	}
	if p.Key > q.Key { // The answer must not depend on which was reached first.
		p, q = q, p
	}
	a, b := p.Convex(atOrigin), q.Convex(atOrigin)
	closest := d.scratch.Exact(&a, &b)
	if closest.Separation > rule.Gap || rule.Area == 0 {
		return closest.Separation <= rule.Gap
	}
	// Pushed together by the gap, they overlap wherever they were that close.
	b.Frame.Origin = b.Frame.Origin.AddScaled(closest.Normal, -rule.Gap)
	d.areasLeft--
	d.arena.Reset()
	shared := d.arena.Intersect(solid.Of(&a.Shape, &a.Frame), solid.Of(&b.Shape, &b.Frame))
	return shared != nil && shared.Shadow(closest.Normal) >= rule.Area
}

// nearest returns the piece of the part nearest to a point, of those that accept takes if it is not nil and takes any.
func (d *division) nearest(point geom.Vec3, accept func(*body.Part) bool) int {
	probe := bvh.Probe{Origin: point}
	i := d.tree.Nearest(point, func(i int) float64 {
		p := d.parts[d.sound[i]]
		switch distance := probe.Reach(p.Bounds()); {
		case accept != nil && !accept(p):
			return math.Inf(1)
		case p.Shape.IsConvex():
			return max(distance, d.scratch.Nearest(new(p.Convex(atOrigin)), point).Distance)
		default:
			return distance
		}
	})
	if i < 0 {
		return d.nearest(point, nil)
	}
	return d.pieceOf[d.sound[i]]
}
