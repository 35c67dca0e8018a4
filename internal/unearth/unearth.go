// Package unearth finds how far bodies must rise when the ground is raised over them.
//
// A triangle lets through whatever is behind it, so the solver can push out only a body whose middle is still above the ground.
package unearth

import (
	"cmp"
	"maps"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/broad"
	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/collide"
	"github.com/clinker-physics/clinker/internal/contact"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

// Lift is how far a body must move.
type Lift struct {
	Body  *body.Body
	Shift geom.Vec3 // m, in the world
}

// digger works in the space of the ground.
type digger struct {
	collide.Scratch
	contacts *contact.Set
	ground   *body.Part
	pose     geom.Pose // of the ground, in the world
	was      *shape.HeightField
	changed  geom.Box
	pieces   []collide.Convex
	rises    map[*body.Body]float64 // m
}

var up = geom.Vec3{Y: 1}

// Lifts takes a height field's part, and the field that it had until now. It returns, in order of keys, what puts the
// bodies that this has buried on top, together with those that rest on them or are jointed to them.
func Lifts(ground *body.Part, was *shape.Mesh, world *broad.Phase, contacts *contact.Set) (lifts []Lift) {
	changed := ground.Changed(was)
	if changed == geom.Nowhere {
		return nil
	}
	d := digger{
		contacts: contacts, ground: ground, pose: ground.Body.UnitPose().Mul(ground.Pose),
		was: was.Field, changed: changed, rises: map[*body.Body]float64{},
	}
	frame := d.pose.Frame()
	near := world.Near(new(bvh.Round(frame.Bound(changed))), nil)
	slices.SortFunc(near, byKey) // The game's filter is asked in a fixed order.
	for _, b := range near {
		if b.Kind == body.Dynamic && !body.Muted(b, ground.Body) {
			d.raise(b, d.depthOf(b))
		}
	}
	for _, b := range slices.SortedFunc(maps.Keys(d.rises), byKey) {
		shift := frame.Axes.Y.Scale(d.rises[b])
		for axis := range 3 {
			if b.InverseMass.Geom().At(axis) == 0 { // It is locked.
				shift = shift.With(axis, 0)
			}
		}
		lifts = append(lifts, Lift{b, shift})
	}
	return lifts
}

func byKey(a, b *body.Body) int { return cmp.Compare(a.Key, b.Key) }

// depthOf returns how far a body must rise to be clear of the ground, or zero if the solver will see to it.
func (d *digger) depthOf(b *body.Body) (deepest float64) {
	pose := d.pose.Relative(b.UnitPose())
	back := pose.Inverse().Frame()
	parts := b.Colliders(back.Bound(d.changed), nil)
	slices.SortFunc(parts, body.ByKey)
	buried := false
	for _, part := range parts {
		placed := part.Convex(pose)
		if part.Sensor || !part.Sees(d.ground) || !placed.Shape.IsConvex() || d.wasUnderground(placed.Center()) {
			continue
		}
		depth := d.depthOfPart(&placed)
		if depth > 0 && d.contacts.Allows(d.ground, part) {
			deepest = max(deepest, depth)
			buried = buried || depth > part.Thickness/2
		}
	}
	if !buried {
		return 0
	}
	return deepest
}

// wasUnderground is true of what is in a cave, which must stay there.
func (d *digger) wasUnderground(point geom.Vec3) bool {
	point = point.Scale(1 / d.ground.Shape.Size.X)
	return point.Y < d.was.HeightAt(point)
}

// depthOfPart drops a part on each changed triangle from above, and returns how far short of its place it stops.
func (d *digger) depthOfPart(part *collide.Convex) (depth float64) {
	shaft := part.Bounds()
	bottom := shaft.Min.Y
	shaft.Max.Y = max(shaft.Max.Y, d.changed.Max.Y)
	if !shaft.Overlaps(d.changed) {
		return 0
	}
	whole := collide.Convex{Shape: d.ground.Shape, Frame: geom.Pose{Rotation: geom.Identity}.Frame()}
	d.pieces = d.Pieces(&whole, shaft.Intersection(d.changed).Grown(body.Slop), d.pieces[:0])
	for i := range d.pieces {
		triangle := &d.pieces[i]
		height := triangle.Extent(up) - bottom + body.Slop
		raised := *part
		raised.Frame.Origin.Y += height
		hit, struck := d.Cast(triangle, raised, up.Neg(), height-depth, 0)
		if struck {
			depth = max(depth, height-hit.Distance)
		}
	}
	return depth
}

// raise makes a body, and all that it carries, rise by at least some height. The order of the calls does not matter.
func (d *digger) raise(first *body.Body, height float64) {
	stack := []*body.Body{first}
	for len(stack) > 0 {
		b := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if b.Kind != body.Dynamic || !b.Present || d.rises[b] >= height {
			continue
		}
		d.rises[b] = height
		for _, j := range b.Joints {
			stack = append(stack, j.Other(b))
		}
		for p := range d.contacts.Touches(b) {
			if d.carries(b, p) {
				stack = append(stack, p.Other(b))
			}
		}
	}
}

// carries reports whether a body holds the other of a pair up.
func (d *digger) carries(b *body.Body, p *contact.Pair) bool {
	const upward = 0.3 // a cosine

	if !p.A.Bounds().Grown(body.Speculative).Overlaps(p.B.Bounds()) { // One has been moved since the last tick.
		return false
	}
	above := p.A.Rotation.Geom().Unrotate(d.pose.Rotation.Rotate(up))
	if p.B == b {
		above = above.Neg()
	}
	return slices.ContainsFunc(p.Manifolds, func(m contact.Manifold) bool { return m.Normal.Geom().Dot(above) > upward })
}
