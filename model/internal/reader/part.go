package reader

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/geom"
)

// Part has the fields of model.Part.
type Part struct {
	Name      string
	Material  string
	Color     components.Optional[uint32]
	Vertices  []mgl64.Vec3
	Triangles [][3]int
}

// builder makes a part from loose triangles. It welds last of all, so positions that a transform makes
// equal are welded too.
type builder struct {
	part    Part
	frame   geom.Mat3         // from the file's coordinates to the model's
	indices map[[3]uint64]int // of the vertices, by their bits
	hasArea bool
}

func newBuilder(name, material string, frame geom.Mat3) *builder {
	part := Part{Name: name, Material: material}
	return &builder{part: part, frame: frame, indices: map[[3]uint64]int{}}
}

// add adds a triangle, unless two of its corners are one. A triangle whose corners are merely in line is
// kept, because it may be what closes the surface.
func (b *builder) add(corners [3]geom.Vec3) error {
	for i, corner := range corners {
		corners[i] = b.frame.Apply(corner).Add(geom.Vec3{}) // Adding zero turns −0 into 0.
		if !corners[i].Within(math.MaxFloat32) {
			return fmt.Errorf("a vertex is %w", nowhere(corner))
		}
	}
	p := corners[0]
	q := corners[1]
	r := corners[2]
	if p == q || q == r || r == p {
		return nil
	}
	b.hasArea = b.hasArea || q.Sub(p).Cross(r.Sub(p)) != geom.Vec3{}
	b.part.Triangles = append(b.part.Triangles, [3]int{b.weld(p), b.weld(q), b.weld(r)})
	return nil
}

func nowhere(position geom.Vec3) error {
	return fmt.Errorf("at %v, which is no finite place; mend the model and export it again", position.Array())
}

func (b *builder) weld(position geom.Vec3) int {
	bits := [3]uint64{math.Float64bits(position.X), math.Float64bits(position.Y), math.Float64bits(position.Z)}
	index, known := b.indices[bits]
	if !known {
		index = len(b.part.Vertices)
		b.indices[bits] = index
		b.part.Vertices = append(b.part.Vertices, position.Array())
	}
	return index
}

// appendTo appends the part to a list, unless it has no area, like one that is hidden by a scale of zero.
func (b *builder) appendTo(parts []Part) []Part {
	if !b.hasArea {
		return parts
	}
	return append(parts, b.part)
}
