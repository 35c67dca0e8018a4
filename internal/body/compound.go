package body

import (
	"cmp"
	"math"
	"slices"
	"sync/atomic"

	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/shape"
)

// Compound is a body's parts, all in body space, so that moving the body touches
// none of them. Edits take effect together, in [Body.Commit].
type Compound struct {
	Parts    []*Part // by key
	Sole     *Part   // the collider, if there is exactly one
	Revision uint64  // changes with every commit

	tree *bvh.Tree[*Part] // the colliders, once there have been several
}

// Summary is what any of a body's colliders has.
type Summary struct {
	Layers, Mask uint32
	Sensing      bool
	Meshed       bool
	Hooked       bool

	// Blocks counts those of the vertices of a plain body, and is 0 for any other. A plain body has one collider, at its
	// origin: a solid with a still surface, whose shape the kernels can take.
	Blocks uint8
	IsBox  bool
}

func (t *Summary) add(p *Part) {
	t.Layers |= p.Layers
	t.Mask |= p.Mask
	t.Sensing = t.Sensing || p.Sensor
	t.Meshed = t.Meshed || p.Shape.Kind == shape.Surface
	t.Hooked = t.Hooked || p.Hook
}

func (t *Summary) notePlain(sole *Part) {
	core, _ := sole.Shape.Packed()
	if core != nil && sole.Pose == (geom.Pose{Rotation: geom.Identity}) && !sole.Sensor && sole.Surface == (kernel.Vec{}) {
		t.Blocks = uint8(len(core.Vertices))
		t.IsBox = sole.Shape.Kind == shape.Box
	}
}

// MaySee reports whether the layers might let some colliders of two bodies meet.
func (t *Summary) MaySee(other *Summary) bool {
	return t.Layers&other.Mask != 0 && other.Layers&t.Mask != 0
}

// FewParts is as many as are quicker to try one by one than to search a mesh for what they might touch.
const FewParts = 32

// revisions is shared by all worlds, so that no number comes again after a reset or a restore.
var revisions atomic.Uint64

// SetPart adds a part to b, or changes one that it has.
func (b *Body) SetPart(p *Part, spec Spec) {
	if p.Body == nil {
		b.unsorted = b.unsorted || len(b.Parts) > 0 && b.Parts[len(b.Parts)-1].Key > p.Key
		p.Body = b
		b.Parts = append(b.Parts, p)
	}
	p.Spec = spec
	p.Edited = true
	p.Revision = revisions.Add(1)
	p.volume = p.Shape.Moments().Amount
	p.Thickness, p.Lever = MaxSize, 0
	if p.Collides && p.Shape.IsConvex() {
		core := p.Shape.Core()
		p.Thickness = p.Shape.Thickness()
		p.Lever = core.Center().Sub(p.Shape.Middle()).Abs().Add(core.Half()).Len()
	}
	if p.weighed != nil {
		*p.weighed = p.Moments()
	}
	b.index(p)
}

// RemovePart takes a part off b for good.
func (b *Body) RemovePart(p *Part) {
	p.Collides = false
	p.Edited = true
	p.Removed = true
	b.index(p)
}

// index makes the tree agree with the part.
func (c *Compound) index(p *Part) {
	switch {
	case c.tree == nil:
	case p.Collides && p.leaf != 0:
		c.tree.Move(p.leaf, bvh.Round(p.Bounds()))
	case p.Collides:
		p.leaf = c.tree.Add(bvh.Round(p.Bounds()), p)
	case p.leaf != 0:
		c.tree.Remove(p.leaf)
		p.leaf = 0
	}
}

// Commit sums the mass and measures the extent after edits. The override may be nil. It reports whether
// the tree of parts was built anew.
func (b *Body) Commit(override *Override) (rebuilt bool) {
	b.Parts = slices.DeleteFunc(b.Parts, func(p *Part) bool { return p.Removed })
	if b.unsorted {
		slices.SortFunc(b.Parts, ByKey)
		b.unsorted = false
	}
	var total shape.Moments
	colliders := 0
	b.Sole = nil
	b.Summary = Summary{}
	b.Revision = revisions.Add(1)
	for _, p := range b.Parts {
		if len(b.Parts) == 1 {
			total.Add(new(p.Moments()))
		} else {
			if p.weighed == nil {
				p.weighed = new(p.Moments())
			}
			total.Add(p.weighed)
		}
		p.Edited = false
		if p.Collides {
			colliders++
			b.Sole = p
			b.add(p)
		}
	}
	if colliders == 1 {
		b.notePlain(b.Sole)
	}
	if colliders > 1 {
		b.Sole = nil
		if b.tree == nil {
			b.tree = new(bvh.Tree[*Part])
			for _, p := range b.Parts {
				b.index(p)
			}
		}
	}
	rebuilt = b.tree != nil && b.tree.Settle()
	b.setMass(&total, override)
	b.measure()
	return rebuilt
}

