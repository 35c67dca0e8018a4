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
}

// HeightField is heights on a grid that is centred on the origin, by rows along z.
type HeightField struct {
	Heights       []float32
	Columns, Rows int
	Spacing       float64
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
	var tree bvh.Tree[int32]
	for first := 0; first < m.Len(); first += m.leafSize {
		bounds := geom.Nowhere
		for i := first; i < min(first+m.leafSize, m.Len()); i++ {
			bounds = bounds.Union(m.bounds(i))
		}
		tree.Add(bvh.Round(bounds), int32(first))
	}
	m.tree = bvh.Freeze(&tree)
}

// Overlapping appends to found, in an order that the mesh alone decides, the triangles whose boxes overlap box.
func (m *Mesh) Overlapping(box geom.Box, found []int32) []int32 {
	rounded := bvh.Round(box)
	start := len(found)
	found = m.tree.Overlapping(&rounded, found)
	if m.leafSize == 1 {
		return found
	}
	// The triangles are appended after the leaves that hold them, and then take their place.
	end := len(found)
	for _, first := range found[start:end] {
		for i := int(first); i < min(int(first)+m.leafSize, m.Len()); i++ {
			if m.bounds(i).Overlaps(box) {
				found = append(found, int32(i))
			}
		}
	}
	return append(found[:start], found[end:]...)
}

// Region returns a box around what the mesh has within another, if it has anything.
func (m *Mesh) Region(within geom.Box) (geom.Box, bool) { return m.tree.Region(within) }

// Search is [bvh.Tree.Search] over the triangles.
func (m *Mesh) Search(probe *bvh.Probe, limit float64, visit func(triangle int) float64) float64 {
	return m.tree.Search(probe, limit, func(first int32) (limit float64) {
		for i := int(first); i < min(int(first)+m.leafSize, m.Len()) && limit >= 0; i++ {
			limit = visit(i)
		}
		return limit
	})
}
