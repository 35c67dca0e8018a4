package mechanism

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
)

func randomVec(r *rand.Rand, size float64) geom.Vec3 {
	return geom.Vec3{X: r.NormFloat64(), Y: r.NormFloat64(), Z: r.NormFloat64()}.Scale(size)
}

func (p pose) after(v twist, time float64) pose {
	return pose{p.shift.AddScaled(v.linear, time), geom.Turn(v.angular.Scale(time)).Mul(p.turn).Unit()}
}

func TestEachFreedomsJacobianIsTheRateOfItsPosition(t *testing.T) {
	const instant = 1e-7
	r := rand.New(rand.NewPCG(1, 2))
	for form := ballForm; form <= sixForm; form++ {
		for trial := range 100 {
			frame := geom.Turn(randomVec(r, 1)).Unit()
			g := gauge{
				form: form, extras: &body.JointExtras{FirstTurn: uint8(trial % 3)},
				armA: randomVec(r, 1), armB: randomVec(r, 1), apart: randomVec(r, 1), frameA: frame, frameB: frame,
			}
			a, b := pose{turn: geom.Identity}, pose{turn: geom.Turn(randomVec(r, 0.3)).Unit()}
			if form == hingeForm { // Its angle has a meaning only while its axes agree.
				b.turn = geom.Turn(frame.Rotate(geom.Vec3{X: r.NormFloat64()})).Unit()
			}
			velocityA, velocityB := twist{randomVec(r, 1), randomVec(r, 1)}, twist{randomVec(r, 1), randomVec(r, 1)}
			var now, next reading
			g.read(&a, &b, &now)
			a, b = a.after(velocityA, instant), b.after(velocityB, instant)
			g.read(&a, &b, &next)

			l := link{armA: now.armA, armB: now.armB}
			for slot, c := range now.coordinates {
				if forms[form].free>>slot&1 == 0 || form == ballForm && slot == slideSlot {
					continue
				}
				got, want := c.along(l.relative(&velocityA, &velocityB)), (next.coordinates[slot].position-c.position)/instant
				if !(math.Abs(got-want) < 1e-3*(1+math.Abs(want))) {
					t.Fatalf("form %d, slot %d: the rate is %g, want %g", form, slot, got, want)
				}
			}
		}
	}
}
