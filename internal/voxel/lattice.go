package voxel

import (
	"iter"
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/soup"
)

// Lattice is a grid of nodes over some triangles, each of which is solid or not.
type Lattice struct {
	Spacing float64 // m between nodes

	surface *soup.Soup
	bounds  geom.Box  // of the triangles
	origin  geom.Vec3 // the first node
	counts  [3]int
	strides [3]int

	matter []matter   // by node
	wallAt [3][]int32 // by axis and node: the wall on the link forward, or 0
	walls  []wall     // from 1
}

// matter is what is at a node.
type matter uint8

const (
	unknown matter = iota
	outside
	solid
	patched // It is solid to the water, but has no triangles around it for anything else to hit.
)

// wall is the first and the last place at which triangles cross one link.
type wall [2]crossing

type crossing struct {
	share    float32 // of the link
	triangle int32
}

// border is how many nodes lie beyond the triangles on each side. No stage then looks past the last.
const border = 3

// New finds the solid in some triangles, on a lattice of about some number of nodes. They must have some area.
func New(surface *soup.Soup, nodes int) *Lattice {
	bounds := surface.Bounds()
	l := &Lattice{surface: surface, bounds: bounds, Spacing: spacingFor(surface, bounds, nodes), walls: make([]wall, 1)}
	// A plane of nodes lies through the keel, which may be thin. It is a hair aside, since what is drawn right
	// on a node would be on either side of it by rounding.
	const hair = 1e-3
	middle := l.middleOnKeel()
	reach := middle.Sub(bounds.Center()).Abs().Add(bounds.Half())
	size := 1
	for axis := range 3 {
		half := math.Ceil(reach.At(axis)/l.Spacing) + border
		l.origin = l.origin.With(axis, middle.At(axis)-float64((half+hair)*l.Spacing))
		l.counts[axis] = 2*int(half) + 1
		l.strides[axis] = size
		size *= l.counts[axis]
	}
	l.matter = make([]matter, size)
	for axis := range 3 {
		l.wallAt[axis] = make([]int32, size)
		for triangle := range surface.Triangles {
			l.addTriangle(triangle, axis)
		}
	}
	l.seal()
	l.patch()
	return l
}

// middleOnKeel returns the middle of the bounds, moved sideways to within whole spacings of what lies lowest. The two
// differ under a boom or a crane that is swung out.
func (l *Lattice) middleOnKeel() geom.Vec3 {
	const lowest = 0.02 // of the height
	top := l.bounds.Min.Lerp(l.bounds.Max, lowest).Y
	keel := geom.Nowhere
	for _, t := range l.surface.Triangles {
		for _, vertex := range t {
			if l.surface.Vertices[vertex].Y <= top {
				keel.Include(l.surface.Vertices[vertex : vertex+1])
			}
		}
	}
	abeam := 2
	if keel.Half().X < keel.Half().Z {
		abeam = 0
	}
	middle := l.bounds.Center()
	aside := math.Remainder(keel.Center().At(abeam)-middle.At(abeam), l.Spacing)
	return middle.With(abeam, middle.At(abeam)+aside)
}

// spacingFor bounds both the nodes and the crossings, of which layer upon layer of triangles would have too many.
func spacingFor(surface *soup.Soup, bounds geom.Box, nodes int) float64 {
	const crossingsPerNode, step = 10, 1.02
	var area float64
	for i := range surface.Triangles {
		area += surface.Area(i).Abs().Dot(geom.Splat(1))
	}
	size := bounds.Half().Scale(2)
	spacing := max(math.Sqrt(area/float64(crossingsPerNode*nodes)), size.Greatest()/float64(nodes))
	for {
		counts := size.Scale(1 / spacing).Add(geom.Splat(2*border + 2))
		if counts.X*counts.Y*counts.Z <= float64(nodes) {
			return spacing
		}
		spacing *= step
	}
}

// across returns the other two axes, in right-handed order.
func across(axis int) (u, v int) { return (axis + 1) % 3, (axis + 2) % 3 }

