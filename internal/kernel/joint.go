package kernel

// Joint holds a frame fixed in body B to one fixed in body A. Every kind of joint is a choice of
// what is locked, and of what its three freedoms measure.
type Joint struct {
	JointSpec
	JointResult
}

// JointSpec is what a joint is.
type JointSpec struct {
	AnchorA        Vec // in A's space
	_              float32
	AnchorB        Vec
	_              float32
	FrameA, FrameB Quat // x is the joint's axis, and z a wheel's axle

	LinearLocks  Vec // 1 for each of A's axes along which the anchors are held together
	AngularLocks Vec // 1 for each axis about which the frames are
	// At most one of these is 1.
	Hinge, Wheel, Ball, Distance float32
	_                            [2]float32

	// Slide is along x, or between the anchors. Twist is about x. Swing is between the two
	// x axes, or a wheel's turn on its axle. A ball uses Slide for swinging round its cone.
	Freedoms [3]Freedom
}

// Unlimited is the size of a limit that is none.
const Unlimited = 1e9

// Freedom is one way in which a joint can move, and all that governs it.
type Freedom struct {
	Low, High float32
	Middle    float32 // An angle is taken within half a turn of this.

	Rest, Stiffness, Damping float32

	// The motor aims at Speed, plus Gain times the distance to Target up to MaxSpeed.
	Speed, Target, Gain, MaxSpeed float32
	MaxForce                      float32
	_                             float32
}

// JointResult is what a joint did to B in the last substep, which also starts the next tick.
type JointResult struct {
	Impulse      Vec     // in world axes
	TotalImpulse float32 // its size, summed over the tick
	Couple       Vec
	TotalCouple  float32

	LockImpulse, LockCouple Vec // along the joint's own axes
	Positions               Vec
	MorePositions           Vec // the turns of a joint with six freedoms, or how far a drive is from its target
	FreedomImpulses         [3]FreedomImpulses
	Length                  float32 // m of rope that a winch has paid out; 0 if there is none
	_                       [3]float32
}

// Rescale restates the impulses for a substep k times as long.
func (j *JointResult) Rescale(k float32) {
	for _, impulse := range [...]*Vec{&j.Impulse, &j.Couple, &j.LockImpulse, &j.LockCouple} {
		*impulse = impulse.scale(k)
	}
	for i, f := range j.FreedomImpulses {
		j.FreedomImpulses[i] = f.Scaled(k)
	}
}

// FreedomImpulses is the impulses of one freedom.
type FreedomImpulses struct{ Low, High, Spring, Motor float32 }

// Scaled returns the impulses times k.
func (e FreedomImpulses) Scaled(k float32) FreedomImpulses {
	return FreedomImpulses{Low: e.Low * k, High: e.High * k, Spring: e.Spring * k, Motor: e.Motor * k}
}

// Sum returns the impulse along the freedom.
func (e FreedomImpulses) Sum() float32 { return e.Low - e.High + e.Spring + e.Motor }

// Joints is a batch of joints, no two of which share a dynamic body.
type Joints struct {
	Ends
	Joint [Width]*Joint
	Next  *Joints
}

// anchorRows is what every kind of joint keeps about its anchors.
type anchorRows struct {
	a, b                     sideRows
	startA, startB           vecLanes // the arms when the tick began
	apart                    vecLanes // B's centre from A's then
	gap                      vecLanes // B's anchor from A's now
	linearMass               symLanes
	impulse                  vecLanes
	correction               vecLanes // This and the next are the wrench that setWarmCorrection notes.
	correctionA, correctionB vecLanes
	totalImpulse             lanes
}

func (r *anchorRows) begin(a, b *Body, j *Joint, i lane) {
	armA := a.Rotation.rotate(j.AnchorA).sub(a.Arm)
	armB := b.Rotation.rotate(j.AnchorB).sub(b.Arm)
	r.a.set(i, a, armA)
	r.b.set(i, b, armB)
	r.startA.set(i, armA)
	r.startB.set(i, armB)
	r.apart.set(i, a.offsetTo(b).add(b.Arm.sub(a.Arm)))
	r.correction.set(i, Vec{})
	r.correctionA.set(i, Vec{})
	r.correctionB.set(i, Vec{})
	r.totalImpulse[i] = 0
}

