package kernel

// PinRows is the scratch space of a batch of plain ball joints, which only hold two points
// together. Chains and nets are made of them, and they cost a fifth of any other joint.
type PinRows struct{ anchors anchorRows }

// measure inverts the response of the anchors, Σ W + [r]ᵀ·I⁻¹·[r] over both bodies.
func (r *PinRows) measure(a, b *State, i lane) {
	k := &r.anchors
	k.follow(a, b, i)
	k.linearMass.set(i, k.a.pointResponse(i).add(k.b.pointResponse(i)).invert(Vec{1, 1, 1}))
}

// pointResponse multiplies by [r] from both sides by crossing first the rows with r, and then the columns.
func (s *sideRows) pointResponse(i lane) Sym {
	r := s.arm.at(i)
	w := s.inverseInertia.at(i).mat()
	rows := mat{w.x.cross(r), w.y.cross(r), w.z.cross(r)}
	x := Vec{rows.x.X, rows.y.X, rows.z.X}.cross(r)
	y := Vec{rows.x.Y, rows.y.Y, rows.z.Y}.cross(r)
	z := Vec{rows.x.Z, rows.y.Z, rows.z.Z}.cross(r)
	return Sym{Diagonal: Vec{x.X, y.Y, z.Z}.add(s.inverseMass.at(i)), Off: Vec{y.Z, z.X, x.Y}}
}

func (r *PinRows) solve(a, b *State, soft Softness, i lane) {
	k := &r.anchors
	rate, _ := k.velocity(a, b, i)
	change := soft.correct(k.linearMass.at(i), rate, k.gap.at(i), k.impulse.at(i))
	k.impulse.set(i, k.impulse.at(i).add(change))
	applyImpulse(&k.a, &k.b, a, b, change, Vec{}, i)
}

// preparePins also applies the warm start.
//
//kernel:export PreparePins
func preparePins(c *Joints, r *PinRows, step *Step, i lane) {
	k := &r.anchors
	j := c.Joint[i]
	k.begin(c.BodyA[i], c.BodyB[i], j, i)
	r.measure(c.StateA[i], c.StateB[i], i)
	k.impulse.set(i, j.Impulse)

	// The tick sees only as much of the gap as it should close.
	gap := step.Joint.mendable(k.linearMass.at(i), k.gap.at(i), j.Impulse, ClosingSpeed)
	k.apart.set(i, k.apart.at(i).add(gap.sub(k.gap.at(i))))
	k.gap.set(i, gap)
	applyImpulse(&k.a, &k.b, c.StateA[i], c.StateB[i], j.Impulse, Vec{}, i)
}

//kernel:export SolvePins
func solvePins(c *Joints, r *PinRows, step *Step, i lane) {
	r.anchors.applyWarmCorrection(c.StateA[i], c.StateB[i], i)
	r.solve(c.StateA[i], c.StateB[i], step.Joint, i)
}

//kernel:export RelaxPins
func relaxPins(c *Joints, r *PinRows, _ *Step, i lane) {
	k := &r.anchors
	a, b := c.StateA[i], c.StateB[i]
	before := k.wrench(k.impulse.at(i), Vec{}, i)
	r.measure(a, b, i)
	k.setWarmCorrection(before, k.wrench(k.impulse.at(i), Vec{}, i), i)
	r.solve(a, b, Softness{Mass: 1}, i)
	k.totalImpulse[i] += sqrt(k.impulse.at(i).dot(k.impulse.at(i)))
}

//kernel:export StorePins
func storePins(c *Joints, r *PinRows, _ *Step, i lane) {
	j := c.Joint[i]
	j.Impulse = r.anchors.impulse.at(i)
	j.TotalImpulse = r.anchors.totalImpulse[i]
}
