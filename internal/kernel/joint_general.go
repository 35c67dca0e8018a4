package kernel

// JointRows is the scratch space of a batch of joints of any kinds.
type JointRows struct {
	anchors                 anchorRows
	linearAxes, angularAxes matLanes
	angularMass             symLanes
	couple, misalignment    vecLanes
	freedoms                [3]freedomRows
	totalCouple             lanes
}

// measure finds the joint's axes, errors and masses where the bodies now are.
func (r *JointRows) measure(c *Joints, i lane) {
	k := &r.anchors
	j := c.Joint[i]
	a, b := c.StateA[i], c.StateB[i]
	k.follow(a, b, i)
	gap := k.gap.at(i)
	if j.LinearLocks.X < j.LinearLocks.Y { // It slides, so A is pushed where B's anchor is.
		k.a.arm.set(i, k.a.arm.at(i).add(gap))
	}
	frameA := a.Turn.mul(c.BodyA[i].Rotation.mul(j.FrameA))
	frameB := b.Turn.mul(c.BodyB[i].Rotation.mul(j.FrameB))
	axesA, axesB := frameA.inverse().mat(), frameB.inverse().mat() // The rows are the axes.
	rotation := frameA.inverse().mul(frameB)                       // of B's frame, seen from A's
	if rotation.W < 0 {                                            // Take the short way round.
		rotation = Quat{rotation.V.scale(-1), -rotation.W}
	}
	r.linearAxes.set(i, axesA)
	k.linearMass.set(i, k.a.response(axesA, i).add(k.b.response(axesA, i)).invert(j.LinearLocks))

	bend := axesA.x.cross(axesB.x)
	cos := axesA.x.dot(axesB.x)
	axes := axesA
	misalignment := rotation.V.add(rotation.V)
	if j.Hinge > 0 {
		misalignment = axesA.apply(bend)
	}
	if j.Wheel > 0 { // The axle only has to stay square to the steering axis.
		across := axesB.z.cross(axesA.x)
		sinTilt := axesA.x.dot(axesB.z)
		axes.x = across
		misalignment.X = sinTilt
	}
	r.angularAxes.set(i, axes)
	r.misalignment.set(i, misalignment)
	r.angularMass.set(i, k.a.inverseInertia.at(i).add(k.b.inverseInertia.at(i)).project(axes).invert(j.AngularLocks))

	const folded = 0.1 // Twist has no meaning where the axes are opposed.
	swingAxis, sin := bend.direction(axesA.y)
	slide := coordinate{linear: axesA.x, position: gap.dot(axesA.x)}
	twist := coordinate{angular: axesA.x.add(axesB.x).scale(1 / greater(1+cos, folded))}
	swing := coordinate{angular: swingAxis}
	twistSin, twistCos := rotation.V.X, rotation.W // of half the angle
	if j.Distance > 0 {
		slide.linear, slide.position = gap.direction(axesA.x)
	}
	if j.Ball > 0 {
		slide = coordinate{angular: axesB.x.cross(swingAxis)}
	}
	if j.Wheel > 0 {
		twist.angular, swing.angular = axesA.x, axesB.z
		twistSin, twistCos = -axesB.z.dot(axesA.y), axesB.z.dot(axesA.z) // of the whole angle
		sin, cos = -axesB.y.dot(axesA.x), axesB.x.dot(axesA.x)
	}
	twist.position = float32((2 - j.Wheel) * atan2(twistSin, twistCos))
	swing.position = atan2(sin, cos)
	r.freedoms[0].measure(k, slide, i)
	r.freedoms[1].measure(k, twist.around(j.Freedoms[1].Middle), i)
	r.freedoms[2].measure(k, swing.around(j.Freedoms[2].Middle), i)
}

// total returns the sum of the accumulated impulses, in world axes.
func (r *JointRows) total(i lane) (impulse, couple Vec) {
	impulse = r.linearAxes.at(i).unapply(r.anchors.impulse.at(i))
	couple = r.angularAxes.at(i).unapply(r.couple.at(i))
	for n := range 3 {
		f := &r.freedoms[n]
		sum := f.impulses(i).Sum()
		impulse = impulse.add(f.linear.at(i).scale(sum))
		couple = couple.add(f.angular.at(i).scale(sum))
	}
	return impulse, couple
}

