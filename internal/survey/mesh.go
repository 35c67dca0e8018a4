package survey

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/internal/solid"
)

// placedMesh is a closed mesh among the solids. Each of its triangles is a plate, and what they enclose is filled.
type placedMesh struct {
	shape  *shape.Shape
	frame  geom.Frame // within the lattice's
	plates solid.Shell
}

func newPlacedMesh(s *shape.Shape, frame geom.Frame) *placedMesh {
	return &placedMesh{shape: s, frame: frame, plates: solid.ShellOf(s, &frame)}
}

func (m *placedMesh) appendOutlines(outlines []outline) []outline {
	for _, plate := range m.plates {
		// A profile has no place for what has no thickness.
		outlines = append(outlines, outline{Box: geom.Enclose(plate).Grown(solid.Sliver), area: solid.Area(plate).Len()})
	}
	return outlines
}

func (w *work) meshStages(m *placedMesh) []stage {
	return []stage{
		{len(m.plates), func(i int) int { return w.add(solid.Plate(m.plates[i])) }},
		{len(w.firstWall[1]), func(column int) int { return w.fill(m, column) }},
	}
}

// fill makes walls where a column of the lattice is within a mesh. Their ends are within its plates.
func (l *lattice) fill(m *placedMesh, column int) (work int) {
	type crossing struct {
		height float64 // from the middle of the ruler
		step   int
	}
	at := l.startOf(1, column)
	foot := geom.Vec3{X: l.rulers[0].nodes[at[0]], Y: l.rulers[1].edges[0], Z: l.rulers[2].nodes[at[2]]}
	scale := m.shape.Size.X
	var crossings []crossing
	m.shape.Mesh.Cross(m.frame.Unapply(foot).Scale(1/scale), m.frame.Axes.Unapply(geom.Axis(1)), func(distance float64, step int) {
		crossings = append(crossings, crossing{foot.Y + float64(distance*scale) - l.rulers[1].middle, step})
	})
	slices.SortFunc(crossings, func(a, b crossing) int { return cmp.Or(cmp.Compare(a.height, b.height), b.step-a.step) })
	winding := 0
	for i := 1; i < len(crossings); i++ {
		winding += crossings[i-1].step
		if winding > 0 {
			ends := [2]wallEnd{{float32(crossings[i-1].height), 1}, {float32(crossings[i].height), 1}}
			l.addWall(&l.firstWall[1][column], wall{ends: ends})
		}
	}
	return 50 * (1 + len(crossings))
}
