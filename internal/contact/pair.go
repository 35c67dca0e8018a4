package contact

import (
	"cmp"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// Pair is two bodies whose fat boxes overlap. It fills two cache lines.
type Pair struct {
	A, B *body.Body
	kernel.Memo
	Hint  kernel.Vec // the last axis, in A's space
	Stale bool       // An edit has made the manifolds untrue.
	Muted bool       // A joint keeps the bodies from colliding.

	listing listing
	waiting bool // Some contact has not begun yet.
	driven  bool // Some surface moves.
	Porous  bool // In this tick its bodies may pass through each other.

	place  int32    // in the list of near pairs, if it is there
	places [2]int32 // among the links of A and of B

	Manifolds []Manifold
	Contacts  []PartContact // by the keys of the parts
}

// Manifold is a patch of contact with one normal and one material. It may span many parts. It fills three cache lines.
type Manifold struct {
	kernel.Manifold
	Contacts [kernel.MaxPoints]int32 // to which of the pair's contacts each point belongs
}

// PartContact is two parts within reach of each other.
type PartContact struct {
	A, B *body.Part
	PartContactState
}

func (c *PartContact) before(d *PartContact) bool {
	if c.B != d.B && c.B.Key != d.B.Key { // Comparing pointers first saves fetching the parts.
		return c.B.Key < d.B.Key
	}
	return c.A != d.A && c.A.Key < d.A.Key
}

// PartContactState is a contact without its parts.
type PartContactState struct {
	Normal   kernel.Vec   // in A's space
	Point    kernel.Point // the middle of its nearest points, if the pair has other contacts
	Gap      float32
	Manifold int32 // which of the pair's holds its nearest point; −1 if none
	Begun    bool  // Its begin event has been sent.
	Sensor   Sensor
	Asked    bool // The pair filter has seen it,
	Ignored  bool // and refused it.
}

// Sensor says which part of a contact was a sensor when it was made.
type Sensor uint8

// The answers.
const (
	NoSensor Sensor = iota
	SensorA
	SensorB
)

// Other returns the body that is not b.
func (p *Pair) Other(b *body.Body) *body.Body {
	if p.A == b {
		return p.B
	}
	return p.A
}

// Locate returns one of a manifold's points on B's surface, and its normal, in the world.
func (p *Pair) Locate(m *Manifold, i int) (point, normal geom.Vec3) {
	normal = p.A.Rotation.Geom().Rotate(m.Normal.Geom())
	return p.B.Pose().Apply(m.Points[i].Local.Geom()).AddScaled(normal, -float64(m.Radius)), normal
}

// Plane is a manifold's plane in the world, at some poses of its bodies.
type Plane struct {
	Normal geom.Vec3
	height float64   // of B's origin
	local  geom.Vec3 // the normal in B's space
}

// Plane returns the plane at the poses of A and B.
func (m *Manifold) Plane(a, b geom.Pose) Plane {
	normal := a.Rotation.Rotate(m.Normal.Geom())
	if m.Base != (kernel.Vec{}) {
		a.Position = m.Base.Geom()
	}
	return Plane{Normal: normal, height: normal.Dot(b.Position.Sub(a.Position)), local: b.Rotation.Unrotate(normal)}
}

// Gap returns the separation of one of the manifold's points.
func (p *Plane) Gap(point kernel.Point) float64 {
	return p.height + p.local.Dot(point.Local.Geom()) - float64(point.Offset)
}

// Expire has the pair's contacts found anew in the next tick in which it is awake. It is for whatever
// changes a manifold for one tick.
func (s *Set) Expire(p *Pair) {
	p.Leeway = 0
	if p.listing != unlisted {
		s.find(p).due = 0
	}
}

// slop returns the gap that counts as touching, for the smaller body.
func (p *Pair) slop() float64 { return body.Slop * min(p.A.Extent.Scale(), p.B.Extent.Scale()) }

// fineness returns the slop of the pair's manifolds, which follows the thinner body that can move.
func (p *Pair) fineness() float32 {
	thickness := p.B.Extent.Thickness
	if p.A.Kind == body.Dynamic {
		thickness = min(thickness, p.A.Extent.Thickness)
	}
	return min(max(thickness/10, body.Slop/25), body.Slop)
}

func (p *Pair) side(b *body.Body) int {
	if p.A == b {
		return 0
	}
	return 1
}

func (p *Pair) body(side int) *body.Body { return [2]*body.Body{p.A, p.B}[side] }

func byKeys(p, q *Pair) int { return p.keys().compare(q.keys()) }

// orient decides which body holds a manifold's plane and which its points. Points
// are best fixed in the body that is round, or else the smaller.
func orient(a, b *body.Body) (*body.Body, *body.Body) {
	order := cmp.Or(
		cmp.Compare(b.Kind, a.Kind),
		cmp.Compare(min(a.Extent.Round, body.MinSize), min(b.Extent.Round, body.MinSize)),
		cmp.Compare(b.Extent.Reach, a.Extent.Reach),
		cmp.Compare(a.Key, b.Key),
	)
	if order > 0 {
		return b, a
	}
	return a, b
}
