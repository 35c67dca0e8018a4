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

	limit int // on the number of compartments
	*lattice
	stages    []stage
	next      int     // within the first stage
	parent    []int32 // by node: the union-find forest of the inside
	clusters  []*cluster
	clusterAt map[[2]int32]*cluster // by root and place
	last      *cluster
}

// stage is a loop whose body returns the work that it did, in visits to a node.
type stage struct {
	count int
	run   func(i int) (work int)
}

// cluster sums the nodes of one compartment within a cube of the lattice.
type cluster struct {
	root, place   int32
	volume        float64
	first, second geom.Vec3  // the integrals of x and x² along each axis
	openings      [2]Opening // up, and any other way; each Point is summed by area
}

const (
	clusterSide = 4
	stepWork    = 100_000 // about half a millisecond
)

// NewSurvey begins a survey of solids, between which any gap narrower than the given one is sealed.
// It keeps no more than the most compartments.
func NewSurvey(pieces []Piece, gap float64, most int) *Survey {
	s := &Survey{Pieces: pieces, Gap: gap, limit: most}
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
	s.Steps++
	if s.Steps == 1 {
		return // The tick of the edit has the hull to bake.
	}
	work := 0
	for work < stepWork && !s.Done() {
		if now := s.stages[0]; s.next < now.count {
			work += now.run(s.next)
			s.next++
		} else {
			s.stages = s.stages[1:]
			s.next = 0
		}
	}
}

func (s *Survey) begin(int) int {
	if len(s.Pieces) == 0 {
		return 0
	}
	s.lattice = newLattice(s.Pieces)
	s.parent = make([]int32, len(s.marks))
	s.clusterAt = map[[2]int32]*cluster{}
	along := func(axis int, run func(start, axis int) int) stage {
		return stage{len(s.marks) / s.counts[axis], func(i int) int { return run(s.line(axis, i), axis) }}
	}
	s.stages = append(s.stages,
		stage{len(s.Pieces), func(i int) int {
			frame := s.Pieces[i].Pose.Frame()
			solid := solidOf(&s.Pieces[i].Shape, &frame)
			return 50*len(solid.faces) + s.rasterize(solid, float64(s.Gap/2))
		}},
		along(0, s.countWalls),
		along(2, s.countWalls),
		along(1, s.countWalls),
		along(1, s.markInside),
		along(0, s.connect),
		along(0, s.gather),
		stage{1, func(int) int { return stepWork }}, // This ends the step, so that finish has one to itself.
		stage{1, s.finish},
	)
	return stepWork
}

