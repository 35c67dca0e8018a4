package kernel

import "github.com/clinker-physics/clinker/internal/geom"

// Few bodies spin too fast for [Finish] to precess them, so they are followed one at a time.

// Tumbling reports whether a state spins so fast that its body needs [Body.Tumble].
func (b *Body) Tumbling(s *State, tick float32) bool {
	return b.Gyroscopic > s.Precessed && tooFast(s.Angular, tick)
}

// Tumble precesses, for some substeps of length h, a body that a tick has turned from a rotation as if its spin were fixed.
func (b *Body) Tumble(from Quat, h float32, substeps int) {
	free, spin := b.Coast(from, b.Angular, h*float32(substeps))
	steady := State{Angular: b.Angular, Turn: from}
	for range substeps {
		steady.Advance(h)
	}
	rotation := free.mul(steady.Turn.inverse()).mul(b.Rotation).unit()
	b.Angular = b.limitSpin(rotation, spin, b.spinEnergy(from, b.Angular))
	b.Orient(rotation)
}

// Coast returns the rotation and spin of the body after some time with no torque.
//
// Each step solves Euler's equations by the implicit midpoint rule, and turns the body by the Cayley transform of the
// middle spin. Together those keep both energy and momentum (Simo and Wong, 1991).
func (b *Body) Coast(from Quat, angular Vec, time float32) (Quat, Vec) {
	rotation, spin := from.Geom().Unit(), angular.Geom()
	if b.Gyroscopic == 0 {
		return ToQuat(geom.Turn(spin.Scale(float64(time))).Mul(rotation)), angular
	}
	angle := float64(spin.Len() * float64(time))
	steps := 1 + int(angle/longestTurn)
	half := angle / float64(2*steps)
	// The transform turns by the arc tangent, so the step is stretched to make up for that.
	h := float64(time) / float64(steps) * (1 + float64(half*half)/3)

	inertia, inverse := b.LocalInertia.Geom(), b.LocalInverseInertia.Geom()
	spin = rotation.Unrotate(spin)
	for range steps {
		middle := spin
		for range 12 {
			last := middle
			middle = spin.AddScaled(inverse.Apply(inertia.Apply(middle).Cross(middle)), float64(h*0.5))
			if middle.Sub(last).LenSq() < 1e-12*spin.LenSq() {
				break
			}
		}
		v := middle.Scale(float64(h * 0.5))
		rotation = rotation.Mul(geom.Quat{X: v.X, Y: v.Y, Z: v.Z, W: 1}).Unit()
		spin = middle.Scale(2).Sub(spin)
	}
	to := ToQuat(rotation)
	return to, b.limitSpin(to, ToVec(rotation.Rotate(spin)), b.spinEnergy(from, angular))
}
