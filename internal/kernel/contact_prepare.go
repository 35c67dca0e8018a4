package kernel

// prepareContacts turns manifolds, which are in body space, into rows in world axes.
//
//kernel:export PrepareContacts
func prepareContacts(c *Contacts, r *ContactRows, step *Step, i lane) {
	a, b := c.BodyA[i], c.BodyB[i]
	m := c.Manifold[i]
	normal := a.Rotation.rotate(m.Normal)
	r.normal.set(i, normal)
	r.u.set(i, normal.tangent())
	p := r.plane(i)

	offset := a.offsetTo(b)
	height := normal.dot(offset)
	if abs(m.Base.X)+abs(m.Base.Y)+abs(m.Base.Z) > 0 {
		height = normal.dot(b.High.sub(m.Base).add(b.Low))
	}
	center := r.placePoints(m, b.Rotation.mat(), height, i).sub(normal.scale(m.Radius))
	lead := b.Linear.sub(a.Linear).scale(m.Delay) // A is struck where B will be.
	r.a.set(i, a, center.add(offset).sub(a.Arm).add(lead))
	r.b.set(i, b, center.sub(b.Arm))
	r.prepareMasses(i)

	soft := step.Contact
	r.grounded[i] = 0
	if r.unyielding(i) {
		r.grounded[i] = 1
		soft = step.StaticContact
	}
	r.bias[i] = soft.Bias
	r.softMass[i] = soft.Mass
	r.pushOut[i] = -step.PushOut * m.Slop * soft.Mass

	surface := a.Rotation.rotate(m.Surface)
	r.surfaceU[i], r.surfaceV[i] = surface.dot(p.u), surface.dot(p.v)
	r.friction[i] = m.Friction
	r.rolling[i] = m.Rolling
	patch := float32(0.01*m.Radius) + float32(0.5*m.Slop) // No real contact is a point.
	r.boring[i] = m.Rolling + float32(patch*m.Friction)

	approach := p.field(relative(&r.a, &r.b, a.Linear, a.Angular, b.Linear, b.Angular, i))
	r.approach.set(i, approach)
	var fastest, restless float32
	for j := range MaxPoints {
		speed := -r.points[j].sample(approach, i)
		fastest = greater(fastest, speed)
		restless = greater(restless, abs(speed))
		r.points[j].impulse[i] = m.Impulses.Normal[j]
	}
	r.fastest[i] = fastest
	r.warmLoad[i] = (m.Impulses.Normal[0] + m.Impulses.Normal[1]) + (m.Impulses.Normal[2] + m.Impulses.Normal[3])
	r.unsettled[i] = 0
	// Whatever strikes a pile ends on the ground, where few of its manifolds are.
	if r.unyielding(i) {
		restless = unused
	}
	if restless > step.Unsettled && r.points[1].separation[i] < unused {
		r.unsettled[i] = 1
	}
	r.total[i] = 0
	r.opening.set(i, Vec{})
	r.tangentImpulse.set(i, Vec{m.Impulses.Friction.dot(p.u), m.Impulses.Friction.dot(p.v), m.Impulses.Twist})
	r.rollY[i], r.rollZ[i] = -m.Impulses.Roll.dot(p.v), m.Impulses.Roll.dot(p.u)
}

// unyielding reports whether one of the bodies cannot be moved.
func (r *ContactRows) unyielding(i lane) bool {
	all := Vec{1, 1, 1}
	return lesser(r.a.inverseMass.at(i).dot(all), r.b.inverseMass.at(i).dot(all)) <= 0
}

// unused is a separation, in metres, that only a [NoPoint] has.
const unused = 1e9

