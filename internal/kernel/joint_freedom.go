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
	return FreedomImpulses{f.low[i], f.high[i], f.spring[i], f.motor[i]}
}

func (f *freedomRows) setImpulses(e FreedomImpulses, i lane) {
	f.low[i], f.high[i], f.spring[i], f.motor[i] = e.Low, e.High, e.Spring, e.Motor
}

func (e FreedomImpulses) sum() float32 { return e.Low - e.High + e.Spring + e.Motor }

func (f *freedomRows) measure(k *anchorRows, c coordinate, i lane) {
	f.linear.set(i, c.linear)
	f.angular.set(i, c.angular)
	leverA, leverB := k.a.arm.at(i).cross(c.linear).add(c.angular), k.b.arm.at(i).cross(c.linear).add(c.angular)
	f.position[i], f.response[i] = c.position, k.a.inverseMass.at(i).add(k.b.inverseMass.at(i)).dot(c.linear.mul(c.linear))+
		leverA.dot(k.a.inverseInertia.at(i).apply(leverA))+leverB.dot(k.b.inverseInertia.at(i).apply(leverB))
}

// solve takes the spring, the motor and the limits in turn. They share one row, so the bodies are
// touched once.
func (f *freedomRows) solve(k *anchorRows, spec *Freedom, a, b *State, soft Softness, step *Step, relaxing bool, i lane) {
	linear, angular := k.velocity(a, b, i)
	h, position, response, was := step.Substep, f.position[i], f.response[i], f.impulses(i)
	rate, mass, now := linear.dot(f.linear.at(i))+angular.dot(f.angular.at(i)), reciprocal(response), was

	// The spring is taken half a substep ahead, which is stable at any stiffness and
	// loses little energy. It has acted by the time that the bodies have moved.
	if !relaxing {
		drag := h * (spec.Damping + float32(h*spec.Stiffness*0.5))
		now.Spring = (float32(h*spec.Stiffness*(spec.Rest-position)) - float32(drag*(rate-float32(response*was.Spring)))) / (1 + float32(drag*response))
		rate += float32(response * (now.Spring - was.Spring))
	}

	wanted := spec.Speed + clamp(spec.Gain*(spec.Target-position), spec.MaxSpeed)
	now.Motor = clamp(was.Motor+float32(mass*(wanted-rate)), h*spec.MaxForce)
	rate += float32(response * (now.Motor - was.Motor))

	now.Low = soft.limit(position-spec.Low, rate, mass, was.Low, step)
	rate += float32(response * (now.Low - was.Low))
	now.High = soft.limit(spec.High-position, -rate, mass, was.High, step)

	f.setImpulses(now, i)
	change := now.sum() - was.sum()
	applyImpulse(&k.a, &k.b, a, b, f.linear.at(i).scale(change), f.angular.at(i).scale(change), i)
}

// limit returns the new impulse of a stop that is room away.
func (soft Softness) limit(room, rate, mass, impulse float32, step *Step) float32 {
	if room > 0 {
		soft = Softness{step.InverseSubstep, 1}
	}
	return greater(float32(impulse*soft.Mass)-float32(mass*(float32(soft.Mass*rate)+float32(soft.Bias*room))), 0)
}
