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
	Interior

	// From the last tick in which it was awake.
	Immersion
	Host    *Floater  // in whose compartment it lies
	Lift    geom.Vec3 // N
	Refused bool      // Some load was out of range.

	revision  uint64 // of the body
	pieces    []hydro.Piece
	revisions []uint64 // of the pieces' parts
	stale     bool     // The hull is not that of the pieces.
	baker     hydro.Baker
	hull      *hydro.Hull
}

// Immersion is how a body lies in the water.
type Immersion struct {
	Moment    geom.Vec3 // the centre of the displaced water in body space, times its mass
	Displaced float64   // kg
	Speed     float64   // against the water, as it came to the surface
	Wet       bool
}

// Coefficients scale the ways in which water resists a body.
type Coefficients struct{ Pressure, Friction, Planing, Damping, AddedMass float64 }

// DefaultCoefficients suit a boat.
var DefaultCoefficients = Coefficients{Pressure: 1, Friction: 0.005, Planing: 1, Damping: 1, AddedMass: 1}

// Displaces reports whether the body had any part that displaces water at the last [Floater.Update].
func (f *Floater) Displaces() bool { return len(f.pieces) > 0 }

// Update follows the edits of the body's parts.
func (f *Floater) Update() {
	if f.revision == f.Body.Revision {
		return
	}
	f.revision = f.Body.Revision
	count, changed := 0, false
	declared := f.Declared
	for _, part := range f.Body.Parts {
		air := hydro.Solid
		if len(declared) > 0 && declared[0].Key == part.Key {
			air = declared[0].Air
			declared = declared[1:]
		} else if !part.Displaces {
			continue
		}
		if count == len(f.pieces) {
			f.pieces = append(f.pieces, hydro.Piece{})
			f.revisions = append(f.revisions, 0)
		}
		if f.revisions[count] != part.Revision {
			piece := PieceOf(part, air)
			changed = changed || piece != f.pieces[count]
			f.pieces[count] = piece
			f.revisions[count] = part.Revision
		}
		count++
	}
	if changed || count != len(f.pieces) {
		f.stale = true
		f.compared = false
	}
	f.pieces, f.revisions = f.pieces[:count], f.revisions[:count]
}

// Redeclare has every part read again, after a change in which of them are compartments.
func (f *Floater) Redeclare() {
	clear(f.revisions)
	f.revision = 0
}

// PieceOf returns a part as a piece of a hull.
func PieceOf(part *body.Part, air hydro.Air) hydro.Piece {
	return hydro.Piece{Key: part.Key, Pose: part.Pose, Shape: part.Shape, Air: air}
}

// Hull returns the baked hull, or nil if nothing displaces.
func (f *Floater) Hull() *hydro.Hull {
	if f.stale {
		f.hull = f.baker.Bake(f.pieces, f.Survey.Survey)
		f.stale = false
	}
	return f.hull
}
