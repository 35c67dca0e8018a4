package kernel

// The axis of two convex shapes is found in the difference of their cores, B − A. While the cores are apart, this
// is the algorithm of Gilbert, Johnson and Keerthi: the point of a simplex that is nearest to the origin gives the
// next direction. Where they overlap, a target just outside the difference, along the best axis so far, stands in for the
// origin, as in Ross Nordby's depth refinement. So the simplex never holds its target, and a triangle is enough.

// searchRows is that search's state.
type searchRows struct {
	points, onB [3]vecLanes // the simplex
	promise     lanes       // the gap along the axis, if no point is nearer than the simplex
	onFace      lanes       // 1 if the axis is the simplex's normal
	best        vecLanes
	bestGap     lanes
}

// corner is a point of the difference, with the point of B that it came from.
type corner struct{ point, onB Vec }

func (s *searchRows) corner(k int, i lane) corner { return corner{s.points[k].at(i), s.onB[k].at(i)} }

func (s *searchRows) setCorner(k int, c corner, i lane) {
	s.points[k].set(i, c.point)
	s.onB[k].set(i, c.onB)
}

func (r *ShapeRows) beginSearch(guess Vec, i lane) {
	r.aim(guess, i)
	r.searching[i] = 1
	r.witnessed[i] = 1
	r.search.promise[i] = huge
	r.search.onFace[i] = 0
	r.search.bestGap[i] = -huge
}

// refineAxes is one round, after the farthest vertices have been found. It reports whether another is needed.
//
//kernel:export RefineAxes
func refineAxes(r *ShapeRows, i lane) bool {
	if r.searching[i] > 0 {
		r.refine(i)
	}
	return r.searching[i] > 0
}

func (r *ShapeRows) refine(i lane) {
	const tolerance, clearance = 1e-5, 3e-3 // of the scale
	const rough = 0.2                       // of a gap that is beyond reach
	s, normal := &r.search, r.normal.at(i)
	onB := r.axes.at(i).apply(r.B.support(i))
	newest := corner{onB.sub(r.A.support(i).add(r.origin.at(i))), onB}
	gap := newest.point.dot(normal)
	r.Separation[i] = gap - r.radii(i)

	first, shortfall := s.promise[i] == huge, s.promise[i]-gap
	little, room := float32(tolerance*r.scale[i]), float32(clearance*r.scale[i])
	targetHolds := s.bestGap[i] >= room || s.onFace[i] > 0 || gap-s.bestGap[i] <= little
	if shortfall <= little && targetHolds || r.clear(i) && (first || shortfall <= rough*r.Separation[i]) {
		r.searching[i] = 0
	} else {
		if gap > s.bestGap[i] {
			s.best.set(i, normal)
			s.bestGap[i] = gap
		}
		old := [3]corner{s.corner(0, i), s.corner(1, i), s.corner(2, i)}
		if first {
			old = [3]corner{newest, newest, newest}
		}
		r.advance(newest, old, s.best.at(i).scale(lesser(s.bestGap[i]-room, 0)), i)
	}
}

// advance keeps the triangle of the newest corner and two old ones that comes nearest to a target.
func (r *ShapeRows) advance(newest corner, old [3]corner, target Vec, i lane) {
	apex := newest.point.sub(target)
	from := old[2]
	best := foot{distanceSq: huge}
	var kept [2]corner
	for k := range 3 {
		to := old[k]
		f := footOn(apex, from.point.sub(newest.point), to.point.sub(newest.point))
		if f.distanceSq < best.distanceSq {
			best = f
			kept = [2]corner{from, to}
		}
		from = to
	}
	s := &r.search
	s.setCorner(0, kept[0], i)
	s.setCorner(1, kept[1], i)
	s.setCorner(2, newest, i)
	normal := best.point.unit()
	s.promise[i] = target.add(best.point).dot(normal)
	s.onFace[i] = best.onFace
	r.witness.set(i, newest.onB.add(kept[0].onB.sub(newest.onB).scale(best.s)).add(kept[1].onB.sub(newest.onB).scale(best.t)))
	r.aim(normal, i)
}

// foot is the point apex + s·u + t·v.
type foot struct {
	point      Vec
	s, t       float32
	distanceSq float32
	onFace     float32
}

// footOn returns the nearest point to the origin within a triangle, or else on its edge u. The edge v is the next triangle's.
func footOn(apex, u, v Vec) foot {
	const sliver = 1e-8 // the square of a sine
	inverse := 1 / (u.dot(u) + tiny)
	along := -apex.dot(u) * inverse
	f := foot{s: greater(lesser(along, 1), 0)}
	f.point = apex.add(u.scale(f.s))
	if f.s == along { // Rounding has tilted it along the edge, where a short vector can least afford that.
		f.point = f.point.sub(u.scale(f.point.dot(u) * inverse))
	}

	normal := u.cross(v)
	areaSq := normal.dot(normal)
	dual := normal.scale(1 / (areaSq + tiny))
	lever := apex.cross(dual)
	s, t := v.dot(lever), -u.dot(lever)
	if areaSq > sliver*u.dot(u)*v.dot(v) && s >= 0 && t >= 0 && s+t <= 1 {
		f = foot{point: normal.scale(apex.dot(dual)), s: s, t: t, onFace: 1}
	}
	f.distanceSq = f.point.dot(f.point)
	return f
}
