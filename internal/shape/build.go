package shape

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
)

// MaxHullVertices is the most that a hull keeps. Of more, those that stand out least are dropped.
const MaxHullVertices = 256

// A hull is built on a lattice of whole numbers up to ±lattice. Every product of three
// differences then fits a float64, so each test of a point against a face is exact, and no
// input can make the shell inconsistent. The hull keeps the points as they were given.
const (
	lattice       = 1 << 15
	coplanarSteps = 3 // lattice steps within which points count as coplanar
)

// BuildHull returns the convex hull of finite points, by the quickhull algorithm of Barber,
// Dobkin and Huhdanpaa.
func BuildHull(points []geom.Vec3) (*Hull, error) { return BuildCoarseHull(points, MaxHullVertices) }

// BuildCoarseHull is [BuildHull] with no more than some number of vertices.
func BuildCoarseHull(points []geom.Vec3, most int) (*Hull, error) {
	if len(points) < 4 {
		return nil, errors.New("a hull needs at least 4 points")
	}
	b := hullBuilder{points: points, original: map[geom.Vec3]geom.Vec3{}}
	if !b.start() {
		return nil, errors.New("the points lie in one plane or on one line, so the hull has no volume")
	}
	b.assign(b.shell.Triangles, func(*candidate) bool { return true })
	for len(b.outside) > 0 && len(b.shell.Points) < most {
		next := slices.MaxFunc(b.outside, func(p, q candidate) int { return cmp.Compare(p.height, q.height) })
		b.original[next.at] = points[next.index]
		kept := b.shell.Grow(next.at, 0)
		b.assign(b.shell.Triangles[kept:], func(c *candidate) bool { return c.over.Height(next.at) > 0 })
	}
	return b.finish(), nil
}

type hullBuilder struct {
	shell    Shell
	points   []geom.Vec3
	outside  []candidate
	original map[geom.Vec3]geom.Vec3 // by place on the lattice
}

// start makes the first tetrahedron, and reports false if the points span no volume.
func (b *hullBuilder) start() bool {
	if !b.snap(alignToOwnAxes(b.points)) {
		return false
	}
	solid := b.shell.Start(func(direction geom.Vec3) geom.Vec3 { return b.farthest(direction) })
	return solid && !b.thin()
}

// candidate is a point outside the shell, and a face that it stands over.
type candidate struct {
	at     geom.Vec3
	over   *geom.Plane
	height float64
	index  int
}

// alignToOwnAxes turns a cloud that is thin and lies at a slant into its own axes. The lattice fits the cloud's
// box, and in the world's it would be too coarse for the cloud's sharp edges.
func alignToOwnAxes(points []geom.Vec3) []geom.Vec3 {
	var first Shell
	first.Start(func(direction geom.Vec3) geom.Vec3 {
		return slices.MaxFunc(points, func(p, q geom.Vec3) int { return cmp.Compare(p.Dot(direction), q.Dot(direction)) })
	})
	length := first.Points[1].Sub(first.Points[0]).Unit()
	normal := first.Triangles[0].Plane.Normal.Unit()
	axes := geom.Mat3{X: length, Y: normal.Cross(length), Z: normal}
	turned := make([]geom.Vec3, len(points))
	for i, p := range points {
		turned[i] = axes.Unapply(p.Sub(points[0]))
	}
	own, world := geom.Enclose(turned).Half(), geom.Enclose(points).Half()
	if 8*own.X*own.Y*own.Z < world.X*world.Y*world.Z {
		return turned
	}
	return points
}

// snap puts the points on the lattice, and reports false if their thickness is no more than rounding.
func (b *hullBuilder) snap(points []geom.Vec3) bool {
	bounds := geom.Enclose(points)
	center, half := bounds.Center(), bounds.Half()
	if half.Least() <= max(1e-9, 1e-6*half.Greatest()) {
		return false
	}
	scale := geom.Vec3{X: lattice / half.X, Y: lattice / half.Y, Z: lattice / half.Z}
	b.outside = make([]candidate, len(points))
	for i, p := range points {
		p = p.Sub(center).Mul(scale).Add(geom.Splat(0.5))
		b.outside[i] = candidate{at: geom.Vec3{X: math.Floor(p.X), Y: math.Floor(p.Y), Z: math.Floor(p.Z)}, index: i}
	}
	return true
}

