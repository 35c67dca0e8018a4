package hydro

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/solid"
)

// shell is a closed mesh, or a part of one, as a cell. What lies under a plane is the sum of the cones from a point
// on the plane over the wet polygons. Those are in a tree whose nodes can give the cones over all their own at once, so a
// cut clips only the polygons at the waterline.
type shell struct {
	polygons solid.Shell
	box      geom.Box
	whole    cones
	nodes    []shellNode // depth first; made once it needs no more dividing
}

type shellNode struct {
	center, half geom.Vec3
	next         int32       // the first node that is not below this one
	polygon      []geom.Vec3 // nil unless it is a leaf
	cones
}

// cones gives the cones over some triangles from any apex p. A triangle with the area vector A and the centre c has one
// of volume A·(c − p)/3, whose centroid is (p + 3c)/4.
type cones struct {
	area   geom.Vec3 // ΣA
	reach  float64   // ΣA·c
	moment geom.Vec3 // Σ(A·c)c
	flux   geom.Mat3 // Σc·Aᵀ
}

func conesOver(polygon []geom.Vec3) (sum cones) {
	for i := 2; i < len(polygon); i++ {
		area := solid.Area([]geom.Vec3{polygon[0], polygon[i-1], polygon[i]})
		center := polygon[0].Add(polygon[i-1]).Add(polygon[i]).Scale(1.0 / 3)
		sum.area = sum.area.Add(area)
		sum.reach += area.Dot(center)
		sum.moment = sum.moment.AddScaled(center, area.Dot(center))
		sum.flux.AddOuter(center, area)
	}
	return sum
}

func (c *cones) add(other *cones) {
	c.area = c.area.Add(other.area)
	c.reach += other.reach
	c.moment = c.moment.Add(other.moment)
	c.flux.X = c.flux.X.Add(other.flux.X)
	c.flux.Y = c.flux.Y.Add(other.flux.Y)
	c.flux.Z = c.flux.Z.Add(other.flux.Z)
}

func (c *cones) from(apex geom.Vec3) (volume float64, moment geom.Vec3) {
	volume = (c.reach - c.area.Dot(apex)) / 3
	return volume, c.moment.Sub(c.flux.Apply(apex)).AddScaled(apex, volume).Scale(0.25)
}

func newShell(polygons solid.Shell) *shell {
	s := &shell{polygons: polygons, box: polygons.Bounds()}
	for _, polygon := range polygons {
		s.whole.add(new(conesOver(polygon)))
	}
	return s
}

func (s *shell) bounds() geom.Box              { return s.box }
func (s *shell) measure() (float64, geom.Vec3) { return s.whole.from(s.box.Center()) }

func (s *shell) divide(g *grid, pieces []cell) []cell {
	const nothing = 1e-9 // of a region
	volume, _ := s.measure()
	if volume <= nothing*g.size.X*g.size.Y*g.size.Z {
		return pieces
	}
	wall, crosses := g.divider(s.box)
	if !crosses {
		return append(pieces, s.planted())
	}
	behind, front := s.polygons.Split(wall)
	pieces = newShell(behind).divide(g, pieces)
	return newShell(front).divide(g, pieces)
}

// planted returns the shell with its tree.
func (s *shell) planted() *shell {
	leaves := make([]shellNode, 0, len(s.polygons))
	sliver := float64(1e-12 * s.box.Half().LenSq())
	for _, polygon := range s.polygons {
		box := geom.Enclose(polygon)
		leaf := shellNode{center: box.Center(), half: box.Half(), polygon: polygon, cones: conesOver(polygon)}
		if !leaf.area.Within(sliver) {
			leaves = append(leaves, leaf)
		}
	}
	tree := &shell{box: s.box, whole: s.whole}
	tree.build(leaves)
	return tree
}

func (s *shell) build(leaves []shellNode) {
	const loose = 3 // So few polygons are cheaper to try than to search.
	if len(leaves) <= loose {
		for _, leaf := range leaves {
			leaf.next = int32(len(s.nodes) + 1)
			s.nodes = append(s.nodes, leaf)
		}
		return
	}
	var all cones
	box := geom.Nowhere
	for i := range leaves {
		box = box.Union(geom.Around(leaves[i].center, leaves[i].half))
		all.add(&leaves[i].cones)
	}
	self := len(s.nodes)
	s.nodes = append(s.nodes, shellNode{center: box.Center(), half: box.Half(), cones: all})

	axis := box.Half().Mul(layered).Major()
	slices.SortStableFunc(leaves, func(a, b shellNode) int { return cmp.Compare(a.center.At(axis), b.center.At(axis)) })
	s.build(leaves[:len(leaves)/2])
	s.build(leaves[len(leaves)/2:])
	s.nodes[self].next = int32(len(s.nodes))
}

func (s *shell) cut(plane geom.Plane, sum *Cut) {
	middle := s.box.Center()
	apex := middle.AddScaled(plane.Normal, -plane.Height(middle))
	span := plane.Normal.Abs()
	var wet cones
	for i := int32(0); int(i) < len(s.nodes); {
		n := &s.nodes[i]
		height, reach := plane.Height(n.center), span.Dot(n.half)
		// A polygon that touches the plane is left to addFace, so that rounding cannot open the waterline.
		reach += solid.Sliver
		switch {
		case height > reach:
			i = n.next
		case height < -reach:
			wet.add(&n.cones)
			i = n.next
		case n.polygon != nil:
			sum.addFace(n.polygon, plane, apex)
			i++
		default:
			i++
		}
	}
	volume, moment := wet.from(apex)
	sum.Volume += volume
	sum.Moment = sum.Moment.Add(moment)
}