// follow moves the arms with the bodies.
func (r *anchorRows) follow(a, b *State, i lane) {
	armA, armB := a.Turn.rotate(r.startA.at(i)), b.Turn.rotate(r.startB.at(i))
	r.a.arm.set(i, armA)
	r.b.arm.set(i, armB)
	r.gap.set(i, r.apart.at(i).add(armB.sub(armA)).add(b.Shift.sub(a.Shift)))
}

// wrench is an impulse on B, and its moments about the two centres of mass.
type wrench struct{ linear, aboutA, aboutB Vec }

func (r *anchorRows) wrench(impulse, couple Vec, i lane) wrench {
	return wrench{
		linear: impulse,
		aboutA: r.a.arm.at(i).cross(impulse).add(couple),
		aboutB: r.b.arm.at(i).cross(impulse).add(couple),
	}
}

// setWarmCorrection notes how the accumulated impulses changed when the joint turned. The warm start
// repeats them as they were applied, so the next substep must make up the difference.
func (r *anchorRows) setWarmCorrection(before, after wrench, i lane) {
	r.correction.set(i, after.linear.sub(before.linear))
	r.correctionA.set(i, after.aboutA.sub(before.aboutA))
	r.correctionB.set(i, after.aboutB.sub(before.aboutB))
}

func (r *anchorRows) applyWarmCorrection(a, b *State, i lane) {
	a.Linear = a.Linear.sub(r.correction.at(i).mul(r.a.inverseMass.at(i)))
	a.Angular = a.Angular.sub(r.a.inverseInertia.at(i).apply(r.correctionA.at(i)))
	b.Linear = b.Linear.add(r.correction.at(i).mul(r.b.inverseMass.at(i)))
	b.Angular = b.Angular.add(r.b.inverseInertia.at(i).apply(r.correctionB.at(i)))
}

func (r *anchorRows) velocity(a, b *State, i lane) (linear, angular Vec) {
	return relative(&r.a, &r.b, a.Linear, a.Angular, b.Linear, b.Angular, i)
}

// invert returns the inverse of the rows and columns of a response that are marked as used. A
// margin keeps it finite where a locked axis makes the response singular.
func (s Sym) invert(used Vec) Sym {
	const margin = 1e-6
	mask := outer(used)
	scale := reciprocal(s.Diagonal.dot(used))
	// An unused row becomes one of the identity, so it leaves the others alone.
	m := Sym{
		Diagonal: s.Diagonal.mul(used).scale(scale).add(Vec{1 + margin, 1 + margin, 1 + margin}.sub(used)),
		Off:      s.Off.mul(mask.Off).scale(scale),
	}.mat()
	x, y, z := m.y.cross(m.z), m.z.cross(m.x), m.x.cross(m.y) // the rows of the adjugate
	return Sym{Vec{x.X, y.Y, z.Z}.mul(used), Vec{y.Z, z.X, x.Y}.mul(mask.Off)}.scale(scale * reciprocal(m.x.dot(x)))
}

// ClosingSpeed and ClosingSpin bound how fast a joint is shut, so that joining bodies that are apart throws nothing.
const (
	ClosingSpeed = 3 // m/s
	ClosingSpin  = 6 // rad/s
)

// mendable returns as much of an error as is mended at some speed, on top of the sag that carries an impulse.
func (soft Softness) mendable(mass Sym, distance, impulse Vec, speed float32) Vec {
	pull := mass.apply(distance)
	closing := float32(speed * soft.Mass * reciprocal(sqrt(distance.dot(distance))))
	sagging := float32((1 - soft.Mass) * sqrt(impulse.dot(impulse)*reciprocal(pull.dot(pull))))
	return distance.scale(lesser((closing+sagging)/soft.Bias, 1))
}

// correct returns the change of impulse in three rows that are solved together.
func (soft Softness) correct(mass Sym, rate, distance, impulse Vec) Vec {
	return impulse.scale(soft.Mass - 1).sub(mass.apply(rate.scale(soft.Mass).add(distance.scale(soft.Bias))))
}
