package mechanism

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
)

// scale is the masses that matter to a row: in kg for one that moves a point, and in kg·m² for one that turns.
type scale struct {
	least, bulk float64 // of its own bodies, and of the whole system
	lock, stop  float64 // the K of a rigid row that always holds, and of one that can let go
}

// firmness is the scales of a link.
type firmness struct{ linear, angular scale }

// How many times the mass of its whole system a row's K is.
const (
	treeFirmness = 1e6
	// The joints of a loop can be redundant, and must give by the little that they disagree.
	loopFirmness = 1e4
	// So can contacts, and by far more.
	contactFirmness = 100
	// A system that shares its bodies with iterated joints must be as soft as those are.
	sharedFirmness = 8
)

// bulk is the mass of a system, and no less than its inertia about any of its joints.
type bulk struct{ mass, inertia float64 }

func (p *problem) bulk() (all bulk) {
	var reachSq float64
	for i := range p.dynamic {
		n := &p.nodes[i]
		all.mass += n.body.Mass
		all.inertia += n.inertia.Trace()
		reachSq = max(reachSq, n.body.Origin.Sub(p.nodes[0].body.Origin).LenSq()+n.leverSq)
	}
	all.inertia += float64(all.mass * reachSq)
	return all
}

// firmness returns the scales of a link whose locks are some times the bulk.
func (all bulk) firmness(p *problem, l *link, times float64) firmness {
	mass, inertia := p.lightest(l)
	return firmness{newScale(mass, all.mass, times), newScale(inertia, all.inertia, times)}
}

func newScale(least, bulk, times float64) scale {
	const widest = 1e12 // Any more would drown the bodies' own inertia in rounding.
	lock := min(times*bulk, widest*least)
	return scale{least: least, bulk: bulk, lock: lock, stop: min(lock, loopFirmness*bulk)}
}

// lightest returns no more than the mass that either of a link's bodies has at its point, and than its inertia.
func (p *problem) lightest(l *link) (mass, inertia float64) {
	mass, inertia = math.Inf(1), math.Inf(1)
	for i, index := range [...]int32{l.a, l.b} {
		if armSq := [...]geom.Vec3{l.armA, l.armB}[i].LenSq(); index < p.dynamic {
			n := &p.nodes[index]
			mass = min(mass, n.body.Mass*n.leastInertia/(n.leastInertia+float64(armSq*n.body.Mass)))
			inertia = min(inertia, n.leastInertia)
		}
	}
	return mass, inertia
}
