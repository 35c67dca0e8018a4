package decompose

import (
	"slices"
)

// union is two pieces as one.
type union struct {
	a, b  *piece
	whole *piece
	loss  float64 // what it costs more than they do

	refused bool // It does not fit.
}

func (g *gauge) unite(a, b *piece) union {
	whole := &piece{sights: slices.Concat(a.sights, b.sights)}
	g.wrap(whole, slices.Concat(a.hull.Vertices, b.hull.Vertices))
	return union{a: a, b: b, whole: whole, loss: whole.cost - a.cost - b.cost}
}

// merge joins the neighbours that lose least by it, until there are few enough and no more are within the tolerance.
func (g *gauge) merge(pieces []*piece, most int, progress func(float64)) []*piece {
	began := len(pieces)
	for reach := g.tolerance; ; reach *= 4 { // What touches nothing must join something farther off.
		var unions []union
		for i, p := range pieces {
			unions = g.appendUnions(unions, p, pieces[:i], reach)
		}
		for {
			progress(1 - float64(max(0, len(pieces)-most))/float64(2*began))
			best := g.cheapest(unions, len(pieces) > most)
			if best == nil {
				break
			}
			chosen := *best
			isJoined := func(p *piece) bool { return p == chosen.a || p == chosen.b }
			pieces = slices.DeleteFunc(pieces, isJoined)
			unions = slices.DeleteFunc(unions, func(u union) bool { return isJoined(u.a) || isJoined(u.b) })
			unions = g.appendUnions(unions, chosen.whole, pieces, reach)
			pieces = append(pieces, chosen.whole)
		}
		if len(pieces) <= most {
			return pieces
		}
	}
}

func (g *gauge) appendUnions(unions []union, p *piece, others []*piece, reach float64) []union {
	for _, other := range others {
		if p.bounds.Grown(reach).Overlaps(other.bounds) {
			unions = append(unions, g.unite(p, other))
		}
	}
	return unions
}

// cheapest returns nil if there is none. Unless one is needed, it must fit.
func (g *gauge) cheapest(unions []union, needed bool) *union {
	for {
		var best *union
		for i := range unions {
			u := &unions[i]
			if !u.refused && (best == nil || u.loss < best.loss) {
				best = u
			}
		}
		if best == nil || needed || g.fits(best.whole) {
			return best
		}
		best.refused = true
	}
}
