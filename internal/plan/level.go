package plan

import (
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/island"
	"github.com/clinker-physics/clinker/internal/solver"
)

// grader gives each island a level. A contact is a spring whose stiffness is in proportion to the masses that
// it joins and to the square of the substeps. So a light body sags under a heavy load, and a tower sways,
// until their island has more substeps than the rest of the world needs.
type grader struct {
	needs  []need // by island
	bodies []int32
}

// need is the most that any of an island's bodies asks.
type need struct {
	mass      float64 // kg, of all
	stiffness float64 // as a multiple of level 0's
	substeps  uint16
	level     uint8 // in the last step
}

const (
	// An island that touches the ground in this many places may sag twice as much. In a heap, no one body's sag shows.
	lenientGround = 16
	// An island is refined only until it costs as much as one with this many edges.
	affordableEdges = 16384
	highestLevel    = 7 // unless a body asks for more
	// An island that takes a hard blow is refined for that tick, unless it is a heap, in which no skew shows.
	hammeredLevel, structureEdges = 2, 64
)

// ask is a body's wish for some substeps in this tick, which is granted if its island has no more than some edges.
type ask struct {
	body            *body.Body
	substeps, edges int
	tier            *tier // that the body is in
}

// grade calls changed with each island of a tier that it gives another level. Grading again changes nothing more.
func (g *grader) grade(t *tier, all []*body.Body, asks []ask, changed func(island int)) {
	graph, tuning := &t.graph, &t.solver.Tuning
	g.needs = slices.Grow(g.needs[:0], len(graph.Islands))[:len(graph.Islands)]
	clear(g.needs)
	g.bodies = g.bodies[:0]
	for _, i := range graph.Bodies() {
		if t.holds(i) {
			g.bodies = append(g.bodies, i)
		}
	}
	g.weigh(graph, all, tuning.OwnSag())
	for _, a := range asks {
		if a.tier != t {
			continue
		}
		if at := graph.Of(a.body.Index); graph.Islands[at].Size().Edges <= a.edges {
			g.needs[at].substeps = max(g.needs[at].substeps, uint16(min(a.substeps, math.MaxUint16)))
		}
	}

	refined := false
	for i := range graph.Islands {
		island, need := &graph.Islands[i], &g.needs[i]
		if need.mass == 0 { // It has been evicted.
			continue
		}
		level := need.choose(island.Size(), tuning.Substeps)
		refined = refined || level+need.level > 0
		if level != island.Level {
			island.Level = level
			changed(i)
		}
	}
	for i := 0; refined && i < len(g.bodies); i++ {
		all[g.bodies[i]].Level = graph.Islands[graph.Of(g.bodies[i])].Level
	}
}

// weigh finds what the bodies ask.
func (g *grader) weigh(graph *island.Graph, all []*body.Body, ownSag float64) {
	for _, i := range g.bodies {
		b, need := all[i], &g.needs[graph.Of(i)]
		need.mass += b.Mass
		need.substeps = max(need.substeps, b.Substeps)
		need.level = max(need.level, b.Level)
	}
	for _, i := range g.bodies {
		at := graph.Of(i)
		if size := graph.Islands[at].Size(); size.Bodies > 1 && 4*size.Edges <= affordableEdges {
			need := &g.needs[at]
			need.stiffness = max(need.stiffness, stiffnessFor(all[i], size, need.mass, ownSag))
		}
	}
}

// A contact may give by a share of the thickness of its bodies, within these bounds.
const (
	sagShare = 0.03
	leastSag = body.MinSize / 20
	mostSag  = body.Speculative

	likelyLoad = 8 // times a body's own weight
)

// MayRefine reports whether a body could give any island a level above 0, or has one.
func (p *Plan) MayRefine(b *body.Body) bool {
	sag, thickness := float64(b.Sag), float64(b.Extent.Thickness)
	crushed := sag > leastSag && (sag > sagShare*thickness || sag > mostSag)
	buckled := sag*sag*sag > thickness*p.ownSag*p.ownSag*0.99
	return crushed || buckled || thickness < likelyLoad*p.ownSag || b.Level > 0 || b.Substeps > 0
}

// stiffnessFor returns how many times stiffer a body's contacts must be, in an island of some size and mass.
func stiffnessFor(b *body.Body, size island.Size, mass, ownSag float64) float64 {
	// A body that is wedged bears more the stiffer its contacts are. No weight could pass that of the whole island.
	sag := min(float64(b.Sag), 2*max(ownSag, body.Slop/10)*mass/b.Mass)
	thickness := max(float64(b.Extent.Thickness), body.MinSize)
	var passing float64 // A very thin body would be passed before its load showed.
	if likely := ownSag * float64(min(size.Bodies, likelyLoad)); likely > thickness && b.HasColliders() {
		passing = likely / (thickness / 4)
	}
	if sag <= leastSag {
		return passing
	}
	if len(b.Joints) > 0 { // It is no course of a stack, so it need only keep its shape.
		return max(passing, sag/(thickness/2))
	}
	crushing := sag / geom.Clamp(sagShare*thickness, leastSag, mostSag)

	// By Greenhill's formula, a column of n cubes buckles under its own weight if the lowest sags by 4/n² of its
	// half width. A quarter of that is safe. In a broad pile only a small share of the bodies bear on any one.
	n := min(sag/ownSag, float64(size.Bodies)/float64(max(size.Grounded, 1)))
	width := math.Sqrt(thickness * max(thickness, float64(b.Extent.Reach)/math.Sqrt(3))) // for a cube, its thickness
	buckling := sag / width * n * n * (n / float64(size.Bodies))
	return max(passing, crushing, buckling)
}

// choose keeps a level until it is twice as stiff as the next below would need to be, so that it does not flicker.
func (n *need) choose(size island.Size, substeps int) (level uint8) {
	stiffness := n.stiffness / (1 + float64(float64(size.Grounded)/lenientGround))
	for ; level < island.Levels-1; level++ {
		enough := solver.Stiffness(level)
		if level < n.level {
			enough /= 2
		}
		strained := stiffness > enough && level < highestLevel && size.Edges<<max(level+1, 2) <= affordableEdges
		if !strained && substeps<<level >= int(n.substeps) {
			break
		}
	}
	return level
}
