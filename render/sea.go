package render

import (
	"errors"
	"fmt"
	"math"

	"github.com/clinker-physics/clinker/systems/buoyancy"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Sea is a square patch of the surface on which bodies float: that of seas, pools and rivers, with their waves. It
// passes through hulls, and leaves out the water aboard them.
//
// Its vertices are a grid, in rows along x, and their number never changes. There are triangles only where there is
// water, so the indices may change with each [Sea.Fill].
type Sea struct {
	Mesh
	// Origin is where the mesh's own origin is in the world, in metres. Its y is zero.
	Origin mgl64.Vec3

	engine  *physics.Engine
	water   *buoyancy.System
	cells   int     // along each side
	spacing float64 // m
	states  []vertexState

	// For the fill at hand.
	height float64 // m, at which the water is looked for
	time   float64 // s
}

type vertexState uint8

const (
	dry vertexState = iota
	wet
	onShore // Its place in the grid is dry, and it has been moved to the water's edge.
)

const mostCells = 2048

// NewSea returns an empty patch that is width metres and a number of cells along each side. With up to 255 cells
// its indices fit in 16 bits.
func NewSea(engine *physics.Engine, water *buoyancy.System, width float64, cells int) (*Sea, error) {
	switch {
	case engine == nil || water == nil:
		return nil, errors.New("render: NewSea needs an engine and its buoyancy system")
	case cells < 1 || cells > mostCells:
		return nil, fmt.Errorf("render: NewSea: cells is %d; it must be from 1 to %d", cells, mostCells)
	case !areLengths(width):
		return nil, fmt.Errorf("render: NewSea: width is %g; it must be a positive number of metres", width)
	}
	count := (cells + 1) * (cells + 1)
	mesh := Mesh{
		Positions: make([]mgl32.Vec3, count),
		Normals:   make([]mgl32.Vec3, count),
		Indices:   make([]uint32, 0, 6*cells*cells),
	}
	return &Sea{
		Mesh: mesh, engine: engine, water: water,
		cells: cells, spacing: width / float64(cells), states: make([]vertexState, count),
	}, nil
}

// Fill puts the patch around a point, at the moment that [Parts] shows for the same alpha. It does not allocate.
//
// The patch moves by whole cells, so that waves do not crawl as it follows a camera. Like [buoyancy.System.At], it knows the
// waters as of the last tick, and passes over one whose bed is above the point.
func (s *Sea) Fill(around mgl64.Vec3, alpha float64) {
	s.Origin = mgl64.Vec3{s.snap(around.X()), 0, s.snap(around.Z())}
	s.height = around.Y()
	s.time = s.engine.Time() - (1-mgl64.Clamp(alpha, 0, 1))*s.engine.TimeStep()
	for i := range s.states {
		s.states[i] = dry
		if s.place(i, s.gridPoint(i)) {
			s.states[i] = wet
		}
	}
	for i, state := range s.states {
		if state == dry {
			s.moveToShore(i)
		}
	}
	s.Indices = s.Indices[:0]
	stride := s.cells + 1
	for row := range s.cells {
		for column := range s.cells {
			first := row*stride + column
			s.addTriangle(first, first+stride, first+1)
			s.addTriangle(first+1, first+stride, first+stride+1)
		}
	}
}

func (s *Sea) snap(coordinate float64) float64 { return math.Round(coordinate/s.spacing) * s.spacing }

// gridPoint returns a vertex's x and z from the origin.
func (s *Sea) gridPoint(vertex int) mgl64.Vec2 {
	column, row := vertex%(s.cells+1), vertex/(s.cells+1)
	middle := float64(s.cells) / 2
	return mgl64.Vec2{float64(column) - middle, float64(row) - middle}.Mul(s.spacing)
}

// place puts a vertex on the surface at a point, and reports whether there is water. If not, it leaves the vertex.
func (s *Sea) place(vertex int, point mgl64.Vec2) bool {
	// The point is rounded first, or the vertex could end up just beyond the water's edge.
	x, z := float32(point[0]), float32(point[1])
	inWorld := s.Origin.Add(mgl64.Vec3{float64(x), s.height, float64(z)})
	height, slope, found := s.water.SurfaceAt(inWorld, s.time)
	if found {
		s.Positions[vertex] = mgl32.Vec3{x, float32(height), z}
		s.Normals[vertex] = single(mgl64.Vec3{-slope[0], 1, -slope[1]}.Normalize())
	}
	return found
}

// moveToShore bisects between a dry vertex and a wet neighbour, if it has one, so that banks are not drawn as stairs.
func (s *Sea) moveToShore(vertex int) {
	const halvings = 8
	neighbour, found := s.wetNeighbour(vertex)
	if !found {
		return
	}
	s.states[vertex] = onShore
	s.Positions[vertex] = s.Positions[neighbour]
	s.Normals[vertex] = s.Normals[neighbour]
	inside, outside := s.gridPoint(neighbour), s.gridPoint(vertex)
	for range halvings {
		middle := inside.Add(outside).Mul(0.5)
		if s.place(vertex, middle) {
			inside = middle
		} else {
			outside = middle
		}
	}
}

// neighbours are steps in columns and rows, the shortest first.
var neighbours = [...][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, -1}, {-1, 1}, {1, 1}, {-1, -1}}

func (s *Sea) wetNeighbour(vertex int) (neighbour int, found bool) {
	stride := s.cells + 1
	for _, step := range &neighbours {
		column, row := vertex%stride+step[0], vertex/stride+step[1]
		inGrid := min(column, row) >= 0 && max(column, row) <= s.cells
		if inGrid && s.states[row*stride+column] == wet {
			return row*stride + column, true
		}
	}
	return 0, false
}

// addTriangle leaves out one that has a dry corner, or that moving its corners to the shore has turned over.
func (s *Sea) addTriangle(a, b, c int) {
	if s.states[a] == dry || s.states[b] == dry || s.states[c] == dry {
		return
	}
	from := s.Positions[b].Sub(s.Positions[a])
	to := s.Positions[c].Sub(s.Positions[a])
	if from.Cross(to).Y() > 0 {
		s.Indices = append(s.Indices, uint32(a), uint32(b), uint32(c))
	}
}
