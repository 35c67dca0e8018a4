package collide

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// separateBoxes tries the fifteen axes that can separate two boxes, in a's space.
func separateBoxes(a, b *Convex, margin float64) Axis {
	axesA := &a.Frame.Axes
	halfA, halfB := a.Shape.Size, b.Shape.Size
	// r holds b's axes. With spans = |r|, a box reaches along an axis by a row or column of spans times its half extents.
	r := geom.Mat3{X: axesA.Unapply(b.Frame.Axes.X), Y: axesA.Unapply(b.Frame.Axes.Y), Z: axesA.Unapply(b.Frame.Axes.Z)}
	spans := geom.Mat3{X: r.X.Abs(), Y: r.Y.Abs(), Z: r.Z.Abs()}
	offset := axesA.Unapply(b.Frame.Origin.Sub(a.Frame.Origin))

	// The faces of a, then those of b.
	gaps := offset.Abs().Sub(halfA).Sub(spans.Apply(halfB))
	i := gaps.Major()
	normal, separation := geom.Axis(i), gaps.At(i)
	gaps = r.Unapply(offset).Abs().Sub(halfB).Sub(spans.Unapply(halfA))
	if j := gaps.Major(); gaps.At(j) > separation+kernel.AxisBias {
		normal, separation = r.Column(j), gaps.At(j)
	}

	edgeA, edgeB := -1, -1
	toBeat := separation + kernel.AxisBias
	h := halfB.Array()
	for j := 0; j < 3 && separation <= margin; j++ {
		// Each component is the test for one of a's edges crossed with b's edge j.
		j1, j2 := (j+1)%3, (j+2)%3
		edge, span := r.Column(j), spans.Column(j)
		reachA := geom.Vec3{
			X: float64(halfA.Y*span.Z) + float64(halfA.Z*span.Y),
			Y: float64(halfA.Z*span.X) + float64(halfA.X*span.Z),
			Z: float64(halfA.X*span.Y) + float64(halfA.Y*span.X),
		}
		gaps := edge.Cross(offset).Abs().Sub(reachA).AddScaled(spans.Column(j2), -h[j1]).AddScaled(spans.Column(j1), -h[j2])
		for i, gap := range gaps.Array() {
			const parallel = 1e-6
			lengthSq := 1 - float64(edge.At(i)*edge.At(i))
			// This is gap/length > toBeat in signed squares, so that only a winner costs a square root.
			if lengthSq > parallel && gap*math.Abs(gap) > toBeat*math.Abs(toBeat)*lengthSq {
				edgeA, edgeB = i, j
				separation = gap / math.Sqrt(lengthSq)
				toBeat = separation
			}
		}
	}
	if edgeA >= 0 {
		normal = geom.Axis(edgeA).Cross(r.Column(edgeB)).Unit()
	}
	axis := Axis{Normal: axesA.Apply(normal.Scale(sign(normal.Dot(offset)))), Separation: separation}
	if edgeA >= 0 && separation <= margin {
		fromA, toA := a.edge(axis.Normal, edgeA)
		fromB, toB := b.edge(axis.Normal.Neg(), edgeB)
		onA, onB := closestOnSegments(fromA, toA, fromB, toB)
		axis.Witness = onB
		axis.Witnessed = onB.Sub(onA).Reject(axis.Normal).LenSq() < margin*margin // Else the edges do not cross.
	}
	return axis
}

// edge returns the box's edge along one of its axes that lies farthest in direction.
func (c *Convex) edge(direction geom.Vec3, axis int) (from, to geom.Vec3) {
	corner := c.Shape.Support(c.Frame.Axes.Unapply(direction))
	return c.Frame.Apply(corner), c.Frame.Apply(corner.With(axis, -corner.At(axis)))
}
