package kernel

// warmContacts applies the impulses of the tick before.
//
//kernel:export WarmContacts
func warmContacts(c *Contacts, r *ContactRows, _ *Step, i lane) {
	load := Vec{0, r.rollY[i], r.rollZ[i]}
	for j := range MaxPoints {
		load = load.add(r.points[j].load(r.points[j].impulse[i], i))
	}
	p := r.plane(i)
	tangent := r.tangentImpulse.at(i)
	impulse := p.normal.scale(load.X).add(p.u.scale(tangent.X)).add(p.v.scale(tangent.Y))
	applyImpulse(&r.a, &r.b, c.StateA[i], c.StateB[i], impulse, p.couple(load).add(p.normal.scale(tangent.Z)), i)
}

// solveContacts solves the normal rows as stiff springs, which removes overlap.
//
//kernel:export SolveContacts
func solveContacts(c *Contacts, r *ContactRows, step *Step, i lane) {
	a, b := c.StateA[i], c.StateB[i]
	velocity := r.plane(i).field(r.velocity(a, b, i))
	var load Vec
	for j := range MaxPoints {
		p := &r.points[j]
		separation := p.separation[i] + p.sample(r.opening.at(i), i)
		bias := greater(separation*r.bias[i], -step.PushOut*r.softMass[i])
		softMass := r.softMass[i]
		if separation > 0 { // The gap may close, but no more.
			bias = float32(separation * step.InverseSubstep)
			softMass = 1
		}
		// See Softness. The terms that do not wait for the point before are summed first.
		impulse := float32(p.impulse[i]*softMass) - float32(p.mass[i]*bias)
		impulse -= float32(p.mass[i] * softMass * p.sample(velocity, i))
		change := p.accumulate(impulse, i)
		velocity = velocity.add(p.effect(r.response.at(i), i).scale(change))
		load = load.add(p.load(change, i))
	}
	r.applyLoad(a, b, load, i)
}

// accumulate stores a point's new impulse, which cannot pull, and returns the change.
func (p *pointRows) accumulate(impulse float32, i lane) float32 {
	impulse = greater(impulse, 0)
	change := impulse - p.impulse[i]
	p.impulse[i] = impulse
	return change
}

// relaxContacts runs after the bodies have moved. It solves the normal rows rigidly,
// which takes back the speed that pushing added, and then friction.
//
//kernel:export RelaxContacts
func relaxContacts(c *Contacts, r *ContactRows, step *Step, i lane) {
	a, b := c.StateA[i], c.StateB[i]
	// A small turn's rotation vector is twice its quaternion's vector part.
	opening := r.plane(i).field(relative(&r.a, &r.b, a.Shift, a.Turn.V.add(a.Turn.V), b.Shift, b.Turn.V.add(b.Turn.V), i))
	r.opening.set(i, opening)

	velocity := r.plane(i).field(r.velocity(a, b, i))
	var load Vec
	var normalImpulse float32
	var twistCapacity float32 // each point's impulse times its distance from the centre
	for j := range MaxPoints {
		p := &r.points[j]
		bias := greater(p.separation[i]+p.sample(opening, i), 0) * step.InverseSubstep
		impulse := p.impulse[i] - float32(p.mass[i]*bias)
		impulse -= float32(p.mass[i] * p.sample(velocity, i))
		change := p.accumulate(impulse, i)
		velocity = velocity.add(p.effect(r.response.at(i), i).scale(change))
		load = load.add(p.load(change, i))
		normalImpulse += p.impulse[i]
		twistCapacity += float32(p.impulse[i] * sqrt(float32(p.x[i]*p.x[i])+float32(p.y[i]*p.y[i])))
	}
	r.total[i] += normalImpulse
	r.applyLoad(a, b, load.add(r.resistRolling(velocity, normalImpulse, i)), i)
	r.resistSliding(a, b, normalImpulse, twistCapacity, i)
}

// resistRolling returns the load that opposes the tilting part of a velocity field.
func (r *ContactRows) resistRolling(velocity Vec, normalImpulse float32, i lane) Vec {
	y := r.rollY[i] - float32(r.rollMass[i]*velocity.Y)
	z := r.rollZ[i] - float32(r.rollMass[i]*velocity.Z)
	k := shrink(float32(y*y)+float32(z*z), r.rolling[i]*normalImpulse)
	y, z = float32(y*k), float32(z*k)
	change := Vec{0, y - r.rollY[i], z - r.rollZ[i]}
	r.rollY[i], r.rollZ[i] = y, z
	return change
}

// resistSliding solves friction for the manifold as a whole: two tangents and a twist.
func (r *ContactRows) resistSliding(a, b *State, normalImpulse, twistCapacity float32, i lane) {
	p := r.plane(i)
	before := r.tangentImpulse.at(i)
	mass := r.slideMass.at(i)
	linear, angular := r.velocity(a, b, i)
	slipU := linear.dot(p.u) - r.surfaceU[i]
	slipV := linear.dot(p.v) - r.surfaceV[i]
	u := before.X - (float32(mass.X*slipU) + float32(mass.Z*slipV))
	v := before.Y - (float32(mass.Z*slipU) + float32(mass.Y*slipV))
	k := shrink(float32(u*u)+float32(v*v), r.friction[i]*normalImpulse)
	twist := clamp(before.Z-float32(r.twistMass[i]*angular.dot(p.normal)), r.friction[i]*twistCapacity)

	tangent := Vec{float32(u * k), float32(v * k), twist}
	r.tangentImpulse.set(i, tangent)
	change := tangent.sub(before)
	applyImpulse(&r.a, &r.b, a, b, p.u.scale(change.X).add(p.v.scale(change.Y)), p.normal.scale(change.Z), i)
}

// bounceContacts runs once, after the substeps. Each point that arrived fast and
// was stopped leaves at its share of that speed. These impulses are kept out of
// the warm start, since they will not recur.
//
//kernel:export BounceContacts
func bounceContacts(c *Contacts, r *ContactRows, step *Step, i lane) {
	const rounds = 4 // Enough for a box that lands flat to leave flat.
	a, b := c.StateA[i], c.StateB[i]
	velocity := r.plane(i).field(r.velocity(a, b, i))
	var load Vec
	var impulse [MaxPoints]float32
	for range rounds {
		for j := range MaxPoints {
			p := &r.points[j]
			approach := -p.sample(r.approach.at(i), i)
			near := p.separation[i]+p.sample(r.opening.at(i), i) < step.Reach
			var change float32
			if near && approach > step.BounceSpeed && r.total[i] > 0 && r.restitution[i] > 0 {
				change = greater(p.mass[i]*(float32(r.restitution[i]*approach)-p.sample(velocity, i)), -impulse[j])
			}
			impulse[j] += change
			velocity = velocity.add(p.effect(r.response.at(i), i).scale(change))
			load = load.add(p.load(change, i))
		}
	}
	r.total[i] += load.X
	r.applyLoad(a, b, load, i)
}
