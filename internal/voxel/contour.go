package voxel

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/soup"
)

// Solid returns a closed surface around all that keeps the water out, which is empty if nothing does.
//
// It is the dual contouring of Ju, Losasso, Schaefer and Warren (2002). Each link that leaves the solid gets a
// quad, between the four cells around it. A cell's vertex is where the triangles that cross its links would meet, which keeps
// edges and corners sharp.
func (l *Lattice) Solid() soup.Soup {
	c := contour{Lattice: l, vertexAt: map[int]int{}}
	for node := range l.inner() {
		if l.matter[node] != outside {
			continue
		}
		for _, w := range ways {
			if l.matter[node+w.sign*l.strides[w.axis]] != outside {
				c.addQuad(node, w)
			}
		}
	}
	var surface soup.Soup
	for i := range c.cells {
		surface.Vertices = append(surface.Vertices, c.vertex(&c.cells[i]))
	}
	c.smoothPatches(surface.Vertices)
	for _, quad := range c.quads {
		surface.Triangles = appendHalves(surface.Triangles, quad, surface.Vertices)
	}
	return surface
}

type contour struct {
	*Lattice
	vertexAt map[int]int // by a cell's lowest node
	cells    []cell      // by vertex
	quads    []quad
}

// cell is a cube of eight nodes that the surface passes through. Its places are from its lowest node.
type cell struct {
	corner geom.Vec3
	sum    geom.Vec3 // of the places at which it does
	count  float64
	planes soup.Quadric // of the triangles there
	drawn  bool         // There is any.
}

type quad struct {
	corners [4]int    // counter-clockwise from outside
	through geom.Vec3 // where the surface crosses its link
	axis    int
}

// addQuad takes the link from a node that is outside to one that is not.
func (c *contour) addQuad(node int, w way) {
	distance, normal := c.surfaceOn(node, w)
	q := quad{through: c.position(node).AddScaled(w.direction(), distance), axis: w.axis}

	u, v := across(w.axis)
	if w.sign > 0 { // The quad faces back along the link.
		u, v = v, u
	}
	low := min(node, node+w.sign*c.strides[w.axis])
	for i, lowest := range [...]int{low, low - c.strides[u], low - c.strides[u] - c.strides[v], low - c.strides[v]} {
		q.corners[i] = c.vertexOf(lowest)
		cell := &c.cells[q.corners[i]]
		place := q.through.Sub(cell.corner)
		cell.sum = cell.sum.Add(place)
		cell.count++
		cell.planes.AddPlane(geom.Through(place, normal), 1)
		cell.drawn = cell.drawn || normal != geom.Vec3{}
	}
	c.quads = append(c.quads, q)
}

// surfaceOn returns how many metres along such a link the solid begins, and its normal there, which is zero if nothing tells.
func (c *contour) surfaceOn(node int, w way) (distance float64, normal geom.Vec3) {
	_, blocked := c.next(node, w)
	if blocked {
		triangle, distance := c.firstHit(node, w)
		return distance, c.surface.Area(triangle).Unit()
	}
	// A hull that was cut off, as at its waterline or its centre plane, is open at its bounds.
	place := c.position(node)
	toBounds := place.Max(c.bounds.Min).Min(c.bounds.Max).Sub(place).Dot(w.direction())
	if toBounds > 0 {
		return min(toBounds, c.Spacing), w.direction()
	}
	return float64(c.Spacing / 2), geom.Vec3{}
}

func (c *contour) vertexOf(lowest int) int {
	vertex, known := c.vertexAt[lowest]
	if !known {
		vertex = len(c.cells)
		c.vertexAt[lowest] = vertex
		c.cells = append(c.cells, cell{corner: c.position(lowest)})
	}
	return vertex
}

func (c *contour) vertex(in *cell) geom.Vec3 {
	const (
		pull  = 0.01 // toward the mean, as a share of one plane's; it settles what the planes leave free
		reach = 1    // spacings beyond the cell, as the edge of a wedge may lie
	)
	place := in.planes.Anchored(in.sum.Scale(1/in.count), pull).Least()
	place = place.Max(geom.Splat(-reach * c.Spacing)).Min(geom.Splat((1 + reach) * c.Spacing))
	return in.corner.Add(place)
}

// smoothPatches takes the steps of the lattice out of the surface where no triangle gives it a shape.
func (c *contour) smoothPatches(vertices []geom.Vec3) {
	const rounds = 4
	sums := make([]geom.Vec3, len(vertices))
	for range rounds {
		clear(sums)
		for _, q := range c.quads {
			var middle geom.Vec3
			for _, corner := range q.corners {
				middle = middle.AddScaled(vertices[corner], 0.25)
			}
			for _, corner := range q.corners {
				sums[corner] = sums[corner].Add(middle)
			}
		}
		for i := range vertices {
			if !c.cells[i].drawn {
				vertices[i] = sums[i].Scale(1 / c.cells[i].count)
			}
		}
	}
}

// appendHalves cuts a quad along the diagonal that leaves it nearer to the true surface, which keeps a sharp edge.
func appendHalves(triangles [][3]int, q quad, vertices []geom.Vec3) [][3]int {
	link := geom.LineAlong(q.through, geom.Axis(q.axis))
	miss := func(halves [2][3]int) float64 {
		for _, t := range halves {
			distance, step := link.Pierce(vertices[t[0]], vertices[t[1]], vertices[t[2]])
			if step != 0 {
				return math.Abs(distance)
			}
		}
		return math.Inf(1)
	}
	k := q.corners
	first := [2][3]int{{k[0], k[1], k[2]}, {k[0], k[2], k[3]}}
	second := [2][3]int{{k[1], k[2], k[3]}, {k[1], k[3], k[0]}}
	if miss(second) < miss(first) {
		return append(triangles, second[:]...)
	}
	return append(triangles, first[:]...)
}
