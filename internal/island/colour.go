package island

import "math/bits"

// MaxGroups is the number of bits in a body's mask.
const MaxGroups = 32

// Splitting says when and how an island is shared among workers.
type Splitting struct {
	Threshold int // the fewest edges in an island that is split
	Groups    int // the bits of the mask that are used; the last is the serial group
	MinGroup  int // a smaller group is not worth a barrier
}

// Colour sorts a bundle's edges into groups: each takes the lowest bit that is free
// in the masks of both its bodies. An edge's group depends on its own island alone,
// and small groups join the serial one without changing places, so no result depends
// on how islands were bundled. Different bundles may be coloured at once.
func (g *Graph) Colour(b *Bundle) {
	serial := g.settings.Groups - 1
	var starts [MaxGroups + 1]int32
	for _, i := range b.unsorted {
		first, second := ends(g.edges[i])
		group := min(bits.TrailingZeros32(^(g.masks[first] | g.masks[second])), serial)
		g.masks[first] |= 1 << group
		g.masks[second] |= 1 << group
		g.groups[i] = uint8(group)
		starts[group+1]++
	}
	for group := range serial {
		if b.Split && len(b.Groups) == group && int(starts[group+1]) >= g.settings.MinGroup {
			b.Groups = append(b.Groups, starts[group]+starts[group+1])
		}
		starts[group+1] += starts[group]
	}
	for _, i := range b.unsorted {
		b.Edges[starts[g.groups[i]]] = i
		starts[g.groups[i]]++
	}
}

// ends returns an edge's dynamic bodies, or its only one twice. None is the greatest without a sign.
func ends(e Edge) (first, second int32) {
	return bodyOf(e), int32(min(uint32(e.A), uint32(e.B)))
}

// serial returns where a bundle's serial edges begin.
func (b *Bundle) serial() int {
	if len(b.Groups) == 0 {
		return 0
	}
	return int(b.Groups[len(b.Groups)-1])
}

// Serial returns how many of a split bundle's edges are in no shared group.
func (b *Bundle) Serial() int { return len(b.Edges) - b.serial() }
