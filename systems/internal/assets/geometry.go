package assets

import (
	"fmt"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/go-gl/mathgl/mgl64"
)

// Limits on geometry.
const (
	MaxHullPoints = 1 << 22
	MaxTriangles  = 1 << 25
)

// Geometry is a convex hull, a triangle mesh or a height field. It never changes.
type Geometry struct {
	shape shape.Shape
}

// Shape returns the geometry with no size.
func (g *Geometry) Shape() shape.Shape { return g.shape }

// NewHull returns the convex hull of some points.
func NewHull(points []mgl64.Vec3) (*Geometry, error) {
	if err := checkPoints("hull", points, MaxHullPoints); err != nil {
		return nil, err
	}
	hull, err := shape.BuildHull(geom.Vs(points))
	if err != nil {
		return nil, fmt.Errorf("physics: hull: %w", err)
	}
	g := &Geometry{shape: shape.Shape{Kind: shape.Polytope, Hull: hull}}
	if len(points) > shape.MaxHullVertices { // Too many to keep, so it becomes the hull of its own vertices.
		vertices, _ := g.Faces()
		return NewHull(vertices)
	}
	hull.Source = geom.Vs(points)
	return g, nil
}

// NewMesh returns a surface of triangles.
func NewMesh(vertices []mgl64.Vec3, triangles [][3]int) (*Geometry, error) {
	if len(triangles) > MaxTriangles {
		return nil, fmt.Errorf("physics: mesh: it has %d triangles; the most is %d", len(triangles), MaxTriangles)
	}
	if err := checkPoints("mesh", vertices, 3*MaxTriangles); err != nil {
		return nil, err
	}
	corners := make([][3]int32, len(triangles))
	for i, t := range triangles {
		for k, index := range t {
			if index < 0 || index >= len(vertices) {
				return nil, fmt.Errorf("physics: mesh: triangle %d has index %d, but there are %d vertices", i, index, len(vertices))
			}
			corners[i][k] = int32(index)
		}
	}
	mesh := shape.NewMesh(geom.Vs(vertices), corners)
	if mesh.Len() == 0 {
		return nil, fmt.Errorf("physics: mesh: none of its %d triangles has any area", len(triangles))
	}
	return &Geometry{shape: shape.Shape{Kind: shape.Surface, Mesh: mesh}}, nil
}

// NewHeightField returns ground on a grid.
func NewHeightField(heights []float32, columns int, spacing float64) (*Geometry, error) {
	var err error
	rows := len(heights) / max(1, columns)
	switch bad := slices.IndexFunc(heights, func(h float32) bool { return !(math.Abs(float64(h)) <= maxSize) }); {
	case columns < 2 || rows < 2 || rows*columns != len(heights):
		err = fmt.Errorf("%d heights do not make two or more whole rows of %d, and a row needs at least two", len(heights), columns)
	case 2*(rows-1)*(columns-1) > MaxTriangles:
		err = fmt.Errorf("%d × %d heights make more than %d triangles", columns, rows, MaxTriangles)
	case !(spacing >= body.MinSize && spacing*float64(max(rows, columns)-1) <= 2*maxSize):
		err = fmt.Errorf("spacing is %g; it must be at least %g m and keep the field within ±%g m", spacing, body.MinSize, maxSize)
	case bad >= 0:
		err = fmt.Errorf("height %d is %g; it must be a number within ±%g m", bad, heights[bad], maxSize)
	default:
		field := shape.HeightField{Heights: slices.Clone(heights), Columns: columns, Rows: rows, Spacing: spacing}
		return &Geometry{shape: shape.Shape{Kind: shape.Surface, Mesh: shape.NewHeightField(field)}}, nil
	}
	return nil, fmt.Errorf("physics: height field: %w", err)
}

func checkPoints(what string, points []mgl64.Vec3, most int) error {
	if len(points) > most {
		return fmt.Errorf("physics: %s: it has %d points; the most is %d", what, len(points), most)
	}
	for i, p := range points {
		if !geom.V(p).Within(maxSize) {
			return fmt.Errorf("physics: %s: point %d is %v; each coordinate must be a number within ±%g m", what, i, p, maxSize)
		}
	}
	return nil
}

// Faces returns a copy of the vertices and the faces.
func (g *Geometry) Faces() (vertices []mgl64.Vec3, faces [][]int32) {
	if hull := g.shape.Hull; hull != nil {
		for _, v := range hull.Vertices {
			vertices = append(vertices, v.Array())
		}
		for _, f := range hull.Faces {
			faces = append(faces, slices.Clone(f.Corners))
		}
		return vertices, faces
	}
	mesh := g.shape.Mesh
	for i := range len(mesh.Vertices) + len(mesh.Field.Heights) {
		vertices = append(vertices, mesh.Vertex(int32(i)).Array())
	}
	for i := range mesh.Len() {
		corners := mesh.Corners(i)
		faces = append(faces, corners[:])
	}
	return vertices, faces
}
