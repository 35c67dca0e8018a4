package water

import (
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
)

// Floater is one body as the water sees it.
type Floater struct {
	Body *body.Body
	Coefficients
	*Interior // nil unless it has compartments or is hollow

	// From the last tick in which it was awake.
	Immersion
	Host    *Floater  // in whose compartment it lies
	Lift    geom.Vec3 // N
	Refused bool      // Some load was out of range.

	// Paid is how many of its pieces the budget for baking has paid for, or zero if it has only a few.
	Paid int

	revision uint64    // of the body, when the form was last read
	aired    []aired   // the parts that were compartments then
	form     *Form     // nil if nothing displaces
	topsides *topsides // nil until there is wind
	baked    recipe    // of the hull
	hull     *hydro.Hull
}

type aired struct {
	key uint64
	air hydro.Air
}

// Immersion is how a body lies in the water.
type Immersion struct {
	Moment    geom.Vec3 // the centre of the displaced water in body space, times its mass
	Displaced float64   // kg
	Speed     float64   // against the water, as it came to the surface
	Wet       bool
}

// Coefficients scale the ways in which water resists a body.
type Coefficients struct {
	Pressure, Lifting, Damping, AddedMass float64
	Friction                              float64 // negative if it follows from the Reynolds number
}

// DefaultCoefficients suit a boat.
var DefaultCoefficients = Coefficients{Pressure: 1, Friction: -1, Lifting: 1, Damping: 1, AddedMass: 1}

// Displaces reports whether the body had any part that displaces water at the last [Baker.Follow].
func (f *Floater) Displaces() bool { return f.form != nil }

// Bounds returns a box in the world around the parts of a body that displace water. f is its floater, or nil.
func Bounds(b *body.Body, f *Floater) geom.Box {
	frame := b.Pose().Frame()
	if f != nil && f.form != nil && f.revision == b.Revision {
		return frame.Bound(f.form.bounds)
	}
	box := geom.Nowhere
	for _, part := range b.Parts {
		if part.Displaces {
			box = box.Union(frame.Bound(part.Bounds()))
		}
	}
	return box
}

// Rest lets go of a hull that is quick to bake again, since a world may have very many crates asleep.
func (f *Floater) Rest() {
	const few = 4
	if f.Interior == nil && f.form != nil && len(f.form.Pieces) <= few {
		f.revision = 0
		f.form, f.hull = nil, nil
		f.topsides = nil
		f.baked = recipe{}
	}
}

// PieceOf returns a part as a piece of a hull.
func PieceOf(part *body.Part, air hydro.Air) hydro.Piece {
	// Pieces that compare equal share one hull, so they must have the same bits. Adding zero makes −0 into 0.
	q := part.Pose.Rotation
	rotation := geom.Quat{X: q.X + 0, Y: q.Y + 0, Z: q.Z + 0, W: q.W + 0}
	pose := geom.Pose{Position: part.Pose.Position.Add(geom.Vec3{}), Rotation: rotation}
	return hydro.Piece{Pose: pose, Shape: part.Shape, Air: air}
}
