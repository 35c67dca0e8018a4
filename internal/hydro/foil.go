package hydro

import (
	"cmp"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

// Foil is a thin plate with water on both sides, such as a keel or a rudder. Its panel is the plane midway between them.
type Foil struct {
	Panel
	Thickness float64
	// Root points to the edge that is fixed to something, and is as long as the area of that joint.
	Root   geom.Vec3
	Region int
}

// blade is one piece's part of a foil, or several that have been joined.
type blade struct {
	shape.Moments
	normal, root geom.Vec3
	thickness    float64
	bounds       geom.Box
}

// markFoil marks the broad sides of a thin piece's wet patches, as far as both of them are wet, and returns their blade.
func (p *piece) markFoil(wet []patch) (b blade) {
	const (
		thin      = 0.25 // the least extent, over the next least
		broadside = 0.9  // the cosine between a broad side and the thin axis
	)
	half := p.Shape.Core().Half().Add(geom.Splat(p.Shape.Radius()))
	axis := half.Neg().Major()
	if half.At(axis) > thin*half.With(axis, half.Greatest()).Least() {
		return b
	}
	b.normal = p.Pose.Rotation.Rotate(geom.Axis(axis))
	var front, back shape.Moments
	for i := range wet {
		patch := &wet[i]
		b.root = b.root.AddScaled(patch.normal, -patch.moments.Amount) // A whole skin would sum to zero.
		if cos := patch.normal.Dot(b.normal); cos > broadside {
			front.Add(&patch.moments)
		} else if cos < -broadside {
			back.Add(&patch.moments)
		}
	}
	lesser, greater := min(front.Amount, back.Amount), max(front.Amount, back.Amount)
	if lesser <= 0 {
		return blade{}
	}
	for i := range wet {
		if math.Abs(wet[i].normal.Dot(b.normal)) > broadside {
			wet[i].foil = lesser / greater
		}
	}
	front.Add(&back)
	b.Moments = front.Scaled(lesser / front.Amount)
	b.root = b.root.Reject(b.normal)
	b.thickness, b.bounds = 2*half.At(axis), p.bounds
	return b
}

// continues reports whether two blades are parts of one plate.
func (b *blade) continues(other *blade) bool {
	const parallel = 0.99
	thickness := max(b.thickness, other.thickness)
	inPlane := math.Abs(other.Center().Sub(b.Center()).Dot(b.normal)) < thickness
	return inPlane && math.Abs(b.normal.Dot(other.normal)) > parallel && b.bounds.Grown(float64(thickness/2)).Overlaps(other.bounds)
}

func (b *blade) join(other *blade) {
	b.Add(&other.Moments)
	b.root = b.root.Add(other.root)
	b.thickness = max(b.thickness, other.thickness)
	b.bounds = b.bounds.Union(other.bounds)
}

// findFoils joins the blades that make one plate, whose aspect ratio is that of the whole, and keeps the largest.
func (h *Hull) findFoils(blades []blade) {
	const mostBlades, mostFoils = 128, 12
	larger := func(a, b blade) int { return cmp.Compare(b.Amount, a.Amount) }
	slices.SortStableFunc(blades, larger)
	blades = blades[:min(len(blades), mostBlades)]
	for i := 0; i < len(blades); i++ {
		for k := i + 1; k < len(blades); k++ {
			if blades[i].continues(&blades[k]) {
				blades[i].join(&blades[k])
				blades = slices.Delete(blades, k, k+1)
				k = i // It may now reach those that it did not.
			}
		}
	}
	slices.SortStableFunc(blades, larger)
	for _, b := range blades[:min(len(blades), mostFoils)] {
		sum := panelSum{moments: b.Moments, area: b.normal.Scale(b.Amount)}
		h.Foils = append(h.Foils, Foil{Panel: sum.panel(), Thickness: b.thickness, Root: b.root, Region: h.RegionAt(b.Center())})
	}
}
