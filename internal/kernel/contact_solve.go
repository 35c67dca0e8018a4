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
	r.applyLoad(a, b, r.accept(r.solveInTurn(r.pushing(a, b, step, i), i), i), i)
}

// relaxContacts runs after the bodies have moved. It solves the normal rows rigidly,
// which takes back the speed that pushing added, and then friction.
//
//kernel:export RelaxContacts
func relaxContacts(c *Contacts, r *ContactRows, step *Step, i lane) {
	a, b := c.StateA[i], c.StateB[i]
	terms := r.relaxing(a, b, step, i)
	r.resist(a, b, terms.velocity, r.accept(r.solveInTurn(terms, i), i), i)
}

// pointTerms is what a sweep asks of each point. It gives way as a [Softness] does.
type pointTerms struct {
	velocity       Vec // the field
	bias, softMass perPoint
	excess         perPoint // of its velocity over what would leave its impulse as it is
}

// solveInTurn returns the points' new impulses, which cannot pull.
func (r *ContactRows) solveInTurn(terms pointTerms, i lane) (impulses perPoint) {
	velocity := terms.velocity
	for j := range MaxPoints {
		p := &r.points[j]
		// The terms that do not wait for the point before are summed first.
		impulse := float32(p.impulse[i]*terms.softMass[j]) - float32(p.mass[i]*terms.bias[j])
		impulses[j] = greater(impulse-float32(p.mass[i]*terms.softMass[j]*p.sample(velocity, i)), 0)
		velocity = velocity.add(p.effect(r.response.at(i), i).scale(impulses[j] - p.impulse[i]))
	}
	return impulses
}

// accept stores new impulses, and returns the change in their load.
func (r *ContactRows) accept(impulses perPoint, i lane) (load Vec) {
	for j := range MaxPoints {
		p := &r.points[j]
		load = load.add(p.load(impulses[j]-p.impulse[i], i))
		p.impulse[i] = impulses[j]
	}
	return load
}

func (r *ContactRows) pushing(a, b *State, step *Step, i lane) pointTerms {
	velocity := r.plane(i).field(r.velocity(a, b, i))
	unsoften := 1 / r.softMass[i]
	var bias, softMass, excess perPoint
	for j := range MaxPoints {
		p := &r.points[j]
		separation := p.separation[i] + p.sample(r.opening.at(i), i)
		bias[j] = greater(separation*r.bias[i], r.pushOut[i])
		softMass[j] = r.softMass[i]
		// A spring is at rest when its velocity, its bias and what it gives under its impulse sum to nothing.
		give := (unsoften - 1) * p.impulse[i] / (p.mass[i] + tiny)
		wanted := float32(bias[j]*unsoften) + give
		if separation > 0 { // The gap may close, but no more.
			bias[j] = float32(separation * step.InverseSubstep)
			softMass[j] = 1
			wanted = bias[j]
		}
		excess[j] = p.sample(velocity, i) + wanted
	}
	return pointTerms{velocity, bias, softMass, excess}
}

func (r *ContactRows) relaxing(a, b *State, step *Step, i lane) pointTerms {
	// A small turn's rotation vector is twice its quaternion's vector part.
	opening := r.plane(i).field(relative(&r.a, &r.b, a.Shift, a.Turn.V.add(a.Turn.V), b.Shift, b.Turn.V.add(b.Turn.V), i))
	r.opening.set(i, opening)

	velocity := r.plane(i).field(r.velocity(a, b, i))
	var bias, excess perPoint
	for j := range MaxPoints {
		p := &r.points[j]
		bias[j] = float32(greater(p.separation[i]+p.sample(opening, i), 0) * step.InverseSubstep)
		excess[j] = p.sample(velocity, i) + bias[j]
	}
	return pointTerms{velocity, bias, perPoint{1, 1, 1, 1}, excess}
}

// resist applies a change in the normal load, given the velocity field before it, and then solves friction.
func (r *ContactRows) resist(a, b *State, velocity, load Vec, i lane) {
	velocity = velocity.add(r.response.at(i).apply(load))
	var normalImpulse float32
	var twistCapacity float32 // each point's impulse times its distance from the centre
	for j := range MaxPoints {
		p := &r.points[j]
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
	u, v = float32(u*k), float32(v*k)

	// Sliding friction also twists a lopsided body, and the twist must see that.
	spin := angular.dot(p.normal) + (float32(r.twistU[i]*(u-before.X)) + float32(r.twistV[i]*(v-before.Y)))
	limit := greater(r.friction[i]*twistCapacity, r.boring[i]*normalImpulse)
	tangent := Vec{u, v, clamp(before.Z-float32(r.twistMass[i]*spin), limit)}
	r.tangentImpulse.set(i, tangent)
	change := tangent.sub(before)
	applyImpulse(&r.a, &r.b, a, b, p.u.scale(change.X).add(p.v.scale(change.Y)), p.normal.scale(change.Z), i)
}
