package hydro

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/internal/solid"
)

// Piece is one of a body's shapes.
type Piece struct {
	Pose  geom.Pose
	Shape shape.Shape
	Air   Air
}

// Air says whether a piece declares a compartment.
type Air uint8

// What a piece can be.
const (
	Solid Air = iota
	Sealed
	Open // at the top
)

// Bounds returns a box around the piece.
func (p *Piece) Bounds() geom.Box {
	frame := p.Pose.Frame()
	return p.Shape.Bounds(&frame)
}

// piece is a shape, and what remains of it among its neighbours. Carvings share what its slices and pointers
// hold, so that is replaced and never changed.
type piece struct {
	Piece
	bounds            geom.Box
	reach             geom.Box     // around its solid
	faces             *solid.Solid // made when first needed
	size              float64      // its volume when whole
	rank              int
	measured, exposed bool
	busy              bool // Too many boxes overlap its own to list what is near it.

	rest  shape.Moments // of what remains, in its own space
	whole bool

	cells    []cell // what remains; for a box that was cut exactly, made when first needed
	standIn  *block // for what remains of such a box
	skin     []patch
	declared *Compartment // if it is air

	// These hold for as long as the compartments and the grid are the same.
	dry        []bool // by patch: it faces a compartment
	dryFound   *Found
	shares     []share
	blade      blade
	sharesGrid grid
}

func newPiece(given Piece) piece {
	frame := given.Pose.Frame()
	return piece{
		Piece:  given,
		bounds: given.Shape.Bounds(&frame),
		reach:  solid.Bounds(&given.Shape, &frame),
		size:   given.Shape.Moments().Amount,
	}
}

// isMesh reports whether the piece is a closed mesh, which need not be convex, and so is never cut exactly.
func (p *piece) isMesh() bool { return p.Shape.Kind == shape.Surface }

// solid returns the piece as a convex solid. For a mesh that is the box around it.
func (p *piece) solid() *solid.Solid {
	if p.faces != nil {
		return p.faces
	}
	frame, convex := p.Pose.Frame(), p.Shape
	if p.isMesh() {
		box := p.Shape.Core()
		frame.Origin = frame.Apply(box.Center())
		convex = shape.NewBox(box.Half())
	}
	p.faces = solid.Of(&convex, &frame)
	return p.faces
}

// measure finds what the pieces before p leave of it.
func (c *Carving) measure(p *piece, s *Scratch) {
	frame := p.Pose.Frame()
	p.rest = shape.Moments{}
	p.cells, p.standIn = nil, nil
	rest, exact := c.carve(p, p.rank, anyPiece, s)
	p.whole = len(rest) == 1 && rest[0] == p.solid()
	if !exact {
		var octants [8]shape.Moments
		octants, p.whole = c.sampleVolume(p, p.rank)
		for i := range octants {
			if octants[i].Amount > 0 && !p.whole {
				p.rest.Add(&octants[i])
				p.cells = append(p.cells, blockLike(&octants[i], &frame))
			}
		}
	}

	switch {
	case p.whole && p.Shape.Kind == shape.Box:
		p.rest = p.Shape.Moments()
		p.standIn = boxBlock(p.Shape.Size, &frame)
	case p.whole:
		p.rest = p.Shape.Moments()
		p.cells = wholeCells(&p.Shape, &frame)
	case len(rest) > 0:
		back := p.Pose.Inverse().Frame()
		p.rest = momentsOf(rest).Placed(&back)
	}
	if !p.whole && p.rest.Amount > 0 {
		size := p.Shape.Size.Min(halfOf(p.rest.Spread().Diagonal.Scale(1 / p.rest.Amount)))
		p.standIn = &block{center: frame.Apply(p.rest.Center()), half: stretched(&frame.Axes, size), volume: p.rest.Amount}
	}
}

func momentsOf(fragments []*solid.Solid) (sum shape.Moments) {
	for _, fragment := range fragments {
		sum.Add(new(fragment.Moments()))
	}
	return sum
}

// room returns how much of a piece of air the solids in it leave. A tank is hollowed out of the solids that it is
// set in: any larger one that holds its middle, or many that together would all but fill it.
func (c *Carving) room(p *piece, s *Scratch) float64 {
	const least = 0.25 // of the piece
	if room := c.roomAmongSolids(p, s); room >= least*p.size {
		return room
	}
	return p.size
}

func (c *Carving) roomAmongSolids(p *piece, s *Scratch) (volume float64) {
	middle := p.Pose.Apply(new(p.Shape.Moments()).Center())
	isSolid := func(other *piece) bool { return other.Air == Solid }
	surrounds := func(other *piece) bool { return isSolid(other) && other.size >= p.size && other.contains(middle) }
	rest, exact := c.carve(p, len(c.pieces), func(other *piece) bool { return isSolid(other) && !surrounds(other) }, s)
	if exact {
		return momentsOf(rest).Amount
	}
	if c.tree.Any(geom.Box{Min: middle, Max: middle}, len(c.pieces), func(rank int) bool { return surrounds(c.ranked[rank]) }) {
		return p.size
	}
	if c.solids == nil {
		c.solids = &ranking{ranked: slices.DeleteFunc(slices.Clone(c.ranked), func(p *piece) bool { return !isSolid(p) })}
		c.solids.plant()
	}
	octants, _ := c.solids.sampleVolume(p, len(c.pieces))
	for i := range octants {
		volume += octants[i].Amount
	}
	return volume
}

// carve returns what some of the pieces before a rank leave of p, which lasts until the scratch is next used.
// It reports false if that is too much work.
func (c *Carving) carve(p *piece, before int, accept func(*piece) bool, s *Scratch) ([]*solid.Solid, bool) {
	budget := 2000 + 40*len(p.solid().Faces) // faces looked at
	others, few := c.neighbours(p, p.reach.Grown(-solid.Sliver), before, accept, s)
	if !few || tooIntricate(p, others) || inAHeap(p, others) {
		return nil, false
	}
	s.arena.Reset()
	rest := []*solid.Solid{p.solid()}
	var next []*solid.Solid
	for _, other := range others {
		for _, fragment := range rest {
			if s.arena.Work > budget {
				return nil, false
			}
			next = s.arena.Subtract(fragment, other.solid(), next)
		}
		rest, next = next, rest[:0]
	}
	return rest, true
}

// inAHeap reports whether several others reach deep into p, which would shatter it. Laps and joints do not.
func inAHeap(p *piece, others []*piece) bool {
	const several = 4
	if len(others) < several {
		return false
	}
	frame, box := p.Pose.Frame(), p.Shape.Core().Grown(p.Shape.Radius())
	var inner [8]geom.Vec3
	for i, corner := range shape.Cube.Vertices {
		inner[i] = frame.Apply(box.Center().AddScaled(corner.Mul(box.Half()), 0.5))
	}
	deep := 0
	for _, other := range others {
		if slices.ContainsFunc(inner[:], other.contains) {
			deep++
		}
	}
	return deep >= several
}

func (p *piece) contains(point geom.Vec3) bool { return p.Shape.Contains(p.Pose.Unapply(point)) }

// needsExactCells reports whether no one block can stand for p. A box that has lost little, or has little left,
// beside the hull's total volume can stand for what remains of it, with the same volume, centroid and spread.
// A hull of lapped planks would otherwise have thousands of slivers at its waterline.
func (p *piece) needsExactCells(total float64) bool {
	const slight = 0.001
	boxLike := p.standIn != nil && p.Shape.Kind == shape.Box && min(p.rest.Amount, p.size-p.rest.Amount) <= slight*total
	return p.rest.Amount > 0 && !boxLike
}
