package kernel

// Step holds the numbers that are the same for every body and constraint in a tick.
type Step struct {
	Tick           float32 // s
	Substep        float32 // s
	InverseSubstep float32 // 1/s
	Gravity        Vec     // m/s²

	Contact       Softness // between two dynamic bodies
	StaticContact Softness // against a body that cannot yield
	Joint         Softness

	PushOut   float32 // 1/s: overlap is removed at no more than this times a manifold's slop
	Recovery  float32 // 1/s: if not 0, the kernels for blocks remove no more than this times the overlap itself
	Unsettled float32 // m/s: a manifold whose points open or close faster has them solved as a block
	MaxSpeed  float32 // m/s
	MaxSpin   float32 // rad/s
}

// Softness turns a rigid constraint into a damped spring of a chosen frequency,
// whatever the masses. With effective mass m, error c, its rate u and accumulated
// impulse λ, the next impulse is −m·(Mass·u + Bias·c) − (1 − Mass)·λ.
type Softness struct {
	Bias float32 // 1/s
	Mass float32
}

// Soften returns the softness of a spring with angular frequency ω and damping
// ratio ζ under implicit Euler steps of length h, as derived by Erin Catto.
func Soften(omega, zeta, h float64) Softness {
	a := float64(h * omega * (float64(2*zeta) + float64(h*omega)))
	return Softness{Bias: float32(h * omega * omega / (1 + a)), Mass: float32(a / (1 + a))}
}
