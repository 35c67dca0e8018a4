package impact

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/clinker-physics/clinker/internal/geom"
)

func some(r *rand.Rand) geom.Vec3 {
	return geom.Vec3{X: r.NormFloat64(), Y: r.NormFloat64(), Z: r.NormFloat64()}
}

// randomMover has unit mass, and moments of inertia that differ by up to a hundred times.
func randomMover(r *rand.Rand) *Mover {
	moments := geom.Vec3{X: 1, Y: 1 + 9*r.Float64(), Z: 1 + 99*r.Float64()}
	return &Mover{Linear: some(r), Angular: some(r), InverseMass: geom.Splat(1), InverseInertia: geom.Sym3{Diagonal: moments}}
}

func (m *Mover) energy() float64 {
	inertia, _ := m.InverseInertia.Inverse()
	return (m.Linear.LenSq() + inertia.Apply(m.Angular).Dot(m.Angular)) / 2
}

func TestPointLeavesWithItsShareOfTheSpeedAtWhichItCame(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		points := []Point{{A: randomMover(r), B: randomMover(r), ArmA: some(r), ArmB: some(r), Normal: some(r).Unit(), Restitution: r.Float64()}}
		p := &points[0]
		came := -p.velocity().Dot(p.Normal)
		Resolve(points)
		if left, want := p.velocity().Dot(p.Normal), max(-came, p.Restitution*came); math.Abs(left-want) > 1e-9 {
			t.Fatalf("it came at %g m/s and left at %g, want %g", came, left, want)
		}
	}
}

func TestImpactKeepsMomentumAndGainsNoEnergyWhateverTheFriction(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for round := range 2000 {
		a, b := randomMover(r), randomMover(r)
		var points []Point
		for range 1 + r.IntN(4) {
			points = append(points, Point{
				A: a, B: b, ArmA: some(r), ArmB: some(r), Normal: some(r).Unit(),
				Friction: 2 * r.Float64(), Restitution: min(1, 2*r.Float64()),
			})
		}
		momentum, energy := a.Linear.Add(b.Linear), a.energy()+b.energy()
		Resolve(points)
		if after := a.energy() + b.energy(); after > energy+1e-9 || a.Linear.Add(b.Linear).Sub(momentum).Len() > 1e-9 {
			t.Fatalf("round %d: the energy went from %g to %g, and the momentum from %v", round, energy, after, momentum)
		}
	}
}

func TestRoughBallLeavesRollingAtFiveSevenths(t *testing.T) {
	ball := &Mover{Linear: geom.Vec3{X: 7, Y: -20}, InverseMass: geom.Splat(1), InverseInertia: geom.Sym3{Diagonal: geom.Splat(2.5)}}
	Resolve([]Point{{A: new(Mover), B: ball, ArmB: geom.Vec3{Y: -1}, Normal: geom.Axis(1), Friction: 1, Restitution: 0.5}})
	if ball.Linear.Sub(geom.Vec3{X: 5, Y: 10}).Len() > 1e-9 || math.Abs(ball.Angular.Z+5) > 1e-9 {
		t.Errorf("it leaves as %+v", ball)
	}
}
