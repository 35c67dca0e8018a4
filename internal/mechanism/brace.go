package mechanism

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
)

// brace sets the geometric stiffness for the last impulses. A force f on an arm r turns a body back as a spring of |r||f|
// would, and a light body could not follow that in substeps without the inertia h²·|r||f| across the arm. Unless afresh is
// set, it acts only if what it set before is far too little, and reports whether it was.
func (s *system) brace(afresh bool) bool {
	if !s.weigh() && !afresh {
		return false
	}
	for i := range s.nodes {
		s.nodes[i].added = geom.Sym3{}
	}
	for _, l := range s.braced {
		s.nodes[l.a].brace(l.armA, l.impulse, s.h)
		s.nodes[l.b].brace(l.armB, l.impulse, s.h)
		if l.length > 0 {
			needed, least := l.sideways(&s.problem, s.h)
			l.pin.stiffness = max(0, needed-float64(least/2))
			l.carry()
		}
	}
	s.factored = false
	return true
}

// weigh finds how much geometric stiffness each node needs, and reports whether any node or rope has under half of that.
func (s *system) weigh() (short bool) {
	for i := range s.nodes {
		s.nodes[i].needed = 0
	}
	for _, l := range s.braced {
		impulseSq := l.impulse.LenSq() * (4 * s.h * s.h)
		s.nodes[l.a].needed += math.Sqrt(impulseSq * l.armA.LenSq())
		s.nodes[l.b].needed += math.Sqrt(impulseSq * l.armB.LenSq())
		if l.length > 0 && !short {
			needed, least := l.sideways(&s.problem, s.h)
			short = needed > 2*(l.pin.stiffness+least)
		}
	}
	for i := range s.dynamic {
		n := &s.nodes[i]
		short = short || n.needed > 2*(n.added.Trace()+2*n.leastInertia)
	}
	return short
}

// brace adds one arm's share of what the body's own inertia does not cover.
func (n *node) brace(arm, impulse geom.Vec3, h float64) {
	armSq := arm.LenSq()
	if n.needed <= n.leastInertia || armSq == 0 {
		return
	}
	k := float64(h * math.Sqrt(armSq*impulse.LenSq()) * (1 - n.leastInertia/n.needed))
	n.added.Diagonal = n.added.Diagonal.Add(geom.Splat(k))
	n.added.AddOuter(arm, -k/armSq)
}

// sideways returns the mass h²·f/l that a rope needs across its length, and the least that its ends have.
func (l *link) sideways(p *problem, h float64) (needed, least float64) {
	least, _ = p.lightest(l)
	return h * l.impulse.Len() / l.length, least
}

// carry begins a solve with the geometric stiffness that the last one had.
func (s *system) carry() {
	for i := range s.dynamic {
		s.nodes[i].carried = s.nodes[i].added.Trace()
	}
	for _, l := range s.braced {
		l.carried = l.pin.stiffness
	}
}

func (l *link) aimSideways() {
	if l.length > 0 {
		l.earlier = l.pin.rate
		l.carry()
	}
}

func (l *link) carry() {
	l.pin.target = l.earlier
	if l.pin.stiffness > l.carried {
		l.pin.target = l.earlier.Scale(l.carried / l.pin.stiffness)
	}
}
