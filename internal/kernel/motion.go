package kernel

// Bodies is a batch of bodies to integrate.
type Bodies struct {
	Body  [Width]*Body
	State [Width]*State
	Next  *Bodies
}

// BodyRows is a batch's scratch space for one tick.
type BodyRows struct {
	linearGain, angularGain vecLanes // the velocity that outside forces add in a substep
	linearKept, angularKept lanes    // the share that damping leaves in a substep
	freeLinear, freeAngular vecLanes // this substep's velocity before any constraint
}

// start begins the first substep.
//
//kernel:export Start
func start(c *Bodies, r *BodyRows, step *Step, i lane) {
	const maxGain = 1e6 // Keeps the squares of velocities finite under any force.
	b := c.Body[i]
	h := step.Substep
	gravity := step.Gravity.scale(b.GravityScale).mul(b.InverseMass.nonzero())
	r.linearGain.set(i, b.Force.mul(b.InverseMass).add(gravity).scale(h).clamp(maxGain))
	r.angularGain.set(i, b.InverseInertia.apply(b.Torque).scale(h).clamp(maxGain))
	r.linearKept[i], r.angularKept[i] = decay(b.LinearDamping*h), decay(b.AngularDamping*h)
	c.State[i].Start(r.integrateForces(b.Linear, b.Angular, i))
}

// decay approximates e⁻ˣ, and stays positive for any x.
func decay(x float32) float32 { return 1 / (1 + float32(x*(1+float32(x*0.5)))) }

func (r *BodyRows) integrateForces(linear, angular Vec, i lane) (Vec, Vec) {
	linear = linear.add(r.linearGain.at(i)).scale(r.linearKept[i])
	angular = angular.add(r.angularGain.at(i)).scale(r.angularKept[i])
	r.freeLinear.set(i, linear)
	r.freeAngular.set(i, angular)
	return linear, angular
}

// accelerate begins a later substep, warm start included. A warm start applies
// every constraint's accumulated impulse, and the sum of those is just what
// constraints did to the body in the substep before. Repeating that change here
// saves a sweep over the constraints.
//
//kernel:export Accelerate
func accelerate(c *Bodies, r *BodyRows, _ *Step, i lane) {
	s := c.State[i]
	warmLinear := s.Linear.sub(r.freeLinear.at(i))
	warmAngular := s.Angular.sub(r.freeAngular.at(i))
	linear, angular := r.integrateForces(s.Linear, s.Angular, i)
	s.Linear, s.Angular = linear.add(warmLinear), angular.add(warmAngular)
}

// move integrates positions over one substep.
//
//kernel:export Move
func move(c *Bodies, _ *BodyRows, step *Step, i lane) { c.State[i].Advance(step.Substep) }

// finish stores the tick's rotation and velocity in the body.
//
//kernel:export Finish
func finish(c *Bodies, _ *BodyRows, step *Step, i lane) {
	b, s := c.Body[i], c.State[i]
	angular := s.Angular.within(step.MaxSpin)
	b.Linear = s.Linear.within(step.MaxSpeed)
	rotation := s.Turn.mul(b.Rotation).unit()
	if b.Gyroscopic > s.Precessed && !tooFast(angular, step.Tick) {
		rotation, angular = b.precess(b.Rotation, rotation, angular, step.Tick)
	}
	b.Angular = angular
	b.Orient(rotation)
}

// longestTurn is the most, in radians, that one step of [Body.precess] may cover.
const longestTurn = 0.5

func tooFast(angular Vec, tick float32) bool {
	return float32(angular.dot(angular)*tick*tick) > longestTurn*longestTurn
}

// spinEnergy returns twice the energy of a spin at a rotation.
func (b *Body) spinEnergy(rotation Quat, angular Vec) float32 {
	local := rotation.inverse().rotate(angular)
	return abs(local.dot(b.LocalInertia.apply(local)))
}

// limitSpin slows a spin until it has no more than some energy. Constraints can leave a body turned otherwise
// than its spin would have, and at that rotation the same spin of a slender body holds far more.
func (b *Body) limitSpin(rotation Quat, angular Vec, energy float32) Vec {
	const kept = 1 - 3e-7 // of the energy at most, so that rounding cannot add any
	return angular.scale(shrink(b.spinEnergy(rotation, angular), sqrt(energy*kept)))
}

// precess advances Euler's equations, I·ω' = I·ω × ω, by the midpoint rule. It takes the rotations before and
// after a step that held ω fixed, and returns the true rotation and spin after it. In body space the
// equations are not stiff however thin the body.
func (b *Body) precess(from, to Quat, angular Vec, dt float32) (Quat, Vec) {
	r := from.mat()
	before := r.unapply(angular)
	middle := before
	for range 2 {
		middle = before.add(b.spinRate(middle).scale(dt * 0.5))
	}
	after := before.add(b.spinRate(middle).scale(dt))
	spin := turn(r.apply(middle).scale(dt)).unit().rotate(r.apply(after))
	rotation := turn(r.apply(middle.sub(before)).scale(dt)).mul(to).unit()
	return rotation, b.limitSpin(rotation, spin, abs(before.dot(b.LocalInertia.apply(before))))
}

func (b *Body) spinRate(angular Vec) Vec {
	return b.LocalInverseInertia.apply(b.LocalInertia.apply(angular).cross(angular))
}
