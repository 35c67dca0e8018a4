package kernel

// These kernels measure a batch of triangles against one hull by the separating axis test. They work in the hull's space.

// TriangleRows is the batch.
type TriangleRows struct {
	corners [3]vecLanes
	front   vecLanes

	// The heights above the front of the triangle's own corners, which rounding spreads, and of the hull's vertices.
	ownLow, ownHigh lanes
	low, high       lanes

	Rounding   Measures // m: the most by which a separation may be wrong
	Separation Measures // the greatest along the axes of the hull's faces and edges
	Edge       Measures // the number of the hull's edge that gave it
	Feature    Measures // 0 to 2 if that was crossed with the triangle's edge from that corner, or else FirstFace or SecondFace
}

// The axes of the faces on the two sides of an edge.
const (
	FirstFace = 3 + iota
	SecondFace
)

// SetCorner takes one of a lane's corners, from the hull's origin but not yet along its axes.
func (r *TriangleRows) SetCorner(i, corner int, at Vec) { r.corners[corner].set(lane(i), at) }

// Across returns the gaps between a triangle and the hull, along its front and its back.
func (r *TriangleRows) Across(i int) (front, back float32) {
	return r.low[i] - r.ownHigh[i], r.ownLow[i] - r.high[i]
}

// HullTerms is what all the lanes share.
type HullTerms struct {
	X, Y, Z Vec     // the hull's axes
	Size    Vec     // by which it is stretched
	Margin  float32 // m: a greater gap is of no interest
	First   float32 // the number of the first edge of the block being measured
}

// EdgesPerBlock is how many edges a kernel takes at once.
const EdgesPerBlock = 6

// EdgeBlock is some of a hull's edges, each as the planes that meet there. Unused places repeat the last.
type EdgeBlock [EdgesPerBlock][2]FacePlane

// FacePlane is that of a face before it is stretched.
type FacePlane struct {
	Normal Vec
	Offset float32
}

//kernel:export PlaceTriangles
func placeTriangles(r *TriangleRows, hull *HullTerms, i lane) {
	const share = 2e-6 // of a coordinate
	var corners [3]Vec
	var farthest float32
	for k := range 3 {
		corners[k] = mat{hull.X, hull.Y, hull.Z}.apply(r.corners[k].at(i))
		r.corners[k].set(i, corners[k])
		farthest = greater(corners[k].abs().top(), farthest)
	}
	front, _ := corners[1].sub(corners[0]).cross(corners[2].sub(corners[0])).direction(Vec{Y: 1})
	heights := mat{corners[0], corners[1], corners[2]}.apply(front)
	r.front.set(i, front)
	r.ownLow[i], r.ownHigh[i] = heights.bottom(), heights.top()
	r.low[i], r.high[i] = huge, -huge
	r.Rounding[i] = farthest * share
	r.Separation[i] = -huge
	r.Edge[i], r.Feature[i] = 0, FirstFace
}

// measureVertices takes the heights of a block of the hull's vertices.
// It reports whether the hull is in reach of the front so far.
//
//kernel:export MeasureVertices
func measureVertices(r *TriangleRows, vertices *Block, hull *HullTerms, i lane) bool {
	direction := r.front.at(i).mul(hull.Size)
	for k := range BlockSize {
		height := vertices[k].Vec.dot(direction)
		r.low[i] = lesser(height, r.low[i])
		r.high[i] = greater(height, r.high[i])
	}
	return r.low[i]-r.ownHigh[i] <= hull.Margin+r.Rounding[i]
}

// measureEdges tries the axes of a block of edges and of their faces. It reports whether none so far has shown the two apart.
//
// An edge of the hull is the support in the directions between its two normals. One of those is square to an edge of the triangle
// if that rises against one face and falls against the other. It is an axis if the third corner lies no lower along it.
//
//kernel:export MeasureEdges
func measureEdges(r *TriangleRows, edges *EdgeBlock, hull *HullTerms, i lane) bool {
	corners := mat{r.corners[0].at(i), r.corners[1].at(i), r.corners[2].at(i)}
	shrink := Vec{1 / hull.Size.X, 1 / hull.Size.Y, 1 / hull.Size.Z}
	best := candidateAxis{r.Separation[i], r.Edge[i], r.Feature[i]}
	edge := hull.First
	leastSq := float32(1e4 * r.Rounding[i] * r.Rounding[i]) // Any shorter axis is noise.
	for e := range EdgesPerBlock {
		first, second := edges[e][0].stretched(shrink), edges[e][1].stretched(shrink)
		a, b := first.heights(corners), second.heights(corners)
		best.offer(candidateAxis{a.bottom(), edge, FirstFace})
		best.offer(candidateAxis{b.bottom(), edge, SecondFace})

		cos := first.Normal.dot(second.Normal)
		var corner float32
		for range 3 {
			riseA, riseB := a.Y-a.X, b.Y-b.X
			weightA, weightB := abs(riseB), abs(riseA)
			along := a.scale(weightA).add(b.scale(weightB))
			lengthSq := float32(weightA*(weightA+float32(2*cos*weightB))) + float32(weightB*weightB)
			if riseA*riseB < 0 && along.Z >= along.X && lengthSq > leastSq {
				best.offer(candidateAxis{along.X / sqrt(lengthSq), edge, corner})
			}
			a, b = a.cycled(), b.cycled()
			corner += 1
		}
		edge += 1
	}
	r.Separation[i] = best.separation
	r.Edge[i], r.Feature[i] = best.edge, best.feature
	return best.separation <= hull.Margin+r.Rounding[i]
}

type candidateAxis struct{ separation, edge, feature float32 }

func (best *candidateAxis) offer(c candidateAxis) {
	if c.separation > best.separation {
		*best = c
	}
}

// stretched takes the reciprocals of the stretch.
func (p FacePlane) stretched(shrink Vec) FacePlane {
	normal := p.Normal.mul(shrink)
	scale := 1 / normal.length()
	return FacePlane{normal.scale(scale), float32(p.Offset * scale)}
}

func (p FacePlane) heights(points mat) Vec {
	return points.apply(p.Normal).sub(splat(p.Offset))
}
