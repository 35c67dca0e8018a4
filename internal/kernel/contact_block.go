package kernel

// blockRows is what it takes to solve a manifold's points together. Solved in turn, the first
// corner of a box that lands flat takes most of the blow, and sets the box spinning.
//
// The block is the points that are expected to touch. Their response K is singular if there are four,
// so the contact spring's compliance is added to its diagonal. It is kept as the first point's mass,
// its coupling e = K₀ⱼ/K₀₀ with the other three, and the inverse of their Schur complement.
type blockRows struct {
	firstMass lanes
	coupling  vecLanes
	restMass  symLanes
}

// perPoint is one number for each point of a manifold.
type perPoint = [MaxPoints]float32

func rest(p perPoint) Vec { return Vec{p[1], p[2], p[3]} }

// expected returns 1 for each point that bears a load, or will be among the first to touch.
func (r *ContactRows) expected(slop float32, step *Step, i lane) (member perPoint) {
	var gaps perPoint
	var least float32 = unused
	for j := range MaxPoints {
		p := &r.points[j]
		gaps[j] = p.separation[i] + float32(lesser(p.sample(r.approach.at(i), i), 0)*step.Tick)
		least = lesser(least, gaps[j])
	}
	level := greater(least, 0) + float32(slop*0.1)
	for j := range MaxPoints {
		if gaps[j] < level || r.points[j].impulse[i] > 0 {
			member[j] = 1
		}
	}
	return member
}

//kernel:export PrepareBlocks
func prepareBlocks(c *Contacts, r *ContactRows, step *Step, i lane) {
	member := r.expected(c.Manifold[i].Slop, step, i)
	// K is scaled to about 1, so that its determinant stays in range for any mass.
	scale := r.points[0].mass[i]
	if member[0]+member[1]+member[2]+member[3] < 2 { // One point alone is solved exactly without it.
		scale = 0
	}
	response := r.response.at(i).scale(scale)
	var k [MaxPoints]perPoint
	for j := range MaxPoints {
		effect := r.points[j].effect(response, i).scale(member[j])
		for l := range MaxPoints {
			k[j][l] = float32(r.points[l].sample(effect, i) * member[l])
		}
	}
	soft := 1 / r.softMass[i]
	first := reciprocal(k[0][0] * soft)
	others := Sym{Diagonal: Vec{k[1][1], k[2][2], k[3][3]}.scale(soft), Off: Vec{k[2][3], k[1][3], k[1][2]}}
	others = others.add(outer(rest(k[0])).scale(-first))

	b := &r.block
	b.firstMass[i] = first * scale
	b.coupling.set(i, rest(k[0]).scale(first))
	b.restMass.set(i, others.invert(others.Diagonal.nonzero()).scale(scale))
}

// solveBlock returns the impulses that cancel each point's excess velocity. They hold if none of them
// pulls, and if the points outside the block need none.
func (r *ContactRows) solveBlock(excess perPoint, i lane) (impulses perPoint, holds bool) {
	b := &r.block
	coupling, mass := b.coupling.at(i), b.restMass.at(i)
	others := mass.apply(rest(excess).sub(coupling.scale(excess[0])))
	relief := perPoint{float32(excess[0]*b.firstMass[i]) - coupling.dot(others), others.X, others.Y, others.Z}
	member := perPoint{b.firstMass[i], mass.Diagonal.X, mass.Diagonal.Y, mass.Diagonal.Z}
	var worst float32
	for j := range MaxPoints {
		impulses[j] = r.points[j].impulse[i] - relief[j]
		margin := lesser(excess[j], -impulses[j])
		if member[j] > 0 {
			margin = impulses[j]
		}
		worst = lesser(worst, margin)
	}
	return impulses, worst >= 0 && r.unsettled[i] > 0
}

//kernel:export SolveBlocks
func solveBlocks(c *Contacts, r *ContactRows, step *Step, i lane) {
	stateA, stateB := c.StateA[i], c.StateB[i]
	terms := r.easing(r.pushing(stateA, stateB, step, i), step, i)
	r.applyLoad(stateA, stateB, r.accept(r.solveTogether(terms, i), i), i)
}

// easing lets a spring that is pressed in farther than its load explains come back only slowly. Otherwise a stack
// that had sagged would be thrown into the air when its island was made stiffer.
func (r *ContactRows) easing(terms pointTerms, step *Step, i lane) pointTerms {
	bias, softMass, excess := terms.bias, terms.softMass, terms.excess
	for j := range MaxPoints {
		p := &r.points[j]
		separation := p.separation[i] + p.sample(r.opening.at(i), i)
		eased := float32(separation * step.Recovery)
		least := p.sample(terms.velocity, i) + eased
		if step.Recovery > 0 && separation < 0 && excess[j] < least {
			bias[j] = eased
			softMass[j] = 1
			excess[j] = least
		}
	}
	return pointTerms{terms.velocity, bias, softMass, excess}
}

//kernel:export RelaxBlocks
func relaxBlocks(c *Contacts, r *ContactRows, step *Step, i lane) {
	stateA, stateB := c.StateA[i], c.StateB[i]
	terms := r.relaxing(stateA, stateB, step, i)
	r.resist(stateA, stateB, terms.velocity, r.accept(r.solveTogether(terms, i), i), i)
}

// solveTogether falls back on solving in turn where the block does not hold.
func (r *ContactRows) solveTogether(terms pointTerms, i lane) perPoint {
	impulses := r.solveInTurn(terms, i)
	together, holds := r.solveBlock(terms.excess, i)
	if holds {
		impulses = together
	}
	if r.unsettled[i] > 0 && r.released(terms, i) {
		impulses = perPoint{}
	}
	return impulses
}

// released reports whether no point would need an impulse if all were taken away. Taken in turn, some would stay.
func (r *ContactRows) released(terms pointTerms, i lane) bool {
	free := terms.velocity
	for j := range MaxPoints {
		p := &r.points[j]
		free = free.sub(p.effect(r.response.at(i), i).scale(p.impulse[i]))
	}
	var worst float32
	for j := range MaxPoints {
		worst = lesser(worst, float32(terms.softMass[j]*r.points[j].sample(free, i))+terms.bias[j])
	}
	return worst >= 0
}
