package kernel

import "slices"

// Contacts is a batch of manifolds, no two of which share a dynamic body.
type Contacts struct {
	Ends
	Manifold [Width]*Manifold
	Next     *Contacts
}

// Ends is the bodies of a batch of constraints.
type Ends struct {
	StateA, StateB [Width]*State
	BodyA, BodyB   [Width]*Body
}

// ContactRows is a batch's scratch space for one tick.
//
// A manifold's points lie in a plane with axes u and v. Whatever varies linearly
// over that plane, such as normal velocity, is a Vec f whose value at (x, y) is
// f.X + x·f.Y + y·f.Z; and any set of normal impulses λ sums to the load
// Σ λ·(1, x, y). So the points are solved against one 3 × 3 response, and the
// bodies are touched once a manifold, where a row a point would touch them four times.
type ContactRows struct {
	normal, u vecLanes
	a, b      sideRows
	response  symLanes // normal velocity per unit of load
	points    [MaxPoints]pointRows
	opening   vecLanes // the separation gained since the tick began
	bias      lanes
	softMass  lanes
	pushOut   lanes // the least bias

	// The rest is not read by the pushing sweep.
	friction           lanes
	surfaceU, surfaceV lanes
	slideMass          vecLanes // uu, vv, uv
	twistMass          lanes
	twistU, twistV     lanes    // the spin about the normal per unit of impulse along each tangent
	boring             lanes    // m: the torque against that spin per unit of normal force, at a single point
	tangentImpulse     vecLanes // accumulated impulse: along u, along v, and twist
	rolling, rollMass  lanes
	rollY, rollZ       lanes    // accumulated load against rolling
	approach           vecLanes // normal velocity when the tick began
	fastest            lanes    // the greatest speed of approach among the points
	total              lanes
	warmLoad           lanes // the sum of the warm start's normal impulses
	grounded           lanes // 1 if a body cannot yield, else 0
	unsettled          lanes // 1 if its points are to be solved as a block, else 0
	block              blockRows
}

type pointRows struct{ x, y, separation, mass, impulse lanes }

// sideRows is one of a constraint's two bodies.
type sideRows struct {
	arm            vecLanes // from its centre of mass to the constraint
	inverseMass    vecLanes
	inverseInertia symLanes
}

func (s *sideRows) set(i lane, b *Body, arm Vec) {
	s.arm.set(i, arm)
	s.inverseMass.set(i, b.InverseMass)
	s.inverseInertia.set(i, b.InverseInertia)
}

// response returns the velocity of the point at the end of the arm, along each of
// three axes, per unit of impulse along each.
func (s *sideRows) response(axes mat, i lane) Sym {
	arm := s.arm.at(i)
	return s.inverseInertia.at(i).project(mat{arm.cross(axes.x), arm.cross(axes.y), arm.cross(axes.z)}).
		add(Sym{Diagonal: s.inverseMass.at(i)}.project(axes))
}

// applyImpulse applies an impulse at the end of each arm, and a couple: to B, and their opposites to A.
func applyImpulse(a, b *sideRows, stateA, stateB *State, impulse, couple Vec, i lane) {
	stateA.Linear = stateA.Linear.sub(impulse.mul(a.inverseMass.at(i)))
	stateA.Angular = stateA.Angular.sub(a.inverseInertia.at(i).apply(a.arm.at(i).cross(impulse).add(couple)))
	stateB.Linear = stateB.Linear.add(impulse.mul(b.inverseMass.at(i)))
	stateB.Angular = stateB.Angular.add(b.inverseInertia.at(i).apply(b.arm.at(i).cross(impulse).add(couple)))
}

// relative returns B's motion as seen from A, at the ends of the arms.
func relative(a, b *sideRows, linearA, angularA, linearB, angularB Vec, i lane) (linear, angular Vec) {
	linear = linearB.sub(linearA).add(angularB.cross(b.arm.at(i)).sub(angularA.cross(a.arm.at(i))))
	return linear, angularB.sub(angularA)
}

// plane is a manifold's basis; u × v = normal.
type plane struct{ normal, u, v Vec }

func (r *ContactRows) plane(i lane) plane {
	normal, u := r.normal.at(i), r.u.at(i)
	return plane{normal, u, normal.cross(u)}
}

// field returns the normal part of a relative motion, over the plane.
func (p plane) field(linear, angular Vec) Vec {
	return Vec{linear.dot(p.normal), -angular.dot(p.v), angular.dot(p.u)}
}

// couple returns the moment of a load.
func (p plane) couple(load Vec) Vec { return p.u.scale(load.Z).sub(p.v.scale(load.Y)) }

func (r *ContactRows) velocity(a, b *State, i lane) (linear, angular Vec) {
	return relative(&r.a, &r.b, a.Linear, a.Angular, b.Linear, b.Angular, i)
}

// applyLoad applies a sum of normal impulses to the bodies.
func (r *ContactRows) applyLoad(a, b *State, load Vec, i lane) {
	p := r.plane(i)
	applyImpulse(&r.a, &r.b, a, b, p.normal.scale(load.X), p.couple(load), i)
}

// sample returns the value of a field at the point.
func (p *pointRows) sample(f Vec, i lane) float32 {
	return f.X + (float32(p.x[i]*f.Y) + float32(p.y[i]*f.Z))
}

// load returns the load of an impulse at the point.
func (p *pointRows) load(impulse float32, i lane) Vec {
	return Vec{impulse, float32(impulse * p.x[i]), float32(impulse * p.y[i])}
}

// effect returns the change in the velocity field under a unit impulse at the point.
func (p *pointRows) effect(response Sym, i lane) Vec {
	m := response.mat()
	return Vec{p.sample(m.x, i), p.sample(m.y, i), p.sample(m.z, i)}
}

// Unsettled reports whether any of the first count lanes needs the kernels that solve blocks. For the
// other lanes, those give the same bits as the plain ones.
func (r *ContactRows) Unsettled(count int) bool { return slices.Contains(r.unsettled[:count], 1) }

// Approach is how fast B was closing on A, over the plane of a manifold, when the tick began.
type Approach struct {
	Arm   Vec     // from B's centre of mass to a point,
	Speed float32 // the speed there,
	Slope Vec     // and its gradient
}

// Strikes reports whether a lane has carried an impulse, and had a point that was closing faster than some speed.
func (r *ContactRows) Strikes(i int, speed float32) bool {
	return r.fastest[i] > speed && r.total[i] > 0
}

// Approach returns that of one lane.
func (r *ContactRows) Approach(index int) Approach {
	i := lane(index)
	p, field := r.plane(i), r.approach.at(i).scale(-1)
	return Approach{Arm: r.b.arm.at(i), Speed: field.X, Slope: p.u.scale(field.Y).add(p.v.scale(field.Z))}
}

// Approaches reports whether, in any of the first count lanes, a point was closing
// faster than speed at the start of the tick.
func (r *ContactRows) Approaches(speed float32, count int) bool {
	for _, fastest := range r.fastest[:count] {
		if fastest > speed {
			return true
		}
	}
	return false
}
