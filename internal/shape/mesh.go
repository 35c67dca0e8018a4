package shape

import (
	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/geom"
)

// Mesh is a surface of triangles, each of which faces the side from which its corners run
// counter-clockwise. It never changes, so shapes and worlds share it.
type Mesh struct {
	// Either these,
	Vertices  []geom.Vec3
	Triangles [][3]int32
	// or these, from which they follow.
	Field HeightField

	Skipped  int // triangles that had no area
	tree     bvh.Frozen
	leafSize int // how many consecutive triangles each leaf of the tree holds

	enclosure enclosure
}

// NewMesh keeps the slices, whose indices must be in range.
func NewMesh(vertices []geom.Vec3, triangles [][3]int32) *Mesh {
	m := &Mesh{Vertices: vertices, Triangles: triangles[:0], leafSize: 1}
	for _, t := range triangles {
		u, v := vertices[t[1]].Sub(vertices[t[0]]), vertices[t[2]].Sub(vertices[t[0]])
		if u.Cross(v).LenSq() > float64(1e-20*u.LenSq()*v.LenSq())+1e-30 {
			m.Triangles = append(m.Triangles, t)
		}
	}
	m.Skipped = len(triangles) - len(m.Triangles)
	m.index()
	m.enclosure = m.enclose()
	return m
}

// NewHeightField keeps the heights. Its triangles are made as they are needed.
func NewHeightField(field HeightField) *Mesh {
	m := &Mesh{Field: field, leafSize: 8}
	m.index()
	return m
}

// Len returns the number of triangles.
func (m *Mesh) Len() int {
	if f := &m.Field; f.Heights != nil {
		return 2 * (f.Columns - 1) * (f.Rows - 1)
	}
	return len(m.Triangles)
}

// Corners returns the numbers of a triangle's vertices.
func (m *Mesh) Corners(i int) [3]int32 {
	f := &m.Field
	if f.Heights == nil {
		return m.Triangles[i]
	}
	row := int32(f.Columns)
	cell := i / 2
	first := int32(cell + cell/(f.Columns-1)) // Each row has one more vertex than it has cells.
	if i%2 == 0 {
		return [3]int32{first, first + row, first + 1}
	}
	return [3]int32{first + 1, first + row, first + row + 1}
}

// Vertex returns a vertex by its number.
func (m *Mesh) Vertex(i int32) geom.Vec3 {
	f := &m.Field
	if f.Heights == nil {
		return m.Vertices[i]
	}
	// In half spacings from the centre, which are whole numbers.
	column := 2*(int(i)%f.Columns) - f.Columns + 1
	row := 2*(int(i)/f.Columns) - f.Rows + 1
	return geom.Vec3{X: float64(column), Z: float64(row)}.Scale(f.Spacing/2).With(1, float64(f.Heights[i]))
}

// Triangle returns the corners of a triangle.
func (m *Mesh) Triangle(i int) (a, b, c geom.Vec3) {
	if m.Field.Heights == nil {
		t := &m.Triangles[i]
		return m.Vertices[t[0]], m.Vertices[t[1]], m.Vertices[t[2]]
	}
	t := m.Corners(i)
	return m.Vertex(t[0]), m.Vertex(t[1]), m.Vertex(t[2])
}

func (m *Mesh) bounds(triangle int) geom.Box {
	a, b, c := m.Triangle(triangle)
	return geom.Enclose([]geom.Vec3{a, b, c})
}

func (m *Mesh) index() {
	boxes := make([]bvh.Box, (m.Len()+m.leafSize-1)/m.leafSize)
	for leaf := range boxes {
		bounds := geom.Nowhere
		first, end := m.leafRange(int32(leaf))
		for i := first; i < end; i++ {
			a, b, c := m.Triangle(i)
			bounds.Include([]geom.Vec3{a, b, c})
		}
		boxes[leaf] = bvh.Round(bounds)
	}
	m.tree = bvh.Freeze(boxes)
}

// leafRange returns the triangles of one of the tree's leaves.
func (m *Mesh) leafRange(leaf int32) (first, end int) {
	first = int(leaf) * m.leafSize
	return first, min(first+m.leafSize, m.Len())
}

// Overlapping appends to found the triangles whose boxes overlap box, in an order that depends on nothing else.
func (m *Mesh) Overlapping(box geom.Box, found []int32) []int32 {
	if m.Field.Heights == nil {
		return m.tree.Overlapping(new(bvh.Round(box)), found)
	}
	const few = 256 // Over more cells the tree is quicker, since it passes over those that lie too low.
	if cells := m.Field.under(box); cells.count() <= few {
		return m.Field.overlapping(cells, box, found)
	}
	// The triangles are appended after the leaves that hold them, and then take their place.
	start := len(found)
	found = m.tree.Overlapping(new(bvh.Round(box)), found)
	leaves := len(found)
	for _, leaf := range found[start:leaves] {
		first, end := m.leafRange(leaf)
		for i := first; i < end; i++ {
			if m.bounds(i).Overlaps(box) {
				found = append(found, int32(i))
			}
		}
	}
	return append(found[:start], found[leaves:]...)
}

// Region returns a box around what the mesh has within another, if it has anything.
func (m *Mesh) Region(within geom.Box) (geom.Box, bool) { return m.tree.Region(within) }

// Search is [bvh.Tree.Search] over the triangles.
func (m *Mesh) Search(probe *bvh.Probe, limit float64, visit func(triangle int) float64) float64 {
	return m.tree.Search(probe, limit, func(leaf int32) (limit float64) {
		first, end := m.leafRange(leaf)
		for i := first; i < end && limit >= 0; i++ {
			limit = visit(i)
		}
		return limit
	})
}

// Distance returns no more than that from a point to the nearest triangle, or a limit if that is less.
func (m *Mesh) Distance(point geom.Vec3, limit float64) float64 { return m.tree.Distance(point, limit) }
