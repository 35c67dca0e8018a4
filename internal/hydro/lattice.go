package hydro

import (
	"cmp"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
)

// lattice samples a hull at evenly spaced nodes. A link between two nodes is blocked if any solid
// crosses it, so the thinnest plate is watertight, and a hole opens links in proportion to its area.
type lattice struct {
	origin  geom.Vec3
	spacing float64
	counts  [3]int
	strides [3]int
	marks   []uint8
	// room holds, for each node, how far it is to a solid backward and forward along each
	// axis, in units of spacing/roomUnit plus one; 0 if the link is open.
	room [][3][2]uint8
}

// The bits of a mark. The lowest three say that the link forward along an axis is blocked.
const (
	solidNode  = 1 << 3
	insideNode = 1 << 4
	wallShift  = 5 // the top three count the directions in which a wall stands
	roomUnit   = 64
)

func newLattice(pieces []Piece) *lattice {
	const nodes = 120_000
	bounds := enclosingBounds(pieces)
	extent := bounds.Half().Scale(2).Max(geom.Splat(sliver))
	l := &lattice{spacing: max(geom.Cbrt(extent.X*extent.Y*extent.Z/nodes), extent.Greatest()/250)}
	size := 1
	for axis := range l.counts {
		l.counts[axis] = int(extent.At(axis)/l.spacing) + 3
		l.strides[axis] = size
		size *= l.counts[axis]
	}
	// It is centred across, and a level rim falls midway between two layers.
	span := geom.Vec3{X: float64(l.counts[0] - 1), Y: float64(l.counts[1] - 1), Z: float64(l.counts[2] - 1)}.Scale(l.spacing)
	l.origin = bounds.Center().AddScaled(span, -0.5).With(1, bounds.Max.Y+float64(l.spacing/2)-span.Y)
	l.marks = make([]uint8, size)
	l.room = make([][3][2]uint8, size)
	return l
}

// enclosingBounds leaves out masts and whatever else stands too narrow to enclose anything.
func enclosingBounds(pieces []Piece) geom.Box {
	const narrow = 0.1
	boxes := make([]geom.Box, len(pieces))
	all := geom.Nowhere
	for i := range pieces {
		frame := pieces[i].Pose.Frame()
		boxes[i] = pieces[i].Shape.Bounds(&frame)
		all = all.Union(boxes[i])
	}
	slices.SortFunc(boxes, func(a, b geom.Box) int { return cmp.Compare(b.Max.Y, a.Max.Y) })
	above := geom.Nowhere
	for _, box := range boxes {
		above = above.Union(box)
		if above.Half().X > narrow*all.Half().X && above.Half().Z > narrow*all.Half().Z {
			all.Max.Y = box.Max.Y
			break
		}
	}
	return all
}

// blocked reports whether a solid crosses the link forward from a node.
func (l *lattice) blocked(node, axis int) bool { return l.marks[node]>>axis&1 != 0 }

func (l *lattice) coordinates(node int) [3]int {
	return [3]int{node % l.counts[0], node / l.strides[1] % l.counts[1], node / l.strides[2]}
}

func (l *lattice) position(at [3]int) geom.Vec3 {
	return l.origin.AddScaled(geom.Vec3{X: float64(at[0]), Y: float64(at[1]), Z: float64(at[2])}, l.spacing)
}

// span returns the nodes along an axis that lie from low to high.
func (l *lattice) span(axis int, low, high float64) (first, last int) {
	limit := float64(l.counts[axis])
	origin := l.origin.At(axis)
	first = int(geom.Clamp(math.Ceil((low-origin)/l.spacing), 0, limit))
	last = int(geom.Clamp(math.Floor((high-origin)/l.spacing), -1, limit-1))
	return first, last
}

// line returns the first node of one of the lines along an axis.
func (l *lattice) line(axis, index int) int {
	u, v := (axis+1)%3, (axis+2)%3
	return index%l.counts[u]*l.strides[u] + index/l.counts[u]*l.strides[v]
}

// rasterize marks a solid whose faces are moved out by margin, and returns the work that took.
func (l *lattice) rasterize(s *solid, margin float64) (work int) {
	bounds := s.bounds.Grown(margin)
	for axis := range 3 {
		u, v := (axis+1)%3, (axis+2)%3
		firstU, lastU := l.span(u, bounds.Min.At(u), bounds.Max.At(u))
		firstV, lastV := l.span(v, bounds.Min.At(v), bounds.Max.At(v))
		var at [3]int
		for at[v] = firstV; at[v] <= lastV; at[v]++ {
			for at[u] = firstU; at[u] <= lastU; at[u]++ {
				start := l.position(at)
				enter, leave := bounds.Min.At(axis)-start.At(axis), bounds.Max.At(axis)-start.At(axis)
				for i := 0; i < len(s.faces) && enter <= leave; i++ {
					plane := &s.faces[i].plane
					height := plane.Height(start) - margin
					switch rate := plane.Normal.At(axis); {
					case rate < -1e-12:
						enter = max(enter, -height/rate)
					case rate > 1e-12:
						leave = min(leave, -height/rate)
					case height > 0:
						leave = math.Inf(-1)
					}
				}
				work += 2 * len(s.faces)
				if enter <= leave {
					first := at[u]*l.strides[u] + at[v]*l.strides[v]
					work += l.blockLine(first, axis, enter/l.spacing, leave/l.spacing, margin/l.spacing)
				}
			}
		}
	}
	return work
}

// blockLine marks a stretch of a line, given in nodes. Room is measured to the solid without its margin.
func (l *lattice) blockLine(start, axis int, enter, leave, margin float64) (work int) {
	before, after := int(math.Ceil(enter))-1, int(math.Floor(leave))+1
	narrow := func(i, side int, distance float64) {
		if i >= 0 && i < l.counts[axis] {
			room := &l.room[start+i*l.strides[axis]][axis][side]
			units := uint8(min(255, 1.5+float64((distance+margin)*roomUnit))) // 1 as room is stored, and a half to round
			*room = min(cmp.Or(*room, units), units)
		}
	}
	narrow(before, 1, enter-float64(before))
	narrow(after, 0, float64(after)-leave)
	for i := max(0, before); i < min(after, l.counts[axis]); i++ {
		mark := &l.marks[start+i*l.strides[axis]]
		*mark |= 1 << axis
		if i > before {
			*mark |= solidNode
		}
	}
	return after - before
}

// cell returns the box of air that a node stands for.
func (l *lattice) cell(node int, at [3]int) geom.Box {
	reach := func(side int) (v geom.Vec3) {
		for axis, room := range l.room[node] {
			distance := 0.5 // An open link is shared with the next node.
			if room[side] != 0 {
				distance = float64(room[side]-1) / roomUnit
			}
			v = v.With(axis, distance)
		}
		return v.Scale(l.spacing)
	}
	center := l.position(at)
	return geom.Box{Min: center.Sub(reach(0)), Max: center.Add(reach(1))}
}
