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
	motion
	tangle     tangle
	supports   []support // from other pairs, when it is smoothing seams
	pieces     []collide.Convex
	triangles  collide.Triangles
	fences     []geom.Plane
	contacts   []PartContact
	places     []int32 // of each of those among the ones that are kept
	shapePairs []collide.ShapePair
	points     []collide.Point
	patches    []patch
	coarseness float64 // how unlike the shape pairs of a patch may be
	patchOf    []int32 // by shape pair; −1 for one that gave no point
	old        []Manifold
	leeway     float64
	remote     bool // No convex piece of one body has been measured against one of the other.

	meetings int // of two parts, since the set last asked
	ended    []Event
	idle     bool // a pair with no awake body was updated
}

func (n *narrow) collide(s *Set, p *Pair) {
	n.seen = p.A.Pose().Relative(p.B.Pose())
	n.contacts = n.contacts[:0]
	n.shapePairs = n.shapePairs[:0]
	n.reach = p.reach()
	n.leeway = min(body.Drift, n.reach/2)
	n.tangle = tangle{}
	n.predict(p, s.tick)
	old, solid := p.Contacts, !p.Muted && (p.A.Kind == body.Dynamic || p.B.Kind == body.Dynamic)
	n.candidates = n.candidates[:0]
	n.remote = true
	if solid || p.A.Sensing || p.B.Sensing {
		n.findCandidates(p)
	} else { // Only an edit can give it a contact.
		n.leeway = body.MaxSize
	}
	n.meetings += len(n.candidates)
	for _, c := range n.candidates {
		contact := PartContact{A: c.a, B: c.b}
		for len(old) > 0 && old[0].before(&contact) {
			old = old[1:]
		}
		sensor := sensorOf(c.a, c.b)
		if len(old) > 0 && old[0].A == contact.A && old[0].B == contact.B && old[0].Sensor == sensor {
			contact.PartContactState = old[0].PartContactState
		}
		contact.Sensor = sensor
		contact.Manifold = -1
		contact.Gap = math.MaxFloat32
		if sensor != NoSensor || solid && !n.tangle.found() {
			n.meet(p, &contact)
		}
	}
	if n.remote && n.leeway < body.MaxSize && !p.twoShapes() {
		n.measureRoom(p)
	}
	p.Porous = n.tangle.found()
	if p.Porous {
		n.untangle(p)
	} else {
		n.Smooth(n.shapePairs, body.Flush)
		n.smoothOverSupports(p)
		n.gatherPatches(p)
	}
	n.storeContacts(s, p)
	n.storeManifolds(s, p)

	p.Position, p.Rotation = kernel.ToVec(n.seen.Position), kernel.ToQuat(n.seen.Rotation)
	p.Leeway = float32(n.leeway)
	p.Stale = false
}

// meet measures two parts, and keeps their contact if they are in reach.
func (n *narrow) meet(p *Pair, contact *PartContact) {
	a, b := &n.a, &n.b
	contact.B.Place(b, n.seen.Position, n.seen.Rotation)
	a.Shape = contact.A.Shape
	a.Frame.Origin = contact.A.Pose.Position
	a.Frame.Axes.SetRotation(contact.A.Pose.Rotation)
	first, sole := len(n.shapePairs), p.A.Sole != nil && p.B.Sole != nil
	if !b.Shape.IsConvex() { // B is not dynamic then, so A is a sensor, and the order does not matter.
		a, b = b, a
		if !b.Shape.IsConvex() {
			return
		}
	}
	n.plot(p, contact, b)
	var gap float64
	if a.Shape.IsConvex() {
		n.remote = false
		hint := contact.Normal
		if sole {
			hint = p.Hint
		}
		axis := n.Separate(a, b, hint.Geom().Unit(), n.reach)
		gap = axis.Separation
		contact.Normal = kernel.ToVec(axis.Normal)
		if sole {
			p.Hint = contact.Normal
		}
		n.addShapePair(contact, a, b, &axis, 0)
	} else {
		gap = n.meetSurface(p, contact, a, b)
	}

	switch {
	case contact.Sensor != NoSensor:
		n.leeway = min(n.leeway, math.Abs(gap))
		if gap < 0 {
			contact.Gap = 0
			n.contacts = append(n.contacts, *contact)
		}
	case gap <= n.reach || len(n.shapePairs) > first:
		n.leeway = min(n.leeway, leeway(&a.Shape, &b.Shape))
		n.contacts = append(n.contacts, *contact)
	case sole && a.Shape.IsConvex():
		n.leeway = gap - float64(n.reach*0.5)
	}
	if contact.Sensor != NoSensor || contact.Ignored {
		n.shapePairs = n.shapePairs[:first]
	}
	if p.A.Sole == nil && p.B.Sole == nil && a.Shape.IsConvex() && len(n.shapePairs) > first {
		n.tangle.note(&n.shapePairs[first])
	}
	if n.foreseen {
		n.leeway = 0
	}
}

func (n *narrow) addShapePair(contact *PartContact, a, b *collide.Convex, axis *collide.Axis, material uint8) {
	var time float64
	switch {
	case n.closes(axis):
		var hit bool
		time, hit = n.foresee(a, b, axis)
		if !hit {
			return
		}
	case axis.Separation > n.reach:
		return
	}
	n.shapePairs = slices.Grow(n.shapePairs, 1)[:len(n.shapePairs)+1]
	m := &n.shapePairs[len(n.shapePairs)-1]
	m.A, m.B = *a, *b
	m.Axis = *axis
	m.Margin = n.margin
	m.Landing = n.pace == passing && -n.shift.Dot(axis.Normal) > n.margin
	m.Time = time
	m.Lead = geom.Vec3{}
	if time > 0 {
		m.B = n.moved
		m.Lead = m.B.Center().Sub(b.Center())
	}
	if n.pace != creeping && b.Shape.Curved() {
		m.Glance(n.shift, body.Flush)
	}
	m.KeyA, m.KeyB = contact.A.Key, contact.B.Key
	m.Tag = int32(len(n.contacts))
	m.Material = material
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

// storeContacts drops the contacts that gave no point, and ends those that have gone.
func (n *narrow) storeContacts(s *Set, p *Pair) {
	kept := 0
	n.places = n.places[:0]
	p.waiting = false
	for i := range n.contacts {
		t := &n.contacts[i]
		n.places = append(n.places, int32(kept))
		if t.Manifold < 0 && t.Sensor == NoSensor && !t.Ignored {
			continue
		}
		p.waiting = p.waiting || !t.Begun && !t.Ignored
		n.contacts[kept] = *t
		kept++
	}
	now := n.contacts[:kept]
	for i := range p.Contacts {
		t := &p.Contacts[i]
		for len(now) > 0 && now[0].before(t) {
			now = now[1:]
		}
		if len(now) == 0 || now[0].A != t.A || now[0].B != t.B || !now[0].Begun {
			n.ended = t.end(n.ended)
		}
	}
	p.Contacts = s.contacts.resize(p.Contacts, kept)
	copy(p.Contacts, n.contacts)
}
