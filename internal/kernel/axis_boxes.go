package kernel

// boxAxis is one of the fifteen axes that can separate two boxes.
type boxAxis struct {
	normal       Vec
	separation   float32
	edgeA, edgeB Vec // the edges that it crosses, each along one axis of its own box, or zero
}

// separateBoxes finds the best of those.
//
//kernel:export SeparateBoxes
func separateBoxes(r *ShapeRows, i lane) {
	const parallel = 1e-5 // the square of a sine
	units := [3]Vec{{X: 1}, {Y: 1}, {Z: 1}}
	rows := r.axes.at(i)
	axesB := [3]Vec{{rows.x.X, rows.y.X, rows.z.X}, {rows.x.Y, rows.y.Y, rows.z.Y}, {rows.x.Z, rows.y.Z, rows.z.Z}}
	spans := mat{rows.x.abs(), rows.y.abs(), rows.z.abs()}
	halfA, halfB := r.A.size.at(i), r.B.size.at(i)
	offset := r.origin.at(i).neg()
	bias := AxisBias + float32(2e-5*r.scale[i])

	best := bestFace(units, offset.abs().sub(halfA).sub(spans.apply(halfB)))
	theirs := bestFace(axesB, rows.unapply(offset).abs().sub(halfB).sub(spans.unapply(halfA)))
	if theirs.separation > best.separation+bias {
		best = theirs
	}

	// Each component is the test for one of A's edges crossed with an edge of B. The others of B are p and q.
	toBeat := best.separation + bias
	p, q := axesB[1].abs(), axesB[2].abs()
	halves := halfB
	for j := range 3 {
		edge := axesB[j]
		span, square := edge.abs(), edge.mul(edge)
		reachA := halfA.cycled().mul(span.cycled().cycled()).add(halfA.cycled().cycled().mul(span.cycled()))
		gaps := edge.cross(offset).abs().sub(reachA).sub(q.scale(halves.Y)).sub(p.scale(halves.Z)).array()
		lengthsSq := square.cycled().add(square.cycled().cycled()).array()
		for k := range 3 {
			separation := gaps[k] / sqrt(lengthsSq[k])
			if lengthsSq[k] > parallel && separation > toBeat {
				toBeat = separation
				best.separation = separation
				best.edgeA, best.edgeB = units[k], units[j]
			}
		}
		p, q = q, span
		halves = halves.cycled()
	}

	r.witnessed[i] = 0
	r.searching[i] = 0
	r.Separation[i] = best.separation
	crossed := best.edgeA.dot(best.edgeA) > 0
	if crossed {
		best.normal = best.edgeA.cross(rows.apply(best.edgeB)).unit()
	}
	r.aim(best.normal.scale(signOf(best.normal.dot(offset))), i)
	if crossed {
		r.crossEdges(best.edgeA, best.edgeB, i)
	}
}

func bestFace(normals [3]Vec, gaps Vec) boxAxis {
	best := boxAxis{normal: normals[0], separation: gaps.top()}
	if gaps.Y > gaps.X {
		best.normal = normals[1]
	}
	if gaps.Z > greater(gaps.X, gaps.Y) {
		best.normal = normals[2]
	}
	return best
}

// edge returns the middle and the half length of the box's farthest edge along one of its axes.
func (c *CoreRows) edge(axis Vec, i lane) (middle Vec, half float32) {
	size, direction := c.size.at(i), c.direction.at(i)
	signs := Vec{signOf(direction.X), signOf(direction.Y), signOf(direction.Z)}
	return size.mul(signs).mul(Vec{1, 1, 1}.sub(axis)), size.dot(axis)
}

// crossEdges finds the witness where two edges pass each other, if they do.
func (r *ShapeRows) crossEdges(u, edgeB Vec, i lane) {
	axes := r.axes.at(i)
	middleA, halfA := r.A.edge(u, i)
	middleB, halfB := r.B.edge(edgeB, i)
	middleB = axes.apply(middleB)
	v, w := axes.apply(edgeB), middleB.sub(middleA.add(r.origin.at(i)))
	cos, across := u.dot(v), u.cross(v)
	s := clamp((u.dot(w)-float32(cos*v.dot(w)))/across.dot(across), halfA)
	t := clamp(float32(s*cos)-v.dot(w), halfB)
	s = clamp(float32(t*cos)+u.dot(w), halfA)
	miss := w.add(v.scale(t)).sub(u.scale(s)).reject(r.normal.at(i))
	r.witness.set(i, middleB.add(v.scale(t)))
	if miss.dot(miss) < r.Margin[i]*r.Margin[i] {
		r.witnessed[i] = 1
	}
}
