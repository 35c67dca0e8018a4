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
	center := r.placePoints(m, b.Rotation.mat(), normal.dot(offset), step, i).sub(normal.scale(m.Radius))
	r.a.set(i, a, center.add(offset).sub(a.Arm))
	r.b.set(i, b, center.sub(b.Arm))
	r.prepareMasses(i)

	soft := step.Contact
	if lesser(a.InverseMass.dot(Vec{1, 1, 1}), b.InverseMass.dot(Vec{1, 1, 1})) <= 0 { // One of them cannot yield.
		soft = step.StaticContact
	}
	r.bias[i] = soft.Bias
	r.softMass[i] = soft.Mass

	surface := a.Rotation.rotate(m.Surface)
	r.surfaceU[i], r.surfaceV[i] = surface.dot(p.u), surface.dot(p.v)
	r.friction[i] = m.Friction
	r.rolling[i] = m.Rolling
	r.restitution[i] = m.Restitution

	approach := p.field(relative(&r.a, &r.b, a.Linear, a.Angular, b.Linear, b.Angular, i))
	r.approach.set(i, approach)
	var fastest float32
	for j := range MaxPoints {
		fastest = greater(fastest, -r.points[j].sample(approach, i))
		r.points[j].impulse[i] = m.Impulses.Normal[j]
	}
	r.fastest[i] = fastest
	r.total[i] = 0
	r.opening.set(i, Vec{})
	r.tangentImpulse.set(i, Vec{m.Impulses.Friction.dot(p.u), m.Impulses.Friction.dot(p.v), m.Impulses.Twist})
	r.rollY[i], r.rollZ[i] = -m.Impulses.Roll.dot(p.v), m.Impulses.Roll.dot(p.u)
}

// placePoints finds each point's separation and its place in the plane. It returns
// the plane's centre, measured from B's origin. Friction acts there, so points
// count for less the farther they are from touching.
func (r *ContactRows) placePoints(m *Manifold, rotation mat, height float32, step *Step, i lane) Vec {
	const (
		leastWeight = 1e-3 // of the reach, so that the weights never sum to zero
		unused      = 1e9  // m; only a NoPoint is this far off
	)
	p := r.plane(i)
	var at [MaxPoints]Vec
	var sum Vec
	var weights float32
	for j := range MaxPoints {
		at[j] = rotation.apply(m.Points[j].Local)
		separation := at[j].dot(p.normal) + (height - m.Points[j].Offset)
		r.points[j].separation[i] = separation
		weight := greater(step.Reach-greater(separation, step.Reach*0.25), step.Reach*leastWeight)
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
	r.rollMass[i] = reciprocal(angular.Diagonal.Y + angular.Diagonal.Z)
}

// storeContacts keeps the impulses for the next tick.
//
//kernel:export StoreContacts
func storeContacts(c *Contacts, r *ContactRows, _ *Step, i lane) {
	kept := &c.Manifold[i].Impulses
	p := r.plane(i)
	tangent := r.tangentImpulse.at(i)
	for j := range MaxPoints {
		kept.Normal[j] = r.points[j].impulse[i]
	}
	kept.Friction = p.u.scale(tangent.X).add(p.v.scale(tangent.Y))
	kept.Twist = tangent.Z
	kept.Roll = p.couple(Vec{0, r.rollY[i], r.rollZ[i]})
	kept.Total = r.total[i]
}
