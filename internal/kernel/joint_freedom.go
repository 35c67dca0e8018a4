package kernel

import "math"

// coordinate is where a freedom stands, and the motion of B against A that changes it.
type coordinate struct {
	linear, angular Vec
	position        float32
}

// around brings an angle within half a turn of middle.
func (c coordinate) around(middle float32) coordinate {
	if c.position-middle > math.Pi {
		c.position -= 2 * math.Pi
	}
	if c.position-middle < -math.Pi {
		c.position += 2 * math.Pi
	}
	return c
}

type freedomRows struct {
	linear, angular          vecLanes
	position, response       lanes
	low, high, spring, motor lanes
}

func (f *freedomRows) impulses(i lane) FreedomImpulses {
	return FreedomImpulses{Low: f.low[i], High: f.high[i], Spring: f.spring[i], Motor: f.motor[i]}
}

func (f *freedomRows) setImpulses(e FreedomImpulses, i lane) {
	f.low[i] = e.Low
	f.high[i] = e.High
	f.spring[i] = e.Spring
	f.motor[i] = e.Motor
}

func (f *freedomRows) measure(k *anchorRows, c coordinate, i lane) {
	f.linear.set(i, c.linear)
	f.angular.set(i, c.angular)
	leverA := k.a.arm.at(i).cross(c.linear).add(c.angular)
	leverB := k.b.arm.at(i).cross(c.linear).add(c.angular)
	// The response is J·M⁻¹·Jᵀ, the rate that a unit impulse gives.
	response := k.a.inverseMass.at(i).add(k.b.inverseMass.at(i)).dot(c.linear.mul(c.linear))
	response += leverA.dot(k.a.inverseInertia.at(i).apply(leverA))
	response += leverB.dot(k.b.inverseInertia.at(i).apply(leverB))
	f.position[i] = c.position
	f.response[i] = response
}

// solve takes the spring, the motor and the limits in turn. They share one row, so the bodies are
// touched once.
func (f *freedomRows) solve(k *anchorRows, spec *Freedom, a, b *State, soft Softness, step *Step, relaxing bool, i lane) {
	linear, angular := k.velocity(a, b, i)
	h := step.Substep
	position := f.position[i]
	response := f.response[i]
	was := f.impulses(i)
	now := was
	rate := linear.dot(f.linear.at(i)) + angular.dot(f.angular.at(i))
	mass := reciprocal(response)

	// The spring is taken half a substep ahead, which is stable at any stiffness and
	// loses little energy. It has acted by the time that the bodies have moved.
	if !relaxing {
		drag := h * (spec.Damping + float32(h*spec.Stiffness*0.5))
		elastic := float32(h * spec.Stiffness * (spec.Rest - position))
		freeRate := rate - float32(response*was.Spring) // without the spring's own warm start
		now.Spring = (elastic - float32(drag*freeRate)) / (1 + float32(drag*response))
		rate += float32(response * (now.Spring - was.Spring))
	}

	wanted := spec.Speed + clamp(spec.Gain*(spec.Target-position), spec.MaxSpeed)
	now.Motor = clamp(was.Motor+float32(mass*(wanted-rate)), h*spec.MaxForce)
	rate += float32(response * (now.Motor - was.Motor))

	now.Low = soft.limit(position-spec.Low, rate, mass, was.Low, step)
	rate += float32(response * (now.Low - was.Low))
	now.High = soft.limit(spec.High-position, -rate, mass, was.High, step)

	f.setImpulses(now, i)
	change := now.Sum() - was.Sum()
	applyImpulse(&k.a, &k.b, a, b, f.linear.at(i).scale(change), f.angular.at(i).scale(change), i)
}

// limit returns the new impulse of a stop that is room away.
func (soft Softness) limit(room, rate, mass, impulse float32, step *Step) float32 {
	if room > 0 { // The gap may close, but no more.
		soft = Softness{Bias: step.InverseSubstep, Mass: 1}
	}
	mending := float32(impulse*soft.Mass) - float32(mass*float32(soft.Bias*room))
	mending = lesser(mending, impulse+float32(mass*soft.Mass*ClosingSpeed))
	return greater(mending-float32(mass*soft.Mass*rate), 0)
}
