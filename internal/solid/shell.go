package solid

import (
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

// Shell is a closed surface of convex polygons, around a solid that need not be convex. Where it has been cut, some
// polygons overlap and face opposite ways, which cancels in any integral.
type Shell [][]geom.Vec3

// ShellOf returns the triangles of a mesh.
func ShellOf(s *shape.Shape, frame *geom.Frame) Shell {
	shell := make(Shell, s.Mesh.Len())
	points := make([]geom.Vec3, 3*len(shell))
	for i := range shell {
		shell[i] = points[3*i : 3*i+3 : 3*i+3]
		for k, corner := range s.Mesh.Corners(i) {
			shell[i][k] = frame.Apply(s.Mesh.Vertex(corner).Scale(s.Size.X))
		}
	}
	return shell
}

// Bounds returns a box around the shell.
func (s Shell) Bounds() geom.Box {
	bounds := geom.Nowhere
	for _, polygon := range s {
		bounds.Include(polygon)
	}
	return bounds
}

// edge runs from its first point to its second.
type edge [2]geom.Vec3

// Split returns what lies behind a plane and in front of it, each closed over the cut.
func (s Shell) Split(plane geom.Plane) (behind, front Shell) {
	var section []edge
	for _, polygon := range s {
		low, high := heights(polygon, plane)
		switch {
		case high < 0:
			behind = append(behind, polygon)
		case low >= 0:
			front = append(front, polygon)
		default:
			under, over, cut := splitPolygon(polygon, plane)
			behind = append(behind, under)
			front = append(front, over)
			section = append(section, cut...)
		}
	}
	for _, lid := range cover(section) {
		behind = append(behind, lid)
		front = append(front, []geom.Vec3{lid[2], lid[1], lid[0]})
	}
	return behind, front
}

// splitPolygon also returns the edges that a lid over the part behind must have. There is one, unless rounding has
// bent a polygon that lies almost in the plane.
func splitPolygon(polygon []geom.Vec3, plane geom.Plane) (behind, front []geom.Vec3, cut []edge) {
	var downs, ups []geom.Vec3
	from := polygon[len(polygon)-1]
	for _, to := range polygon {
		wasBehind, isBehind := plane.Height(from) < 0, plane.Height(to) < 0
		if wasBehind != isBehind {
			var point geom.Vec3
			if isBehind {
				point = crossing(to, from, plane)
				downs = append(downs, point)
			} else {
				point = crossing(from, to, plane)
				ups = append(ups, point)
			}
			behind = append(behind, point)
			front = append(front, point)
		}
		if isBehind {
			behind = append(behind, to)
		} else {
			front = append(front, to)
		}
		from = to
	}
	for i := range downs {
		cut = append(cut, edge{downs[i], ups[i]})
	}
	return behind, front, cut
}

// crossing always starts from behind, so that both polygons at an edge get the same bits.
func crossing(behind, front geom.Vec3, plane geom.Plane) geom.Vec3 {
	depth := plane.Height(behind)
	return behind.Lerp(front, depth/(depth-plane.Height(front)))
}

// cover returns triangles whose outline is some edges in a plane. It joins the edges in pairs, and those again, so
// most triangles are small and a line meets few of them.
func cover(edges []edge) (triangles Shell) {
	for {
		joined, between := joinPairs(edges)
		if len(between) == 0 {
			break
		}
		edges = joined
		triangles = append(triangles, between...)
	}
	for _, e := range edges { // These are left where the surface has a seam.
		triangles = append(triangles, []geom.Vec3{edges[0][0], e[0], e[1]})
	}
	return triangles
}

// joinPairs puts one edge in place of two that follow each other, and returns the triangles that this cuts off.
func joinPairs(edges []edge) (joined []edge, between Shell) {
	startingAt := make(map[geom.Vec3]int, len(edges))
	for i, e := range edges {
		startingAt[e[0]] = i
	}
	used := make([]bool, len(edges))
	for i, e := range edges {
		next, follows := startingAt[e[1]]
		if used[i] || !follows || used[next] || next == i {
			continue
		}
		used[i], used[next] = true, true
		joined = append(joined, edge{e[0], edges[next][1]})
		between = append(between, []geom.Vec3{e[0], e[1], edges[next][1]})
	}
	for i, e := range edges {
		if !used[i] && e[0] != e[1] {
			joined = append(joined, e)
		}
	}
	return joined, between
}

// Plate returns a polygon as a solid with no thickness.
func Plate(polygon []geom.Vec3) *Solid {
	front := FaceOf(polygon)
	faces := []Face{front, {Plane: front.Plane.Flipped()}}
	from := polygon[len(polygon)-1]
	for _, to := range polygon {
		faces = append(faces, Face{Plane: geom.Through(from, to.Sub(from).Cross(front.Plane.Normal).Unit())})
		from = to
	}
	return newSolid(faces)
}
