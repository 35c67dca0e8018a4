package contact

import (
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/collide"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/shape"
)

// narrow finds the contacts of one pair at a time. It works in A's space.
type narrow struct {
	collide.Scratch
	seen geom.Pose // of B
	a, b collide.Convex
	finder
	pieces     []collide.Convex
	touches    []PartContact
	shapePairs []collide.ShapePair
	points     []collide.Point
	patches    []patch
	old        []Manifold
	leeway     float64

	ended   []Event
	changed bool // the set of manifolds is not the same
	idle    bool // a pair with no awake body was updated
}

func (n *narrow) collide(s *Set, p *Pair) {
	n.seen = p.A.Pose().Relative(p.B.Pose())
	n.touches, n.shapePairs, n.leeway = n.touches[:0], n.shapePairs[:0], body.Drift
	n.findCandidates(p)
	old := p.Touches
	for _, c := range n.candidates {
		touch := PartContact{A: c.a, B: c.b}
		for len(old) > 0 && old[0].before(&touch) {
			old = old[1:]
		}
		sensor := NoSensor
		if touch.A.Sensor {
			sensor = SensorA
		} else if touch.B.Sensor {
			sensor = SensorB
		}
		if len(old) > 0 && old[0].A == touch.A && old[0].B == touch.B && old[0].Sensor == sensor {
			touch.PartContactState = old[0].PartContactState
		}
		touch.Sensor, touch.Manifold, touch.Gap = sensor, -1, math.MaxFloat32
		if sensor != NoSensor || !p.Muted && (p.A.Kind == body.Dynamic || p.B.Kind == body.Dynamic) {
			n.meet(p, &touch)
		}
	}
	collide.Smooth(n.shapePairs, body.Flush)
	n.gatherPatches()
	n.storeTouches(s, p)
	n.storeManifolds(s, p)

	core := p.B.Extent.Core.Geom()
	p.Position, p.Rotation = kernel.ToVec(n.seen.Position), kernel.ToQuat(n.seen.Rotation)
	p.Lever, p.Leeway, p.Stale = float32(core.Center().Abs().Add(core.Half()).Len()), float32(n.leeway), false
}

// meet measures two parts, and keeps their touch if they are in reach.
func (n *narrow) meet(p *Pair, touch *PartContact) {
	a, b := &n.a, &n.b
	touch.B.Place(b, n.seen.Position, n.seen.Rotation)
	a.Shape, a.Frame.Origin = touch.A.Shape, touch.A.Pose.Position
	a.Frame.Axes.SetRotation(touch.A.Pose.Rotation)
	first, sole := len(n.shapePairs), p.A.Sole != nil && p.B.Sole != nil
	if !b.Shape.IsConvex() { // B is not dynamic then, so A is a sensor, and the order does not matter.
		if a, b = b, a; !b.Shape.IsConvex() {
			return
		}
	}
	var gap float64
	if a.Shape.IsConvex() {
		hint := touch.Normal
		if sole {
			hint = p.Hint
		}
		axis := n.Separate(a, b, hint.Geom().Unit(), body.Speculative)
		if gap, touch.Normal = axis.Separation, kernel.ToVec(axis.Normal); sole {
			p.Hint = touch.Normal
		}
		n.addShapePair(touch, a, b, &axis)
	} else {
		gap = n.meetSurface(touch, a, b, n.seen.Apply(p.B.Center.Geom()))
	}

	switch {
	case touch.Sensor != NoSensor:
		n.leeway = min(n.leeway, math.Abs(gap))
		if gap < 0 {
			touch.Gap = 0
			n.touches = append(n.touches, *touch)
		}
	case gap <= body.Speculative:
		n.leeway = min(n.leeway, leeway(&a.Shape, &b.Shape))
		n.touches = append(n.touches, *touch)
	case sole && a.Shape.IsConvex():
		n.leeway = gap - body.Speculative + body.Drift
	}
	if touch.Sensor != NoSensor || touch.Ignored {
		n.shapePairs = n.shapePairs[:first]
	}
}

// meetSurface measures b against a mesh or a plane, and returns the least gap.
func (n *narrow) meetSurface(touch *PartContact, surface, b *collide.Convex, center geom.Vec3) float64 {
	gap := math.Inf(1)
	n.pieces = n.Pieces(surface, b.Bounds().Grown(body.Speculative), n.pieces[:0])
	for i := range n.pieces {
		var axis collide.Axis
		switch piece := &n.pieces[i]; {
		case !piece.IsTriangle():
			axis = collide.Along(piece, b, piece.Frame.Axes.Y)
			axis.Witness, axis.Witnessed = b.Support(axis.Normal.Neg()), true
		case touch.Sensor != NoSensor:
			axis = n.Exact(piece, b)
		default:
			axis = n.AgainstFront(piece, b, center, body.Speculative)
		}
		gap = min(gap, axis.Separation)
		n.addShapePair(touch, &n.pieces[i], b, &axis)
	}
	return gap
}

func (n *narrow) addShapePair(touch *PartContact, a, b *collide.Convex, axis *collide.Axis) {
	if axis.Separation > body.Speculative {
		return
	}
	n.shapePairs = slices.Grow(n.shapePairs, 1)[:len(n.shapePairs)+1]
	m := &n.shapePairs[len(n.shapePairs)-1]
	m.A, m.B, m.Axis, m.KeyA, m.KeyB, m.Tag = *a, *b, *axis, touch.A.Key, touch.B.Key, int32(len(n.touches))
}

// leeway returns how far two shapes may drift while their points stay good.
// A curved surface brings new points into contact as it rolls, and only B's radius
// allows for that. Two round shapes get just enough to lie still: a thousandth of a radian.
func leeway(a, b *shape.Shape) float64 {
	const share, resting = 0.04, 0.001
	if a.Curved() || b.Kind == shape.Cylinder {
		return resting * max(a.Radius(), b.Radius())
	}
	return share * (b.Core().Half().Greatest() + b.Radius())
}

// storeTouches drops the touches that gave no point, and ends those that have gone.
func (n *narrow) storeTouches(s *Set, p *Pair) {
	kept := 0
	p.waiting = false
	for i := range n.touches {
		t := &n.touches[i]
		if t.Manifold < 0 && t.Sensor == NoSensor && !t.Ignored {
			continue
		}
		if kept < i {
			n.retag(int32(i), int32(kept))
		}
		p.waiting = p.waiting || !t.Begun && !t.Ignored
		n.touches[kept] = *t
		kept++
	}
	now := n.touches[:kept]
	for i := range p.Touches {
		t := &p.Touches[i]
		for len(now) > 0 && now[0].before(t) {
			now = now[1:]
		}
		if len(now) == 0 || now[0].A != t.A || now[0].B != t.B || !now[0].Begun {
			n.ended = t.end(n.ended)
		}
	}
	p.Touches = s.touches.resize(p.Touches, kept)
	copy(p.Touches, n.touches)
}
