package mechanism

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
)

// ledger keeps a fast machine from gaining energy as it follows its curves. Constraints that only steer do no work, so
// it may end a substep with no more than it would have had along the tangent.
type ledger struct {
	open   bool
	driven bool      // Something that it is tied to can do work on it.
	frame  geom.Vec3 // the velocity that it keeps in any case
	// These are twice the energy.
	tangent, allowed float64
}

// begin runs when the system has its velocities along the tangent.
func (l *ledger) begin(s *system) {
	*l = ledger{open: true, driven: s.shared() || s.thrust > 0 || len(s.nodes) > int(s.dynamic)+1}
	grounded := false
	for _, link := range s.links {
		grounded = grounded || max(link.a, link.b) >= s.dynamic
	}
	for i := range s.contacts {
		l.driven = l.driven || s.contacts[i].Manifold.Surface.Geom() != geom.Vec3{}
	}
	dynamic := s.nodes[:s.dynamic]
	if !grounded {
		l.frame = meanVelocity(dynamic)
	}
	l.tangent = energy(dynamic, l.frame)

	// Mending errors gives energy too, which is all meant to be taken back.
	var earned float64
	for i := range dynamic {
		earned += dynamic[i].earned(l.frame)
	}
	for i := range s.rows {
		if r := &s.rows[i]; r.role == spring {
			earned += 2 * max(r.impulse*s.axes[r.axis].rate, 0)
		}
	}
	l.allowed = geom.Clamp(earned, 0, l.tangent)
}

// overdrawn reports whether following the curves takes far more speed than any curve explains.
func (l *ledger) overdrawn(p *problem) bool {
	const most = 1.25
	return energy(p.nodes[:p.dynamic], l.frame) > most*l.tangent
}

func meanVelocity(nodes []node) (mean geom.Vec3) {
	var mass float64
	for i := range nodes {
		mean = mean.AddScaled(nodes[i].velocity.linear, nodes[i].body.Mass)
		mass += nodes[i].body.Mass
	}
	return mean.Scale(1 / mass)
}

func energy(nodes []node, frame geom.Vec3) (sum float64) {
	for i := range nodes {
		sum += nodes[i].energy(frame)
	}
	return sum
}

// credit allows for the work that other constraints have done since the solve.
func (l *ledger) credit(nodes []node) {
	var work float64
	for i := 0; l.open && i < len(nodes); i++ {
		n := &nodes[i]
		linear, angular := n.state.Linear.Geom(), n.state.Angular.Geom()
		work += float64(n.body.Mass * linear.Sub(n.velocity.linear).Dot(linear.Add(n.velocity.linear).AddScaled(l.frame, -2)))
		work += n.firstInertia.Apply(angular.Sub(n.velocity.angular)).Dot(angular.Add(n.velocity.angular))
	}
	l.allowed += max(work, 0)
}

// balance slows the machine if it has too much energy, and reports whether it had.
func (l *ledger) balance(p *problem) bool {
	if !l.open || l.driven {
		return false
	}
	dynamic := p.nodes[:p.dynamic]
	had := energy(dynamic, l.frame)
	if had <= l.allowed {
		return false
	}
	kept := math.Sqrt(l.allowed / had)
	for i := range dynamic {
		v := &dynamic[i].velocity
		v.linear = l.frame.Lerp(v.linear, kept)
		v.angular = v.angular.Scale(kept)
	}
	return true
}
