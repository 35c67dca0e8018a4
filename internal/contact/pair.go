package contact

import (
	"cmp"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// Pair is two bodies whose fat boxes overlap.
type Pair struct {
	A, B *body.Body
	Memo
	Stale bool // An edit has made the manifolds untrue.
	Muted bool // A joint keeps the bodies from colliding.

	listing listing
	waiting bool // Some contact has not begun yet.
	driven  bool // Some surface moves.

	Manifolds []Manifold
	Contacts  []PartContact // by the keys of the parts

	places [2]int32 // among the links of A and of B
}

// Memo is what a pair remembers of the last time its contacts were found.
type Memo struct {
	Position kernel.Vec // of B in A's space
	Rotation kernel.Quat
	Lever    float32    // from B's origin to the farthest point of its core
	Leeway   float32    // how far such a point may drift
	Hint     kernel.Vec // the last axis, in A's space
}

// Manifold is a patch of contact with one normal and one material. It may span many parts.
type Manifold struct {
	kernel.Manifold
	Count    int32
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
	Normal   kernel.Vec // in A's space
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

func (p *Pair) side(b *body.Body) int {
	if p.A == b {
		return 0
	}
	return 1
}

func (p *Pair) body(side int) *body.Body { return [2]*body.Body{p.A, p.B}[side] }

func byKeys(p, q *Pair) int {
	if p.B != q.B {
		return cmp.Compare(p.B.Key, q.B.Key)
	}
	return cmp.Compare(p.A.Key, q.A.Key)
}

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

// slack returns how much farther B may move against A before the leeway is used up.
func (p *Pair) slack() float64 {
	back := p.A.Rotation.Geom().Inverse()
	slack := float64(p.Leeway) - back.Rotate(p.B.Origin.Sub(p.A.Origin)).Sub(p.Position.Geom()).Len()
	if slack <= 0 {
		return 0
	}
	turn := back.Mul(p.B.Rotation.Geom()).Chord(p.Rotation.Geom())
	return slack - float64(turn*float64(p.Lever))
}
