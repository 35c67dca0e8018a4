package collide

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/shape"
)

// Batch does for a vector's width of pairs what [Scratch.Separate], [Scratch.Clip] and [Reduce] do for one, in
// single precision. Each step reports the lanes that it cannot serve. No lane's result depends on another's.
type Batch struct {
	kernel.ShapeRows
	a, b  side
	faces kernel.Faces
}

// side is one of the two shapes of each pair.
type side struct {
	cores    [kernel.Width]*kernel.Core
	gathered [kernel.Width]*kernel.Core // those whose vertices are in blocks
	blocks   []kernel.BlockRows
}

// Set puts two shapes into a lane. Both must have a [shape.Shape.Packed] core.
func (t *Batch) Set(lane int, a, b *shape.Shape) {
	t.a.set(&t.A, lane, a)
	t.b.set(&t.B, lane, b)
	t.Box[lane] = kernel.Flag(a.Kind == shape.Box)
}

func (s *side) set(rows *kernel.CoreRows, lane int, to *shape.Shape) {
	core, size := to.Packed()
	s.cores[lane] = core
	rows.SetShape(lane, size, float32(to.Radius()))
}

// gather lays the vertices out, unless the last batch has left the same ones.
func (s *side) gather(count int) {
	blocks := 0
	for lane := range s.cores {
		s.cores[lane] = s.cores[min(lane, count-1)]
		blocks = max(blocks, len(s.cores[lane].Vertices))
	}
	if s.cores == s.gathered {
		return
	}
	s.gathered = s.cores
	s.blocks = slices.Grow(s.blocks[:0], blocks)[:blocks]
	for i := range s.blocks {
		var from kernel.Blocks
		for lane, core := range &s.cores {
			from[lane] = &core.Vertices[min(i, len(core.Vertices)-1)]
		}
		kernel.GatherBlocks(&from, &s.blocks[i], kernel.Width)
	}
}

func (s *side) search(rows *kernel.CoreRows, count int) {
	for i := range s.blocks {
		kernel.SearchVertices(&s.blocks[i], rows, count)
	}
}

// Separate looks for the axes of shapes that have been placed, for at most some rounds. One round only tries each hint.
func (t *Batch) Separate(count, rounds int) (doubtful uint) {
	t.a.gather(count)
	t.b.gather(count)
	for range rounds {
		t.a.search(&t.A, count)
		t.b.search(&t.B, count)
		if kernel.RefineAxes(&t.ShapeRows, count) == 0 {
			break
		}
	}
	return kernel.DoubtAxes(&t.ShapeRows, count)
}

// SeparateBoxes is [Batch.Separate] for a batch that has only boxes.
func (t *Batch) SeparateBoxes(count int) (doubtful uint) {
	kernel.SeparateBoxes(&t.ShapeRows, count)
	t.a.gather(count)
	t.b.gather(count)
	t.a.search(&t.A, count)
	t.b.search(&t.B, count)
	return kernel.DoubtAxes(&t.ShapeRows, count)
}

// Clip chooses the points of contact along the axes. It may keep some of each lane's old manifold.
func (t *Batch) Clip(count int, old *[kernel.Width]*kernel.Manifold) (doubtful uint) {
	doubtful = t.a.chooseFaces(&t.A, &t.faces.A, count) | t.b.chooseFaces(&t.B, &t.faces.B, count)
	t.faces.Old = *old
	doubtful |= kernel.ClipFaces(&t.faces, &t.ShapeRows, count)
	kernel.ReducePoints(&t.ShapeRows, count)
	return doubtful
}

// What a lane is given in place of a fan or a face that is too large. Nothing changes them.
var (
	noFan  kernel.Block
	noFace kernel.Face
)

func (s *side) chooseFaces(rows *kernel.CoreRows, faces *[kernel.Width]*kernel.Face, count int) (tooLarge uint) {
	var fans kernel.Blocks
	for lane := range fans {
		used := min(lane, count-1)
		fans[lane] = s.cores[used].Fans[int(rows.Vertex[used])]
		if fans[lane] == nil {
			fans[lane] = &noFan
			tooLarge |= 1 << used
		}
	}
	kernel.ChooseFace(&fans, rows, count)
	for lane := range faces {
		used := min(lane, count-1)
		faces[lane] = s.cores[used].Faces[int(rows.Face[used])]
		if faces[lane] == nil {
			faces[lane] = &noFace
			tooLarge |= 1 << used
		}
	}
	return tooLarge
}
