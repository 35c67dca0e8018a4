package body_test

import (
	"math/rand/v2"
	"testing"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
)

const everyLock = 1<<6 - 1

// freeAxes returns 1 for each axis along which, and about which, a body may move.
func freeAxes(locks body.Locks) (linear, angular geom.Vec3) {
	for axis := range 3 {
		if locks&(1<<axis) == 0 {
			linear = linear.With(axis, 1)
		}
		if locks&(8<<axis) == 0 {
			angular = angular.With(axis, 1)
		}
	}
	return linear, angular
}

func TestALockedAxisHasNoVelocity(t *testing.T) {
	linear := geom.Vec3{X: 1, Y: 2, Z: 3}
	angular := geom.Vec3{X: 4, Y: 5, Z: 6}
	for locks := range body.Locks(everyLock + 1) {
		freeLinear, freeAngular := freeAxes(locks)
		b := assemble(solid(ball(1), 1, geom.Vec3{}))
		b.SetVelocity(linear, angular)
		b.Locks = locks
		b.Commit(nil)
		expectVec(t, "the velocity once locked", b.Linear.Geom(), linear.Mul(freeLinear), 0)
		expectVec(t, "the spin once locked", b.Angular.Geom(), angular.Mul(freeAngular), 0)

		b.SetVelocity(angular, linear)
		expectVec(t, "the velocity set under a lock", b.Linear.Geom(), angular.Mul(freeLinear), 0)
		expectVec(t, "the spin set under a lock", b.Angular.Geom(), linear.Mul(freeAngular), 0)
	}
}

// A lock is a bearing: it takes whatever acts along its axis, and on the other axes I·ω still equals the angular impulse.
func TestALockedBodyAnswersAnImpulseAsIfOnBearings(t *testing.T) {
	r := rand.New(rand.NewPCG(10, 10))
	for locks := range body.Locks(everyLock + 1) {
		freeLinear, freeAngular := freeAxes(locks)
		b := assemble(randomSpecs(r, 3)...)
		b.Locks = locks
		b.Commit(nil)
		placeAtRandom(r, b)
		expectVec(t, "the inverse mass", b.InverseMass.Geom(), freeLinear.Scale(1/b.Mass), single)

		impulse := randomVec(r, 1)
		inverse := b.InverseInertia.Geom()
		spin := inverse.Apply(impulse)
		expectVec(t, "the spin", spin, spin.Mul(freeAngular), 0)
		inertia := b.Inertia()
		expectVec(t, "I·ω on the free axes", inertia.Apply(spin).Mul(freeAngular), impulse.Mul(freeAngular), 1e-3)
	}
}
