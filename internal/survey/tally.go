package survey

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
	"github.com/clinker-physics/clinker/internal/shape"
)

// tally sums the air and the openings of each connected space.
type tally struct {
	spaces  []*space
	spaceOf map[int32]*space // by root
	tiles   [3][]int32       // by axis and node: what it adds to the number of its tile
	latest  []*lump          // by tile: the last that was added to there, of any space
}

// space is a set of connected nodes.
type space struct {
	root   int32
	order  int // of its first node
	nodes  int
	volume float64
	bounds geom.Box

	// A lump is the air of one layer of nodes within one tile of the plan.
	lumps      []*lump
	openings   []hydro.Opening  // Each Point is summed by area.
	openingsOf map[[4]int32]int // by block of nodes, and whether they face up
}

type lump struct {
	shape.Moments
	tile   int32 // The one above it has the next number.
	space  *space
	beside *lump // of another space in the same tile
}

func newTally(l *lattice) tally {
	t := tally{spaceOf: map[int32]*space{}}
	const tilesPerRoot = 1.15 // An 8 m boat then has about ten tiles by eight.
	stride := int32(1)
	for _, axis := range [...]int{1, 0, 2} {
		count := l.counts[axis]
		tiles := float64(count)
		if axis != 1 {
			tiles = 2 * math.Ceil(tilesPerRoot*math.Sqrt(float64(count))/2)
		}
		for i := range count {
			t.tiles[axis] = append(t.tiles[axis], stride*int32((float64(i)+0.5)*tiles/float64(count)))
		}
		stride *= int32(tiles)
	}
	t.latest = make([]*lump, stride)
	return t
}

func (t *tally) space(root int32) *space {
	s := t.spaceOf[root]
	if s == nil {
		s = &space{root: root, order: len(t.spaces), bounds: geom.Nowhere, openingsOf: map[[4]int32]int{}}
		t.spaceOf[root] = s
		t.spaces = append(t.spaces, s)
	}
	return s
}

// gather adds the nodes of a row to their spaces. Those that are clear all round are added several at a time.
func (w *work) gather(axis, line int) (work int) {
	at := w.startOf(axis, line)
	start := w.node(&at)
	var s *space
	for x := 0; x < w.counts[0]; x++ {
		node := start + x
		if w.runs[node] == 0 {
			continue
		}
		if w.runs[node] != w.runs[node-1] {
			s = w.space(w.root(w.runs[node]))
		}
		at[0] = x
		box, count := w.cell(&at), 1
		if w.clear(node) {
			for w.tiles[0][x+1] == w.tiles[0][x] && w.runs[start+x+1] == w.runs[node] && w.clear(start+x+1) {
				x++
				count++
			}
			box.Max.X = w.rulers[0].edges[x+1]
		} else {
			box = w.fit(s, &at, box)
			work += 15
		}
		w.lump(s, w.tiles[0][x]+w.tiles[1][at[1]]+w.tiles[2][at[2]]).add(&box, count)
		work += 15 + count
	}
	return work + w.counts[0]/4
}

func (l *lattice) cell(at *[3]int) geom.Box {
	x, y, z := l.rulers[0].edges[at[0]:], l.rulers[1].edges[at[1]:], l.rulers[2].edges[at[2]:]
	return geom.Box{Min: geom.Vec3{X: x[0], Y: y[0], Z: z[0]}, Max: geom.Vec3{X: x[1], Y: y[1], Z: z[1]}}
}

// clear reports whether a node is inside, and openly linked to six that are.
func (w *work) clear(node int) bool {
	const links = 7
	if w.marks[node]&(insideNode|links) != insideNode {
		return false
	}
	for axis, stride := range w.strides {
		if w.marks[node+stride]&insideNode == 0 || w.marks[node-stride]&(insideNode|1<<axis) != insideNode {
			return false
		}
	}
	return true
}

// fit returns the box of air that a node stands for, and records its openings.
//
// Moving a side of the cell to the wall on that axis would make the volume right along that axis alone. All three
// axes see a slanted wall, so each moves its side by the square of the cosine, and those sum to one.
func (w *work) fit(s *space, at *[3]int, cell geom.Box) geom.Box {
	node := w.node(at)
	sides := [2][3]float64{cell.Min.Array(), cell.Max.Array()}
	for way := range 6 {
		axis, side := way/2, way%2
		step := 2*side - 1
		other := node + step*w.strides[axis]
		// A node right on a face may be solid by another axis, with the wall on this one a hair beyond it.
		if !w.blocked(min(node, other), axis) && w.marks[other]&solidNode == 0 {
			if w.marks[other]&insideNode == 0 {
				s.open(at, cell, axis, side)
			}
			continue
		}
		end, found := w.wallBeside(at, axis, side)
		if !found {
			continue
		}
		cosine := float64(end.cosine)
		toWall := float64((w.place(end, axis) - sides[side][axis]) * cosine)
		sides[side][axis] += float64((toWall + float64(float64(step)*w.margin)) * cosine)
	}
	return geom.Box{Min: geom.V(sides[0]), Max: geom.V(sides[1])}
}

func (t *tally) lump(s *space, tile int32) *lump {
	for l := t.latest[tile]; l != nil; l = l.beside {
		if l.space == s {
			return l
		}
	}
	made := &lump{tile: tile, space: s, beside: t.latest[tile]}
	t.latest[tile] = made
	s.lumps = append(s.lumps, made)
	return made
}

func (l *lump) add(box *geom.Box, nodes int) {
	half := box.Max.Sub(box.Min).Scale(0.5)
	center := box.Min.Add(half)
	volume := float64(8 * half.X * half.Y * half.Z)
	s := l.space
	s.nodes += nodes
	s.volume += volume
	s.bounds.Include([]geom.Vec3{box.Min, box.Max})
	addBox(&l.Moments, center, half, volume)
}

// addBox adds a volume, or an area, that is spread evenly through a box.
func addBox(m *shape.Moments, center, half geom.Vec3, volume float64) {
	m.Amount += volume
	m.First = m.First.AddScaled(center, volume)
	m.Second.Diagonal = m.Second.Diagonal.AddScaled(center.Mul(center).AddScaled(half.Mul(half), 1.0/3), volume)
}

// open records that one side of a node's cell is open to the outside.
func (s *space) open(at *[3]int, cell geom.Box, axis, side int) {
	const block = 4 // nodes to a side, within which openings are joined
	up := axis == 1 && side == 1
	key := [4]int32{int32(at[0] / block), int32(at[1] / block), int32(at[2] / block)}
	if up {
		key[3] = 1
	}
	i, known := s.openingsOf[key]
	if !known {
		i = len(s.openings)
		s.openingsOf[key] = i
		s.openings = append(s.openings, hydro.Opening{Rim: up})
	}
	size := cell.Max.Sub(cell.Min).With(axis, 1)
	area := float64(size.X * size.Y * size.Z)
	middle := cell.Center().With(axis, [2]geom.Vec3{cell.Min, cell.Max}[side].At(axis))
	o := &s.openings[i]
	o.Area += area
	o.Point = o.Point.AddScaled(middle, area)
}
