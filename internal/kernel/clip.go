package kernel

// Faces is, for each pair of a batch, the faces that its axis has chosen and the manifold that it had.
type Faces struct {
	A, B [Width]*Face
	Old  [Width]*Manifold
}

// spot is a point of B's core that may join a manifold. It is given along the axis's tangents, and then the axis.
type spot struct {
	at         Vec
	separation float32 // unused if there is none
}

type spotRows struct {
	at         vecLanes
	separation lanes
}

func (s *spotRows) get(i lane) spot { return spot{s.at.at(i), s.separation[i]} }

func (s *spotRows) set(i lane, to spot) {
	s.at.set(i, to.at)
	s.separation[i] = to.separation
}

// The rows of candidates.
const (
	edgeStarts = iota
	edgeEnds
	referenceCorners
	keptPoints
)

// basis returns what takes a vector into the coordinates of a [spot].
func (r *ShapeRows) basis(i lane) mat {
	normal := r.normal.at(i)
	u := normal.tangent()
	return mat{u, normal.cross(u), normal}
}

// outline is a face as it is seen along the axis.
type outline struct {
	corners Face
	normal  Vec // zero for a segment or a point
}

// flipped returns the outline as it is seen from the other end of the axis.
func (o outline) flipped() outline {
	for k := range 4 {
		o.corners[k] = o.corners[k].flipped()
	}
	o.normal = o.normal.flipped()
	return o
}

func (a Vec) flipped() Vec { return Vec{a.X, -a.Y, -a.Z} }

// heightAt returns that of the face's plane under a point.
func (o *outline) heightAt(point Vec) float32 {
	offset := point.sub(o.corners[0])
	return o.corners[0].Z - float32((float32(o.normal.X*offset.X)+float32(o.normal.Y*offset.Y))*(1/o.normal.Z))
}

// depths returns how far a point is within each side, in units of the side's length. winding is 1 for a face that
// looks up the axis and −1 for one that looks down. The sides are moved out a little, so that rounding loses no
// corner that two faces share.
func (o *outline) depths(point Vec, winding, allowance float32) (depths [4]float32) {
	from := o.corners[3]
	for k := range 4 {
		side, offset := o.corners[k].sub(from).scale(winding), point.sub(from)
		extra := float32(allowance * (abs(side.X) + abs(side.Y)))
		depths[k] = float32(side.X*offset.Y) - float32(side.Y*offset.X) + extra
		from = o.corners[k]
	}
	return depths
}

func inside(depths [4]float32) bool {
	return lesser(lesser(depths[0], depths[1]), lesser(depths[2], depths[3])) >= 0
}

// clipFaces looks down the axis at the faces, and lists the corners of their overlap. It reports whether a
// round B is gliding onto A's face over its edge, which needs more care.
//
//kernel:export ClipFaces
func clipFaces(c *Faces, r *ShapeRows, i lane) bool {
	basis, axes := r.basis(i), r.axes.at(i)
	fromB := mat{axes.unapply(basis.x), axes.unapply(basis.y), axes.unapply(basis.z)}
	a, b := outline{normal: basis.apply(r.A.normal.at(i))}, outline{normal: fromB.apply(r.B.normal.at(i))}
	for k := range 4 {
		a.corners[k] = basis.apply(c.A[i][k].mul(r.A.size.at(i)).add(r.origin.at(i)))
		b.corners[k] = fromB.apply(c.B[i][k].mul(r.B.size.at(i)))
	}
	r.keepLoadedPoints(c.Old[i], &a, &b, fromB, i)
	gliding := r.glides(&a, &b, basis.apply(r.shift.at(i)), i)

	// The reference face is the one that faces more squarely along the axis.
	const tieBreak = 1e-6
	reference, incident := a, b
	var onB float32
	if -b.normal.Z > a.normal.Z+tieBreak {
		reference, incident = b.flipped(), a.flipped()
		onB = 1
	}
	if reference.normal.dot(reference.normal) == 0 {
		reference = ribbon(reference, incident, r.scale[i])
	}
	r.clip(&reference, &incident, onB, i)
	return gliding
}

// ribbon widens a segment into a face, if another is nearly parallel to it. Otherwise they share only a point.
func ribbon(segment, other outline, width float32) outline {
	const parallel = 0.998
	from, to := segment.corners[0], segment.corners[1]
	along := to.sub(from).unit()
	side := Vec{-along.Y, along.X, 0}.scale(width)
	wide := outline{corners: Face{from.sub(side), to.sub(side), to.add(side), from.add(side)}}
	if abs(along.dot(other.corners[1].sub(other.corners[0]).unit())) >= parallel {
		wide.normal = Vec{Z: 1}.reject(along).unit()
	}
	return wide
}

