package kernel

// Renewals is, for each pair of a batch, its bodies, the manifold that it had, and a place for its new one.
type Renewals struct {
	BodyA, BodyB [Width]*Body
	Old, New     [Width]*Manifold
}

// NoManifold is the old manifold of a pair that had none. Nothing may change it.
var NoManifold = Manifold{Points: [MaxPoints]Point{NoPoint, NoPoint, NoPoint, NoPoint}}

// storeManifolds makes a manifold of the chosen points, but for its count and its material.
//
//kernel:export StoreManifolds
func storeManifolds(c *Renewals, r *ShapeRows, i lane) {
	a, b := c.BodyA[i], c.BodyB[i]
	m := c.New[i]
	basis, axes := r.basis(i), r.axes.at(i)
	toB := mat{axes.unapply(basis.x), axes.unapply(basis.y), axes.unapply(basis.z)}
	m.Normal = basis.z
	m.Radius = r.B.radius[i]
	m.Slop = r.Slop[i]

	// The height of B's origin is found as the solver will find it, so that their roundings cancel.
	var base Vec
	offset := a.offsetTo(b)
	if r.Static[i] > 0 {
		base = b.High
		if base.abs().top() == 0 {
			base.X = r.Slop[i]
		}
		offset = b.High.sub(base).add(b.Low)
	}
	m.Base = base
	height := a.Rotation.rotate(m.Normal).dot(offset)
	for k := range MaxPoints {
		s := r.chosen[k].get(i)
		point := Point{Offset: noOffset}
		if s.separation < unused {
			point = Point{toB.unapply(s.at), height + (s.at.Z - s.separation)}
		}
		m.Points[k] = point
	}
	m.inherit(c.Old[i])
}

// inherit hands the impulse of each old point to the nearest new one. The total is kept however the points changed,
// so a stack does not sag when they do.
func (m *Manifold) inherit(old *Manifold) {
	kept := old.Impulses
	kept.Normal = perPoint{}
	kept.Total = 0
	for j := range MaxPoints {
		var share perPoint
		var least float32 = huge
		for k := range MaxPoints {
			offset := m.Points[k].Local.sub(old.Points[j].Local)
			if offset.dot(offset) < least && m.Points[k].Offset > noOffset {
				least = offset.dot(offset)
				share = perPoint{}
				share[k] = old.Impulses.Normal[j]
			}
		}
		for k := range MaxPoints {
			kept.Normal[k] += share[k]
		}
	}
	if m.Normal.dot(old.Normal) <= Alike {
		kept = Impulses{}
	}
	m.Impulses = kept
}