// addTriangle makes walls where the lines along an axis pierce a triangle.
func (l *Lattice) addTriangle(triangle, axis int) {
	var corners [3]geom.Vec3 // in spacings from the origin
	for i, vertex := range l.surface.Triangles[triangle] {
		corners[i] = l.surface.Vertices[vertex].Sub(l.origin).Scale(1 / l.Spacing)
	}
	u, v := across(axis)
	bounds := geom.Enclose(corners[:])
	for row := math.Ceil(bounds.Min.At(v)); row <= bounds.Max.At(v); row++ {
		low, high := spanAt(&corners, u, v, row)
		for column := math.Ceil(low); column <= high; column++ {
			line := geom.LineAlong(geom.Vec3{}.With(u, column).With(v, row), geom.Axis(axis))
			place, step := line.Pierce(corners[0], corners[1], corners[2])
			if step == 0 {
				continue
			}
			node := int(column)*l.strides[u] + int(row)*l.strides[v] + int(place)*l.strides[axis]
			l.addCrossing(node, axis, crossing{float32(place - math.Floor(place)), int32(triangle)})
		}
	}
}

// spanAt returns a little more than how far a triangle reaches along u, where v has some value.
func spanAt(corners *[3]geom.Vec3, u, v int, value float64) (low, high float64) {
	const hair = 1e-6
	low, high = math.Inf(1), math.Inf(-1)
	for i, from := range corners {
		to := corners[(i+1)%3]
		share := (value - from.At(v)) / (to.At(v) - from.At(v))
		if share >= 0 && share <= 1 {
			place := from.Lerp(to, share).At(u)
			low, high = min(low, place), max(high, place)
		}
	}
	return low - hair, high + hair
}

func (l *Lattice) addCrossing(node, axis int, c crossing) {
	index := l.wallAt[axis][node]
	if index == 0 {
		l.wallAt[axis][node] = int32(len(l.walls))
		l.walls = append(l.walls, wall{c, c})
		return
	}
	w := &l.walls[index]
	if c.share < w[0].share {
		w[0] = c
	}
	if c.share > w[1].share {
		w[1] = c
	}
}

// way is one of the six directions from a node.
type way struct{ axis, sign int }

var ways = [...]way{{0, -1}, {0, 1}, {1, -1}, {1, 1}, {2, -1}, {2, 1}}

func (w way) direction() geom.Vec3 { return geom.Axis(w.axis).Scale(float64(w.sign)) }

// next returns a node's neighbour, and whether a wall stands between them.
func (l *Lattice) next(node int, w way) (other int, blocked bool) {
	other = node + w.sign*l.strides[w.axis]
	return other, l.wallAt[w.axis][min(node, other)] != 0
}

// firstHit returns the first triangle that lies between a node and its neighbour, and how far away it is in metres. There
// must be a wall.
func (l *Lattice) firstHit(node int, w way) (triangle int, distance float64) {
	if w.sign > 0 {
		c := l.walls[l.wallAt[w.axis][node]][0]
		return int(c.triangle), float64(float64(c.share) * l.Spacing)
	}
	c := l.walls[l.wallAt[w.axis][node-l.strides[w.axis]]][1]
	return int(c.triangle), float64((1 - float64(c.share)) * l.Spacing)
}

func (l *Lattice) coordinate(node, axis int) int { return node / l.strides[axis] % l.counts[axis] }

func (l *Lattice) position(node int) geom.Vec3 {
	at := geom.Vec3{X: float64(l.coordinate(node, 0)), Y: float64(l.coordinate(node, 1)), Z: float64(l.coordinate(node, 2))}
	return l.origin.AddScaled(at, l.Spacing)
}

// inner yields the nodes that have all their neighbours.
func (l *Lattice) inner() iter.Seq[int] {
	return func(yield func(int) bool) {
		for z := 1; z < l.counts[2]-1; z++ {
			for y := 1; y < l.counts[1]-1; y++ {
				row := y*l.strides[1] + z*l.strides[2]
				for x := 1; x < l.counts[0]-1; x++ {
					if !yield(row + x) {
						return
					}
				}
			}
		}
	}
}