func (r *ShapeRows) allowance(i lane) float32 { return float32(0.01 * r.Slop[i]) }

// clip takes the ends of what lies over the reference face of each incident edge, and the reference corners that
// lie under the incident face.
func (r *ShapeRows) clip(reference, incident *outline, onB float32, i lane) {
	const edgeOn = 0.2
	allowance := r.allowance(i)
	facing := reference.normal.Z > edgeOn && r.B.size.at(i).top() > 0 // A ball has only its witness.
	from := incident.corners[3]
	fromDepths := reference.depths(from, 1, allowance)
	for k := range 4 {
		to := incident.corners[k]
		toDepths := reference.depths(to, 1, allowance)
		enter, leave := within(fromDepths, toDepths)
		start, end := from.add(to.sub(from).scale(enter)), from.add(to.sub(from).scale(leave))
		crosses := facing && enter <= leave
		r.candidates[edgeStarts][k].set(i, r.spotAt(start, reference.heightAt(start), onB, crosses, i))
		r.candidates[edgeEnds][k].set(i, r.spotAt(end, reference.heightAt(end), onB, crosses && leave < 1, i))
		from, fromDepths = to, toDepths

		corner := reference.corners[k]
		covered := facing && -incident.normal.Z > edgeOn/2 && inside(incident.depths(corner, -1, allowance))
		over := Vec{corner.X, corner.Y, incident.heightAt(corner)}
		r.candidates[referenceCorners][k].set(i, r.spotAt(over, corner.Z, onB, covered, i))
	}
}

// within returns the shares of a segment between which it is within four sides, given the depths of its ends.
func within(from, to [4]float32) (enter, leave float32) {
	leave = 1
	for k := range 4 {
		share := from[k] / (from[k] - to[k])
		if from[k] < 0 {
			enter = greater(share, enter)
		}
		if to[k] < 0 {
			leave = lesser(share, leave)
		}
	}
	return enter, leave
}

// spotAt takes a point of the incident face, and the height of the reference face under it.
func (r *ShapeRows) spotAt(point Vec, floor, onB float32, exists bool, i lane) spot {
	margin := r.Margin[i]
	if r.travel[i] > r.Fast[i] {
		margin += r.travel[i]
	}
	separation := point.Z - floor - r.radii(i)
	if onB > 0 {
		point = Vec{point.X, point.Y, floor}.flipped()
	}
	s := spot{separation: unused}
	if exists && separation <= margin {
		s = spot{point, separation}
	}
	return s
}

// keepLoadedPoints lists each old point of another face of B that bore a load or nearly did, and still lies right over A.
// A rock that rests on corners of two faces would otherwise lose one at each update, and so rock for ever.
func (r *ShapeRows) keepLoadedPoints(old *Manifold, a, b *outline, fromB mat, i lane) {
	const level = 0.9999
	keeps := r.Keeps[i] > 0 && r.travel[i] <= r.Slow[i] && a.normal.Z > level
	for k := range MaxPoints {
		point := fromB.apply(old.Points[k].Local)
		separation := point.Z - a.heightAt(point) - r.radii(i)
		loaded := old.Impulses.Normal[k] > 0 && separation <= r.Margin[i] || separation <= r.Slop[i]
		elsewhere := b.normal.dot(b.corners[0].sub(point)) > r.allowance(i)
		s := spot{separation: unused}
		if keeps && old.Points[k].Offset > -unused && loaded && elsewhere && inside(a.depths(point, 1, 0)) {
			s = spot{point, separation}
		}
		r.candidates[keptPoints][k].set(i, s)
	}
}

func (r *ShapeRows) glides(a, b *outline, shift Vec, i lane) bool {
	const roughly, exactly = 0.7, 1 - 1e-6 // cosines
	height := lesser(a.normal.dot(b.corners[0]), a.normal.dot(b.corners[1])) - a.normal.dot(a.corners[0]) - r.radii(i)
	overEdge := a.normal.Z >= roughly && a.normal.Z < exactly && Vec{Z: 1}.reject(a.normal).dot(shift) < 0
	return r.B.radius[i] > 0 && r.travel[i] > r.Slow[i] && overEdge && height >= -Flush
}
