package collide

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// Reduce moves to the front at most four points that hold a body as all of them
// would, and returns those: the deepest, the farthest from it, and the farthest
// on either side of the line between the two. slop is the gap that counts as touching.
func Reduce(points []Point, normal geom.Vec3, slop float64) []Point {
	apart := float64(0.2 * slop) // Nearer points count as one.
	if len(points) < 2 {
		return points
	}
	// A slight slope breaks ties on a flat face, in favour of a corner that stays the same.
	u, v := normal.Tangents()
	slope := u.Scale(8e-4).AddScaled(v, 6e-4)
	best := 0
	deepest := points[0].Separation
	for i := range points {
		deepest = min(deepest, points[i].Separation)
		if points[i].Separation-points[best].Separation < points[i].Position.Sub(points[best].Position).Dot(slope) {
			best = i
		}
	}
	points[0], points[best] = points[best], points[0]
	origin := points[0].Position
	count := 1

	// take keeps the point that measures most, if any measures more than least.
	take := func(least float64, measure func(offset geom.Vec3) float64) {
		best, most := -1, 0.0
		for i := count; i < len(points); i++ {
			m := measure(points[i].Position.Sub(origin))
			weighted := m / (kernel.HalfWeight + max(0, points[i].Separation-max(deepest, 0)))
			if m > least && weighted > most*1.01 { // It must win clearly, so that rounding does not flip between equals.
				best, most = i, weighted
			}
		}
		if best >= 0 {
			points[count], points[best] = points[best], points[count]
			count++
		}
	}
	take(apart, func(offset geom.Vec3) float64 { return offset.Reject(normal).Len() })
	if count == 1 {
		return points[:1]
	}
	side := points[1].Position.Sub(origin).Cross(normal).Unit()
	take(apart, side.Dot)
	take(apart, side.Neg().Dot)
	if count == 3 { // The line was an edge, so the last corner lies beyond one of the other two.
		b, c := points[1].Position.Sub(origin), points[2].Position.Sub(origin)
		up := normal.Scale(sign(b.Cross(c).Dot(normal)))
		beyondBC := geom.Through(b, c.Sub(b).Cross(up).Unit())
		beyondCA := up.Cross(c).Unit()
		take(apart, func(offset geom.Vec3) float64 { return max(beyondBC.Height(offset), beyondCA.Dot(offset)) })
	}
	if count > 2 && len(points) > count {
		count = keepPivot(points, count, normal, slop)
	}
	return points[:count]
}

// keepPivot finds room for a point that lies within the chosen ones and stands proud of them, since that is what the
// body would rock on. It takes the place of one that adds little to their outline.
func keepPivot(points []Point, count int, normal geom.Vec3, slop float64) int {
	const little, proud = 0.25, 0.01 // of the area of the rest, and of the slop
	origin := points[0].Position
	b := points[1].Position.Sub(origin)
	areaOf := func(i int) float64 { return b.Cross(points[i].Position.Sub(origin)).Dot(normal) }
	if count == 4 {
		if math.Abs(areaOf(3)) > math.Abs(areaOf(2)) {
			points[2], points[3] = points[3], points[2]
		}
		if math.Abs(areaOf(3)) > little*math.Abs(areaOf(2)) {
			return count
		}
	}
	// The separation over the plane of the first three has this gradient.
	c := points[2].Position.Sub(origin)
	riseB, riseC := points[1].Separation-points[0].Separation, points[2].Separation-points[0].Separation
	slope := c.Cross(normal).Scale(riseB).AddScaled(normal.Cross(b), riseC).Scale(1 / areaOf(2))
	best, most := -1, float64(proud*slop)
	for i := 3; i < len(points); i++ {
		below := points[0].Separation + slope.Dot(points[i].Position.Sub(origin)) - points[i].Separation
		if below > most && points[i].Separation < slop {
			best, most = i, below
		}
	}
	if best < 0 {
		return count
	}
	points[3], points[best] = points[best], points[3]
	return 4
}
