package hydro

import (
	"cmp"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
)

// Survey finds the compartments that a hull's solids enclose, with y up, and their openings.
//
// A point is inside if walls stand in at least four of the five directions other than up. One is
// forgiven so that a hull with a hole is still a hull, and the hole a leak.
//
// The work is done in equal steps, so that it can be spread over ticks and still end on the same
// one on every machine.
type Survey struct {
	Pieces       []Piece
	Gap          float64
	Steps        int            // taken so far
	Compartments []*Compartment // the largest first, once it is done
	Omitted      int            // how many more there were than it may keep

	most int
	*lattice
	stages  []stage
	next    int     // within the first stage
	parent  []int32 // by node: the union-find forest of the inside
	clumps  []*clump
	clumpAt map[[2]int32]*clump // by root and place
	last    *clump
}

// stage is a loop whose body returns the work that it did, in visits to a node.
type stage struct {
	count int
	run   func(i int) (work int)
}

// clump sums the nodes of one compartment within a cube of the lattice.
type clump struct {
	root, place   int32
	volume        float64
	first, second geom.Vec3
	openings      [2]Opening // up, and any other way; each Point is summed by area
}

const (
	clumpSide = 4
	stepWork  = 100_000 // about half a millisecond
)

// NewSurvey begins a survey of solids, between which any gap narrower than the given one is sealed.
// It keeps no more than the most compartments.
func NewSurvey(pieces []Piece, gap float64, most int) *Survey {
	s := &Survey{Pieces: pieces, Gap: gap, most: most}
	s.stages = []stage{{1, s.begin}}
	return s
}

// Done reports whether the compartments are known.
func (s *Survey) Done() bool { return len(s.stages) == 0 }

// Finish does all the work that is left, and returns s.
func (s *Survey) Finish() *Survey {
	for !s.Done() {
		s.Step()
	}
	return s
}

// Step does a fixed amount of the work.
func (s *Survey) Step() {
	if s.Steps++; s.Steps == 1 {
		return // The tick of the edit has the hull to bake.
	}
	for work := 0; work < stepWork && len(s.stages) > 0; {
		if now := s.stages[0]; s.next < now.count {
			work += now.run(s.next)
			s.next++
		} else {
			s.stages, s.next = s.stages[1:], 0
		}
	}
}

func (s *Survey) begin(int) int {
	if len(s.Pieces) == 0 {
		return 0
	}
	s.lattice = newLattice(s.Pieces)
	s.parent, s.clumpAt = make([]int32, len(s.marks)), map[[2]int32]*clump{}
	along := func(axis int, run func(start, axis int) int) stage {
		return stage{len(s.marks) / s.counts[axis], func(i int) int { return run(s.line(axis, i), axis) }}
	}
	s.stages = append(s.stages,
		stage{len(s.Pieces), func(i int) int {
			frame := s.Pieces[i].Pose.Frame()
			solid := solidOf(&s.Pieces[i].Shape, &frame)
			return 50*len(solid.faces) + s.block(solid, float64(s.Gap/2))
		}},
		along(0, s.countWalls), along(2, s.countWalls), along(1, s.countWalls),
		along(1, s.markInside), along(0, s.connect), along(0, s.gather),
		stage{1, func(int) int { return stepWork }}, stage{1, s.finish},
	)
	return stepWork
}

func (s *Survey) countWalls(start, axis int) int {
	first, last, count := -1, -1, s.counts[axis]
	for i := range count {
		if s.marks[start+i*s.strides[axis]]>>axis&1 != 0 {
			if last = i; first < 0 {
				first = i
			}
		}
	}
	for i := 0; i < count && first >= 0; i++ {
		mark := &s.marks[start+i*s.strides[axis]]
		if i > first {
			*mark += 1 << wallShift
		}
		if i <= last && axis != 1 {
			*mark += 1 << wallShift
		}
	}
	return count
}

// markInside goes down a column. Under a node that is inside, a second hole in line is forgiven too.
func (s *Survey) markInside(start, axis int) int {
	under := false
	for i := s.counts[axis] - 2; i > 0; i-- {
		mark := &s.marks[start+i*s.strides[axis]]
		under = under && *mark>>axis&1 == 0
		if walls := *mark >> wallShift; *mark&solidNode == 0 && (walls >= 4 || walls == 3 && under) {
			*mark, under = *mark|insideNode, true
		}
	}
	return s.counts[axis]
}

func (s *Survey) root(node int32) int32 {
	for s.parent[node] != 0 { // Node 0 is a corner, and so never inside.
		if up := s.parent[s.parent[node]]; up != 0 {
			s.parent[node] = up
		}
		node = s.parent[node]
	}
	return node
}

func (s *Survey) connect(start, _ int) (work int) {
	for node := start; node < start+s.counts[0]; node++ {
		for axis := 0; axis < 3 && s.marks[node]&insideNode != 0; axis++ {
			if other := node + s.strides[axis]; other < len(s.marks) && s.marks[node]>>axis&1 == 0 && s.marks[other]&insideNode != 0 {
				if a, b := s.root(int32(node)), s.root(int32(other)); a != b {
					s.parent[max(a, b)] = min(a, b)
				}
			}
			work += 2
		}
	}
	return work + s.counts[0]
}

