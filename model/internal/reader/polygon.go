package reader

import (
	"errors"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
)

var errEarTests = errors.New("the model's concave faces have too many corners to divide; export it as triangles")

// triangulator divides polygons into triangles by clipping ears. It keeps its memory from one to the next.
type triangulator struct {
	ring      []ringCorner
	reflex    []int // the corners that were not convex at the start; only such a corner can spoil an ear
	triangles [][3]int
	tests     int // of a corner against an ear, in all polygons so far
}

// ringCorner is a corner in the polygon's plane, in which the ring runs counter-clockwise.
type ringCorner struct {
	x, y           float64
	previous, next int
	clipped        bool
}

// divide returns n − 2 triangles for n corners, as indices into them and wound as they are. The result is
// valid until the next call.
func (t *triangulator) divide(polygon []geom.Vec3) ([][3]int, error) {
	t.project(polygon)
	t.triangles = t.triangles[:0]
	left := t.clipRepeats()
	t.findReflex()
	first := slices.IndexFunc(t.ring, func(corner ringCorner) bool { return !corner.clipped })
	at := t.ring[first].next // So a convex polygon becomes a fan about its first corner.
	for misses := 0; left > 3; {
		if t.tests > maxEarTests {
			return nil, errEarTests
		}
		// A polygon that crosses itself or has no area may have no ear. After a whole lap, any corner will do.
		if misses >= left || t.isEar(at) {
			t.clip(at)
			left--
			misses = 0
		} else {
			misses++
		}
		at = t.ring[at].next
	}
	t.clip(at)
	return t.triangles, nil
}

// project lays the polygon in the coordinate plane in which it has the most area.
func (t *triangulator) project(polygon []geom.Vec3) {
	count := len(polygon)
	var normal geom.Vec3
	for i := 2; i < count; i++ {
		from := polygon[i-1].Sub(polygon[0])
		to := polygon[i].Sub(polygon[0])
		normal = normal.Add(from.Cross(to))
	}
	axis := normal.Abs().Major()
	across := (axis + 1) % 3
	up := (axis + 2) % 3
	if normal.At(axis) < 0 {
		across, up = up, across
	}

	t.ring = t.ring[:0]
	for i, p := range polygon {
		t.ring = append(t.ring, ringCorner{x: p.At(across), y: p.At(up), previous: (i + count - 1) % count, next: (i + 1) % count})
	}
}

// clipRepeats clips each corner that is where the next one is, since the two would hide the turn that the
// ring takes there. It returns how many corners are left.
func (t *triangulator) clipRepeats() int {
	left := len(t.ring)
	for i, corner := range t.ring {
		if left > 3 && corner.isAt(t.ring[corner.next]) {
			t.clip(i)
			left--
		}
	}
	return left
}

// findReflex lists the corners that are not convex.
func (t *triangulator) findReflex() {
	t.reflex = t.reflex[:0]
	for i, corner := range t.ring {
		if !corner.clipped && turn(t.ring[corner.previous], corner, t.ring[corner.next]) <= 0 {
			t.reflex = append(t.reflex, i)
		}
	}
}

// isEar reports whether a corner is convex, and its triangle holds no other of the corners that are left.
func (t *triangulator) isEar(index int) bool {
	b := t.ring[index]
	a := t.ring[b.previous]
	c := t.ring[b.next]
	t.tests++
	if turn(a, b, c) <= 0 {
		return false
	}
	for _, other := range t.reflex {
		t.tests++
		p := t.ring[other]
		// A ring that reaches a hole by a bridge passes through each end of the bridge twice.
		if p.clipped || p.isAt(a) || p.isAt(b) || p.isAt(c) {
			continue
		}
		if turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0 {
			return false
		}
	}
	return true
}

func (t *triangulator) clip(index int) {
	corner := &t.ring[index]
	t.triangles = append(t.triangles, [3]int{corner.previous, index, corner.next})
	t.ring[corner.previous].next = corner.next
	t.ring[corner.next].previous = corner.previous
	corner.clipped = true
}

func (p ringCorner) isAt(q ringCorner) bool { return p.x == q.x && p.y == q.y }

// turn returns twice the area of a triangle, which is positive if it runs counter-clockwise. It is zero
// wherever its sign may be only rounding.
func turn(a, b, c ringCorner) float64 {
	const rounding = 1e-10
	left := float64((b.x - a.x) * (c.y - a.y))
	right := float64((b.y - a.y) * (c.x - a.x))
	if math.Abs(left-right) <= rounding*math.Abs(left) {
		return 0
	}
	return left - right
}