func (s *Survey) countWalls(start, axis int) int {
	count := s.counts[axis]
	first, last := -1, -1 // the blocked links at either end
	for i := range count {
		if s.blocked(start+i*s.strides[axis], axis) {
			last = i
			if first < 0 {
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
		walls := *mark >> wallShift
		if *mark&solidNode == 0 && (walls >= 4 || walls == 3 && under) {
			*mark |= insideNode
			under = true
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
		if s.marks[node]&insideNode == 0 {
			continue
		}
		for axis := range 3 {
			other := node + s.strides[axis]
			if other < len(s.marks) && !s.blocked(node, axis) && s.marks[other]&insideNode != 0 {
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
	for x := range s.counts[0] {
		node := start + x
		at[0] = x
		work++
		if s.marks[node]&insideNode == 0 {
			continue
		}
		work += 25
		c := s.clusterOf(node, at)
		box := s.cell(node, at)
		center, half := box.Center(), box.Half()
		volume := float64(8 * half.X * half.Y * half.Z)
		c.volume += volume
		c.first = c.first.AddScaled(center, volume)
		c.second = c.second.AddScaled(center.Mul(center).AddScaled(half.Mul(half), 1.0/3), volume)
		for way := range 6 {
			axis := way / 2
			step := way%2*2 - 1 // −1 or 1
			other := node + step*s.strides[axis]
			if other < 0 || other >= len(s.marks) {
				continue
			}
			if s.marks[other]&(insideNode|solidNode) != 0 || s.blocked(min(node, other), axis) {
				continue // Only an open link to the outside is an opening.
			}
			hole := &c.openings[1]
			if axis == 1 && step > 0 {
				hole = &c.openings[0]
			}
			area := float64(s.spacing * s.spacing)
			midpoint := center.AddScaled(geom.Axis(axis), float64(step)*s.spacing/2)
			hole.Area += area
			hole.Point = hole.Point.AddScaled(midpoint, area)
		}
	}
	return work
}

func (s *Survey) clusterOf(node int, at [3]int) *cluster {
	root := s.root(int32(node))
	if root != int32(node) {
		s.parent[node] = root // so that one look finds it later
	}
	place := int32(at[0]/clusterSide + (at[1]/clusterSide)<<8 + (at[2]/clusterSide)<<16)
	if s.last != nil && s.last.root == root && s.last.place == place {
		return s.last
	}
	key := [2]int32{root, place}
	s.last = s.clusterAt[key]
	if s.last == nil {
		s.last = &cluster{root: root, place: place}
		s.clusterAt[key] = s.last
		s.clusters = append(s.clusters, s.last)
	}
	return s.last
}

// finish makes each cluster a box of the same volume, centroid and spread, and drops the tiny compartments.
func (s *Survey) finish(int) int {
	slices.SortStableFunc(s.clusters, func(a, b *cluster) int { return cmp.Compare(a.root, b.root) })
	var cells []cell
	c := new(Compartment)
	for i, cluster := range s.clusters {
		if cluster.volume > 0 {
			center := cluster.first.Scale(1 / cluster.volume)
			variance := cluster.second.Scale(1 / cluster.volume).Sub(center.Mul(center))
			cells = append(cells, &block{center: center, half: stretched(&identity, halfOf(variance)), volume: cluster.volume})
		}
		for k, hole := range cluster.openings {
			if hole.Area > 0 {
				c.Openings = append(c.Openings, Opening{
					Point: hole.Point.Scale(1 / hole.Area),
					Area:  hole.Area,
					Edge:  math.Sqrt(hole.Area),
					Rim:   k == 0,
				})
			}
		}
		if i+1 == len(s.clusters) || s.clusters[i+1].root != cluster.root {
			c.space = newVolume(cells)
			c.contains = s.containsFunc(cluster.root)
			c.Capacity = c.space.Size()
			s.Compartments = append(s.Compartments, c)
			c = new(Compartment)
			cells = nil
		}
	}
	slices.SortStableFunc(s.Compartments, func(a, b *Compartment) int { return cmp.Compare(b.Capacity, a.Capacity) })
	minCapacity := 30 * s.spacing * s.spacing * s.spacing
	if len(s.Compartments) > 0 {
		minCapacity = max(minCapacity, s.Compartments[0].Capacity/100)
	}
	s.Compartments = slices.DeleteFunc(s.Compartments, func(c *Compartment) bool { return c.Capacity < minCapacity })
	s.Omitted = max(0, len(s.Compartments)-s.limit)
	s.Compartments = s.Compartments[:len(s.Compartments)-s.Omitted]
	for _, c := range s.Compartments {
		c.markRim()
	}
	// Only the marks and the forest are needed from here on.
	s.room = nil
	s.clusters = nil
	s.clusterAt = nil
	s.last = nil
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
	end := geom.Vec3{X: float64(s.counts[0]), Y: float64(s.counts[1]), Z: float64(s.counts[2])}
	if !(at.X >= 0 && at.Y >= 0 && at.Z >= 0 && at.X < end.X && at.Y < end.Y && at.Z < end.Z) {
		return 0, false
	}
	node = int(at.X) + int(at.Y)*s.strides[1] + int(at.Z)*s.strides[2]
	return node, s.marks[node]&insideNode != 0
}

// containsFunc returns the test for a point in one compartment. The test changes nothing, so workers can share it.
func (s *Survey) containsFunc(root int32) func(geom.Vec3) bool {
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