func (s *Survey) gather(start, _ int) (work int) {
	at := s.coordinates(start)
	for node := start; at[0] < s.counts[0]; node, at[0] = node+1, at[0]+1 {
		if work++; s.marks[node]&insideNode == 0 {
			continue
		}
		work += 25
		c, box := s.clumpOf(node, at), s.cell(node, at)
		center, half := box.Center(), box.Half()
		volume := float64(8 * half.X * half.Y * half.Z)
		c.volume, c.first = c.volume+volume, c.first.AddScaled(center, volume)
		c.second = c.second.AddScaled(center.Mul(center).AddScaled(half.Mul(half), 1.0/3), volume)
		for way := range 6 {
			axis, step := way/2, way%2*2-1
			other := node + step*s.strides[axis]
			if other < 0 || other >= len(s.marks) || s.marks[other]&(insideNode|solidNode) != 0 || s.marks[min(node, other)]>>axis&1 != 0 {
				continue
			}
			hole := &c.openings[1]
			if axis == 1 && step > 0 {
				hole = &c.openings[0]
			}
			area := float64(s.spacing * s.spacing)
			hole.Area, hole.Point = hole.Area+area, hole.Point.AddScaled(center.AddScaled(geom.Axis(axis), float64(step)*s.spacing/2), area)
		}
	}
	return work
}

func (s *Survey) clumpOf(node int, at [3]int) *clump {
	key := [2]int32{s.root(int32(node)), int32(at[0]/clumpSide + at[1]/clumpSide<<8 + at[2]/clumpSide<<16)}
	if key[0] != int32(node) {
		s.parent[node] = key[0]
	}
	if s.last == nil || key != [2]int32{s.last.root, s.last.place} {
		if s.last = s.clumpAt[key]; s.last == nil {
			s.last = &clump{root: key[0], place: key[1]}
			s.clumpAt[key], s.clumps = s.last, append(s.clumps, s.last)
		}
	}
	return s.last
}

// finish makes each clump a box of the same volume, centroid and spread, and drops the crannies.
func (s *Survey) finish(int) int {
	slices.SortStableFunc(s.clumps, func(a, b *clump) int { return cmp.Compare(a.root, b.root) })
	var cells []cell
	c := new(Compartment)
	for i, clump := range s.clumps {
		if clump.volume > 0 {
			center := clump.first.Scale(1 / clump.volume)
			cells = append(cells, &block{center, stretched(&identity, halfOf(clump.second.Scale(1/clump.volume).Sub(center.Mul(center)))), clump.volume})
		}
		for k, hole := range clump.openings {
			if hole.Area > 0 {
				c.Openings = append(c.Openings, Opening{hole.Point.Scale(1 / hole.Area), hole.Area, math.Sqrt(hole.Area), k == 0})
			}
		}
		if i+1 == len(s.clumps) || s.clumps[i+1].root != clump.root {
			c.space, c.holds = newVolume(cells), s.holder(clump.root)
			c.Capacity = c.space.Size()
			s.Compartments, c, cells = append(s.Compartments, c), new(Compartment), nil
		}
	}
	slices.SortStableFunc(s.Compartments, func(a, b *Compartment) int { return cmp.Compare(b.Capacity, a.Capacity) })
	cranny := 30 * s.spacing * s.spacing * s.spacing
	if len(s.Compartments) > 0 {
		cranny = max(cranny, s.Compartments[0].Capacity/100)
	}
	s.Compartments = slices.DeleteFunc(s.Compartments, func(c *Compartment) bool { return c.Capacity < cranny })
	s.Omitted = max(0, len(s.Compartments)-s.most)
	s.Compartments = s.Compartments[:len(s.Compartments)-s.Omitted]
	for _, c := range s.Compartments {
		c.markRim()
	}
	s.room, s.clumps, s.clumpAt, s.last = nil, nil, nil, nil
	return stepWork
}

// markRim counts as rim whatever is no lower than an opening that faces up: the steps of a sheer line.
func (c *Compartment) markRim() {
	lowest := math.Inf(1)
	for _, o := range c.Openings {
		if o.Rim {
			lowest = min(lowest, o.Point.Y)
		}
	}
	for i := range c.Openings {
		c.Openings[i].Rim = c.Openings[i].Point.Y >= lowest
	}
}

// insideAt returns the node nearest to a point, and whether that is inside.
func (s *Survey) insideAt(point geom.Vec3) (node int, inside bool) {
	at := point.Sub(s.origin).Scale(1 / s.spacing).Add(geom.Splat(0.5))
	if !(at.X >= 0 && at.Y >= 0 && at.Z >= 0 && at.X < float64(s.counts[0]) && at.Y < float64(s.counts[1]) && at.Z < float64(s.counts[2])) {
		return 0, false
	}
	node = int(at.X) + int(at.Y)*s.strides[1] + int(at.Z)*s.strides[2]
	return node, s.marks[node]&insideNode != 0
}

// holder changes nothing, so workers can share it.
func (s *Survey) holder(root int32) func(geom.Vec3) bool {
	return func(point geom.Vec3) bool {
		node, inside := s.insideAt(point)
		return inside && cmp.Or(s.parent[node], int32(node)) == root
	}
}

// shelters reports whether the inside lies before a face.
func (s *Survey) shelters(point, normal geom.Vec3) bool {
	if len(s.Compartments) == 0 {
		return false
	}
	_, near := s.insideAt(point.AddScaled(normal, float64(s.Gap/2)+float64(0.9*s.spacing)))
	_, far := s.insideAt(point.AddScaled(normal, float64(s.Gap/2)+float64(1.8*s.spacing)))
	return near || far
}

// Heir returns the place of the compartment that holds most of an earlier one, or −1.
func (s *Survey) Heir(earlier *Compartment) (heir int) {
	heir, most := -1, 0.0
	for i, c := range s.Compartments {
		var shared float64
		for _, n := range earlier.space.nodes {
			if n.cell != nil && c.Holds(n.center) {
				shared += n.volume
			}
		}
		if shared > most {
			heir, most = i, shared
		}
	}
	return heir
}