func (b *hullBuilder) farthest(direction geom.Vec3) geom.Vec3 {
	best := slices.MaxFunc(b.outside, func(p, q candidate) int { return cmp.Compare(p.at.Dot(direction), q.at.Dot(direction)) })
	b.original[best.at] = b.points[best.index]
	return best.at
}

func (b *hullBuilder) thin() bool {
	base := b.shell.Triangles[0].Plane
	return -base.Height(b.shell.Points[3]) <= 2*coplanarSteps*base.Normal.Len()
}

// assign gives each orphan the face that it stands highest over, and drops those that are inside.
func (b *hullBuilder) assign(faces []Triangle, orphan func(*candidate) bool) {
	faces = slices.Clone(faces) // The shell moves its own.
	scales := make([]float64, len(faces))
	for i := range faces {
		scales[i] = 1 / faces[i].Plane.Normal.Len()
	}
	kept := 0
	for _, c := range b.outside {
		if orphan(&c) {
			c.over = nil
			c.height = coplanarSteps
			for i := range faces {
				if height := faces[i].Plane.Height(c.at) * scales[i]; height > c.height {
					c.over = &faces[i].Plane
					c.height = height
				}
			}
		}
		if c.over != nil {
			b.outside[kept] = c
			kept++
		}
	}
	b.outside = b.outside[:kept]
}

// finish merges coplanar triangles into faces, the largest first, and keeps their corners.
func (b *hullBuilder) finish() *Hull {
	rest := b.shell.Triangles
	slices.SortStableFunc(rest, func(s, t Triangle) int { return cmp.Compare(t.Plane.Normal.LenSq(), s.Plane.Normal.LenSq()) })
	var faces [][]int32
	uses := make([]int, len(b.shell.Points))
	for len(rest) > 0 {
		var face []int32
		face, rest = b.mergeCoplanar(rest[0], rest[1:])
		faces = append(faces, face)
		for _, corner := range face {
			uses[corner]++
		}
	}
	var vertices []geom.Vec3
	renumbered := make([]int32, len(uses))
	for i, p := range b.shell.Points {
		renumbered[i] = int32(len(vertices))
		if uses[i] >= 3 { // With fewer it is within an edge or a face.
			vertices = append(vertices, b.original[p])
		}
	}
	for i, face := range faces {
		faces[i] = slices.DeleteFunc(face, func(corner int32) bool { return uses[corner] < 3 })
		for k, corner := range faces[i] {
			faces[i][k] = renumbered[corner]
		}
	}
	return NewHull(vertices, slices.DeleteFunc(faces, func(face []int32) bool { return len(face) < 3 }))
}

// mergeCoplanar grows a face from seed across its edges, and returns the triangles that are left.
func (b *hullBuilder) mergeCoplanar(seed Triangle, rest []Triangle) ([]int32, []Triangle) {
	face := slices.Clone(seed.Corners[:])
	limit := coplanarSteps * seed.Plane.Normal.Len()
	for i := 0; i < len(face); i++ {
		next := (i + 1) % len(face)
		from, to := face[i], face[next]
		for j, t := range rest {
			k := slices.Index(t.Corners[:], to)
			if k < 0 || t.Corners[(k+1)%3] != from {
				continue
			}
			switch apex := t.Corners[(k+2)%3]; {
			case -seed.Plane.Height(b.shell.Points[apex]) > limit:
				continue
			case apex == face[(i+2)%len(face)] && len(face) > 3: // It fills a notch.
				face = slices.Delete(face, next, next+1)
			case !slices.Contains(face, apex):
				face = slices.Insert(face, i+1, apex)
			default:
				continue
			}
			rest = slices.Delete(rest, j, j+1)
			i = -1 // The outline has changed, so go round it again.
			break
		}
	}
	return face, rest
}