func (r *JointRows) wrench(i lane) wrench {
	impulse, couple := r.total(i)
	return r.anchors.wrench(impulse, couple, i)
}

// solve takes the locks last, since they matter most.
func (r *JointRows) solve(c *Joints, soft Softness, step *Step, relaxing bool, i lane) {
	k := &r.anchors
	a, b := c.StateA[i], c.StateB[i]
	j := c.Joint[i]
	for n := range 3 {
		r.freedoms[n].solve(k, &j.Freedoms[n], a, b, soft, step, relaxing, i)
	}
	axes := r.linearAxes.at(i)
	var gap, misalignment Vec
	if !relaxing {
		gap = soft.mendable(k.linearMass.at(i), axes.apply(k.gap.at(i)).mul(j.LinearLocks), k.impulse.at(i), ClosingSpeed)
		misalignment = soft.mendable(r.angularMass.at(i), r.misalignment.at(i).mul(j.AngularLocks), r.couple.at(i), ClosingSpin)
	}

	_, spin := k.velocity(a, b, i)
	change := soft.correct(r.angularMass.at(i), r.angularAxes.at(i).apply(spin), misalignment, r.couple.at(i))
	r.couple.set(i, r.couple.at(i).add(change))
	applyImpulse(&k.a, &k.b, a, b, Vec{}, r.angularAxes.at(i).unapply(change), i)

	rate, _ := k.velocity(a, b, i)
	change = soft.correct(k.linearMass.at(i), axes.apply(rate), gap, k.impulse.at(i))
	k.impulse.set(i, k.impulse.at(i).add(change))
	applyImpulse(&k.a, &k.b, a, b, axes.unapply(change), Vec{}, i)
}

// prepareJoints also applies the warm start.
//
//kernel:export PrepareJoints
func prepareJoints(c *Joints, r *JointRows, _ *Step, i lane) {
	k := &r.anchors
	j := c.Joint[i]
	k.begin(c.BodyA[i], c.BodyB[i], j, i)
	r.measure(c, i)
	k.impulse.set(i, j.LockImpulse)
	r.couple.set(i, j.LockCouple)
	for n := range 3 {
		r.freedoms[n].setImpulses(j.FreedomImpulses[n], i)
	}
	r.totalCouple[i] = 0
	impulse, couple := r.total(i)
	applyImpulse(&k.a, &k.b, c.StateA[i], c.StateB[i], impulse, couple, i)
}

//kernel:export SolveJoints
func solveJoints(c *Joints, r *JointRows, step *Step, i lane) {
	r.anchors.applyWarmCorrection(c.StateA[i], c.StateB[i], i)
	r.solve(c, step.Joint, step, false, i)
}

//kernel:export RelaxJoints
func relaxJoints(c *Joints, r *JointRows, step *Step, i lane) {
	k := &r.anchors
	before := r.wrench(i)
	r.measure(c, i)
	k.setWarmCorrection(before, r.wrench(i), i)
	r.solve(c, Softness{Mass: 1}, step, true, i)
	impulse, couple := r.total(i)
	k.totalImpulse[i] += sqrt(impulse.dot(impulse))
	r.totalCouple[i] += sqrt(couple.dot(couple))
}

//kernel:export StoreJoints
func storeJoints(c *Joints, r *JointRows, _ *Step, i lane) {
	j := c.Joint[i]
	j.Impulse, j.Couple = r.total(i)
	j.TotalImpulse = r.anchors.totalImpulse[i]
	j.TotalCouple = r.totalCouple[i]
	j.LockImpulse = r.anchors.impulse.at(i)
	j.LockCouple = r.couple.at(i)
	j.Positions = Vec{r.freedoms[0].position[i], r.freedoms[1].position[i], r.freedoms[2].position[i]}
	for n := range 3 {
		j.FreedomImpulses[n] = r.freedoms[n].impulses(i)
	}
}