// placePoints finds each point's separation and its place in the plane. It returns
// the plane's centre, measured from B's origin. Friction acts there, so points
// count for less the farther they are from touching.
func (r *ContactRows) placePoints(m *Manifold, rotation mat, height float32, i lane) Vec {
	const leastWeight = 1e-3
	p := r.plane(i)
	var at [MaxPoints]Vec
	var least float32 = unused
	for j := range MaxPoints {
		at[j] = rotation.apply(m.Points[j].Local)
		r.points[j].separation[i] = at[j].dot(p.normal) + (height - m.Points[j].Offset)
		least = lesser(least, r.points[j].separation[i])
	}
	var sum Vec
	var weights float32
	fade := 1 / m.Slop
	for j := range MaxPoints {
		separation := r.points[j].separation[i]
		weight := greater(lesser(2-float32((separation-greater(least, 0))*fade), 1), leastWeight)
		if separation > unused {
			at[j] = at[0]
			weight = 0
		}
		sum = sum.add(at[j].scale(weight))
		weights += weight
	}
	center := sum.scale(1 / weights)
	for j := range MaxPoints {
		offset := at[j].sub(center)
		r.points[j].x[i], r.points[j].y[i] = offset.dot(p.u), offset.dot(p.v)
	}
	return center
}

func (r *ContactRows) prepareMasses(i lane) {
	p := r.plane(i)
	axes := mat{p.normal, p.u, p.v}
	linear := r.a.response(axes, i).add(r.b.response(axes, i))
	inertiaA, inertiaB := r.a.inverseInertia.at(i), r.b.inverseInertia.at(i)
	angular := inertiaA.add(inertiaB).project(axes)
	lever := inertiaA.apply(r.a.arm.at(i).cross(p.normal)).add(inertiaB.apply(r.b.arm.at(i).cross(p.normal)))

	response := Sym{
		Diagonal: Vec{linear.Diagonal.X, angular.Diagonal.Z, angular.Diagonal.Y},
		Off:      Vec{-angular.Off.X, lever.dot(p.u), -lever.dot(p.v)},
	}
	r.response.set(i, response)
	for j := range MaxPoints {
		point := &r.points[j]
		point.mass[i] = reciprocal(point.sample(point.effect(response, i), i))
	}

	// A locked axis makes the sliding response singular; the margin keeps it invertible.
	const margin = 1e-5
	scale := reciprocal(linear.Diagonal.Y + linear.Diagonal.Z)
	uu := float32(linear.Diagonal.Y*scale) + margin
	vv := float32(linear.Diagonal.Z*scale) + margin
	uv := linear.Off.X * scale
	r.slideMass.set(i, Vec{vv, uu, -uv}.scale(scale/(float32(uu*vv)-float32(uv*uv))))
	r.twistMass[i] = reciprocal(angular.Diagonal.X)
	twist := inertiaA.apply(p.normal).cross(r.a.arm.at(i)).add(inertiaB.apply(p.normal).cross(r.b.arm.at(i)))
	r.twistU[i], r.twistV[i] = twist.dot(p.u), twist.dot(p.v)
	r.rollMass[i] = reciprocal(angular.Diagonal.Y + angular.Diagonal.Z)
}

// storeContacts keeps the impulses for the next tick, and notes the strain on the bodies.
//
//kernel:export StoreContacts
func storeContacts(c *Contacts, r *ContactRows, _ *Step, i lane) {
	kept := &c.Manifold[i].Impulses
	p := r.plane(i)
	tangent := r.tangentImpulse.at(i)
	var now, mass, depth float32
	for j := range MaxPoints {
		point := &r.points[j]
		now += point.impulse[i]
		mass += float32(point.mass[i] * step(point.impulse[i]))
		depth = greater(depth, -(point.separation[i] + point.sample(r.opening.at(i), i)))
		kept.Normal[j] = point.impulse[i]
	}
	sag := lesser(r.warmLoad[i], now) * (1 - r.softMass[i]) * reciprocal(mass*r.bias[i])
	c.StateA[i].bear(sag, depth*r.grounded[i])
	c.StateB[i].bear(sag, depth*r.grounded[i])
	kept.Friction = p.u.scale(tangent.X).add(p.v.scale(tangent.Y))
	kept.Twist = tangent.Z
	kept.Roll = p.couple(Vec{0, r.rollY[i], r.rollZ[i]})
	kept.Total = r.total[i]
}
