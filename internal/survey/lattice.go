package survey

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/solid"
)

// lattice samples a hull along three sets of lines, which cross at its nodes. A link between two nodes is blocked
// if any solid crosses it, so the thinnest plate is watertight, and a hole opens links in proportion to its area.
type lattice struct {
	rulers  [3]ruler
	counts  [3]int
	strides [3]int
	margin  float64 // by which every solid is swollen, to seal the gaps

	firstWall [3][]int32 // by axis and line
	walls     []wall     // from 1
}

// wall is a stretch of a line that lies in solids.
type wall struct {
	ends [2]wallEnd // where the line enters and leaves
	next int32      // along the line, or 0
}

type wallEnd struct {
	at     float32 // from the middle of the ruler, so that a symmetrical hull rounds alike on both sides
	cosine float32 // between the line and the normal of the face there
}

func newLattice(rulers [3]ruler, margin float64) lattice {
	l := lattice{rulers: rulers, margin: margin}
	size := 1
	for axis := range 3 {
		l.counts[axis] = len(l.rulers[axis].nodes)
		l.strides[axis] = size
		size *= l.counts[axis]
	}
	lines := 0
	for axis := range 3 {
		l.firstWall[axis] = make([]int32, size/l.counts[axis])
		lines += len(l.firstWall[axis])
	}
	l.walls = make([]wall, 1, 2*lines)
	return l
}

func (l *lattice) size() int { return l.strides[2] * l.counts[2] }

// across returns the other two axes.
func across(axis int) (u, v int) { return (axis + 1) % 3, (axis + 2) % 3 }

// lineThrough returns the line along an axis that passes through a node.
func (l *lattice) lineThrough(at *[3]int, axis int) int {
	u, v := across(axis)
	return at[u] + at[v]*l.counts[u]
}

// startOf returns the first node of a line.
func (l *lattice) startOf(axis, line int) (at [3]int) {
	u, v := across(axis)
	at[u], at[v] = line%l.counts[u], line/l.counts[u]
	return at
}

func (l *lattice) node(at *[3]int) int { return at[0] + at[1]*l.strides[1] + at[2]*l.strides[2] }

// place returns the coordinate of a wall's end.
func (l *lattice) place(end wallEnd, axis int) float64 {
	return l.rulers[axis].middle + float64(end.at)
}

// addSolid makes walls where the lines cross a solid, and returns the work that took.
func (l *lattice) addSolid(s *solid.Solid) (work int) {
	bounds := s.Bounds.Grown(l.margin)
	for axis := range 3 {
		u, v := across(axis)
		firstU, endU := l.rulers[u].between(bounds.Min.At(u), bounds.Max.At(u))
		firstV, endV := l.rulers[v].between(bounds.Min.At(v), bounds.Max.At(v))
		origin := l.rulers[axis].middle
		for j := firstV; j < endV; j++ {
			start := geom.Vec3{}.With(axis, origin).With(v, l.rulers[v].nodes[j])
			for i := firstU; i < endU; i++ {
				start = start.With(u, l.rulers[u].nodes[i])
				if w, crosses := l.cross(s, start, axis, bounds.Min.At(axis)-origin, bounds.Max.At(axis)-origin); crosses {
					l.addWall(&l.firstWall[axis][i+j*l.counts[u]], w)
				}
			}
		}
		work += (endU - firstU) * (endV - firstV) * (4 + len(s.Faces))
	}
	return work
}

// cross clips a stretch of a line to a swollen solid.
func (l *lattice) cross(s *solid.Solid, start geom.Vec3, axis int, enter, leave float64) (wall, bool) {
	enterCosine, leaveCosine := 1.0, 1.0
	for i := 0; i < len(s.Faces) && enter <= leave; i++ {
		plane := &s.Faces[i].Plane
		height, rate := plane.Height(start)-l.margin, plane.Normal.At(axis)
		switch {
		case math.Abs(rate) < 1e-12:
			if height > 0 {
				return wall{}, false
			}
		case rate < 0 && -height/rate > enter:
			enter, enterCosine = -height/rate, -rate
		case rate > 0 && -height/rate < leave:
			leave, leaveCosine = -height/rate, rate
		}
	}
	ends := [2]wallEnd{{float32(enter), float32(enterCosine)}, {float32(leave), float32(leaveCosine)}}
	return wall{ends: ends}, enter <= leave
}

// addWall keeps a line's walls in order, and joins those that meet.
func (l *lattice) addWall(first *int32, w wall) {
	previous, next := int32(0), *first
	for next != 0 && l.walls[next].ends[1].at < w.ends[0].at {
		previous, next = next, l.walls[next].next
	}
	slot := int32(len(l.walls))
	for ; next != 0 && l.walls[next].ends[0].at <= w.ends[1].at; next = l.walls[next].next {
		met := &l.walls[next]
		if met.ends[0].at < w.ends[0].at {
			w.ends[0] = met.ends[0]
		}
		if met.ends[1].at > w.ends[1].at {
			w.ends[1] = met.ends[1]
		}
		slot = next
	}
	w.next = next
	if int(slot) == len(l.walls) {
		l.walls = append(l.walls, w)
	}
	l.walls[slot] = w
	if previous == 0 {
		*first = slot
	} else {
		l.walls[previous].next = slot
	}
}

// wallBeside returns the end of the nearest wall before a node on a line (side 0) or after it (side 1), if that is
// within its cell or the next.
func (l *lattice) wallBeside(at *[3]int, axis, side int) (wallEnd, bool) {
	end, found := l.nearestWall(at, axis, side)
	edges, place := l.rulers[axis].edges[at[axis]-1:], l.place(end, axis)
	return end, found && place >= edges[0] && place <= edges[3]
}

func (l *lattice) nearestWall(at *[3]int, axis, side int) (nearest wallEnd, found bool) {
	node := l.rulers[axis].nodes[at[axis]]
	for i := l.firstWall[axis][l.lineThrough(at, axis)]; i != 0; i = l.walls[i].next {
		w := &l.walls[i]
		ahead := l.place(w.ends[0], axis) > node
		switch {
		case ahead && side == 1:
			return w.ends[0], true
		case ahead:
			return nearest, found
		case side == 0:
			nearest, found = w.ends[1], true
		}
	}
	return nearest, found
}
