package kernel_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/clinker-physics/clinker/internal/kernel"
)

// A mass m on a spring has stiffness k = m·ω² and damping d = 2·m·ζ·ω. From the error c and its rate u, one
// implicit Euler step of length h reaches the rate u′ for which m·(u′ − u) = −h·(k·(c + h·u′) + d·u′).
func TestASoftConstraintTakesTheImplicitEulerStepOfItsSpring(t *testing.T) {
	r := rand.New(rand.NewPCG(12, 12))
	for range 200 {
		omega := math.Pow(10, 4*r.Float64()-1)
		zeta := 10 * r.Float64()
		h := math.Pow(10, -1-2*r.Float64())
		m := 0.1 + 10*r.Float64()
		c := r.NormFloat64()
		u := r.NormFloat64()
		k := m * omega * omega
		d := 2 * m * zeta * omega
		want := (m*u - h*k*c) / (m + h*d + h*h*k)

		// Whatever impulse λ a warm start has applied, the next one must make up the rest.
		soft := kernel.Soften(omega, zeta, h)
		softMass := float64(soft.Mass)
		lambda := r.NormFloat64()
		warm := u + lambda/m
		impulse := -m*(softMass*warm+float64(soft.Bias)*c) - (1-softMass)*lambda
		expectNear(t, "the rate", warm+impulse/m, want, 1e-6*(1+math.Abs(want)))
	}
}