// ByKey orders parts.
func ByKey(a, b *Part) int { return cmp.Compare(a.Key, b.Key) }

// HasColliders reports whether any part collides.
func (c *Compound) HasColliders() bool { return c.Sole != nil || c.tree != nil && c.tree.Len() > 0 }

// Colliders appends to found, in no fixed order, at least those colliders that
// overlap a box in body space.
func (c *Compound) Colliders(box geom.Box, found []*Part) []*Part {
	switch {
	case c.Sole != nil:
		return append(found, c.Sole)
	case c.tree == nil:
		return found
	}
	rounded := bvh.Round(box)
	return c.tree.Overlapping(&rounded, found)
}

// Boxed is a collider with a box around it in body space.
type Boxed = bvh.Boxed[*Part]

// Collect is [Compound.Colliders] for a box at any angle, and with their boxes.
func (c *Compound) Collect(box *bvh.Oriented, found []Boxed) []Boxed {
	if c.Sole != nil {
		return append(found, Boxed{Box: bvh.Round(c.Sole.Bounds()), Item: c.Sole})
	}
	return c.tree.Collect(box, found)
}

func (b *Body) measure() {
	var core geom.Box
	var round, thickness float64
	thinnest := float64(MaxSize)
	switch {
	case b.Sole != nil:
		frame, s := b.Sole.Pose.Frame(), &b.Sole.Shape
		core = frame.Bound(s.Core())
		round = s.Radius()
		thickness = s.Thickness()
		thinnest = b.Sole.Thickness
	case b.HasColliders():
		// Thin planks make a thick boat, but two beads far apart do not.
		core = b.tree.Bounds()
		var volume float64
		for _, p := range b.Parts {
			thinnest = min(thinnest, p.Thickness)
			if p.Collides && !p.Sensor {
				volume += p.volume
			}
		}
		thickness = min(core.Half().Least(), geom.Cbrt(volume)/2)
	default:
		core = geom.Around(b.Center.Geom(), geom.Splat(b.gyration()))
	}
	reach := core.Center().Sub(b.Center.Geom()).Abs().Add(core.Half()).Len() + round
	corner := core.Center().Abs().Add(core.Half()).Len()
	radius := corner + round
	if b.Sole != nil {
		radius = min(radius, b.Sole.Pose.Position.Len()+b.Sole.Shape.Reach())
	}
	reach = min(reach, radius+b.Center.Geom().Len())
	b.Extent = kernel.Extent{
		Core:      bvh.Round(core),
		Round:     float32(round),
		Radius:    float32(radius * (1 + 1e-6)), // so that it never rounds down
		Reach:     float32(reach),
		Thickness: float32(thickness),
		Thinnest:  float32(thinnest),
		Corner:    float32(corner),
	}
}

// Search is [bvh.Tree.Search] over the colliders, with a probe in body space.
func (c *Compound) Search(probe *bvh.Probe, limit float64, visit func(*Part) float64) float64 {
	if c.Sole != nil {
		return visit(c.Sole)
	}
	return c.tree.Search(probe, limit, visit)
}

// Distance returns no more than that from a point in body space to the nearest collider, or a limit if that is less.
func (c *Compound) Distance(point geom.Vec3, limit float64) float64 {
	switch {
	case c.Sole == nil:
		return c.tree.Distance(point, limit)
	case c.Sole.Shape.Kind == shape.Surface:
		scale := c.Sole.Shape.Size.X
		return c.Sole.Shape.Mesh.Distance(c.Sole.Pose.Unapply(point).Scale(1/scale), limit/scale) * scale
	}
	return min(limit, math.Sqrt(new(c.Sole.Bounds()).DistanceSq(point)))
}
