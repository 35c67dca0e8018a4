package model

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/geom"
)

// Model is the triangles of a file, in metres with y up, about the file's own origin.
type Model struct {
	Name  string // the file's, without folder or extension
	Parts []Part
}

// Part is one node or object of the file, in one material. Its node's transforms are applied.
type Part struct {
	Name      string                      // empty if the file gives none
	Material  string                      // the material's name; empty if the file gives none
	Color     components.Optional[uint32] // sRGB as 0xRRGGBB; not set if the file gives none
	Vertices  []mgl64.Vec3                // m; equal positions are welded
	Triangles [][3]int                    // counter-clockwise from the front, also under a mirroring transform
}

// Axis is the axis that points up in a file. The model is turned to bring it to y, and never mirrored.
type Axis uint8

// The axes that may point up.
const (
	YUp Axis = iota // as glTF prescribes
	ZUp             // (x, y, z) becomes (x, z, −y)
	XUp             // (x, y, z) becomes (−y, x, z)
)

// Options say how to take the numbers in a file. The zero value is metres with y up.
type Options struct {
	Unit float64 // metres in one unit of the file; zero is 1
	Up   Axis
}

// Bounds returns the corners of the box around all vertices. Both are zero if there are none.
func (m *Model) Bounds() (min, max mgl64.Vec3) {
	var box geom.Box
	empty := true
	for _, part := range m.Parts {
		for _, vertex := range part.Vertices {
			point := geom.Box{Min: geom.V(vertex), Max: geom.V(vertex)}
			if empty {
				box = point
				empty = false
			}
			box = box.Union(point)
		}
	}
	return box.Min.Array(), box.Max.Array()
}
