package buoyancy

import (
	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
)

// floater is what the system keeps for one body.
type floater struct {
	body     physics.Body
	revision uint64

	pieces    []hydro.Piece
	revisions []uint64 // of the pieces' parts
	stale     bool     // The hull is not that of the pieces.
	baker     hydro.Baker
	baked     *hydro.Hull

	coefficients
}

type coefficients struct{ pressure, friction, lift, damping, addedMass float64 }

// floaterOf returns a body's floater with its pieces up to date.
func (s *System) floaterOf(b physics.Body) *floater {
	id := int(b.Entity().ID())
	if missing := id + 1 - len(s.floaters); missing > 0 {
		s.floaters = append(s.floaters, make([]*floater, missing)...)
	}
	f := s.floaters[id]
	if f == nil || f.body != b {
		f = &floater{body: b}
		s.floaters[id] = f
	}
	if f.revision != b.Revision() {
		f.revision = b.Revision()
		s.readPieces(f)
	}
	return f
}

// sweep frees a few floaters of bodies that have gone.
func (s *System) sweep() {
	const perTick = 8
	for range min(perTick, len(s.floaters)) {
		s.swept = (s.swept + 1) % len(s.floaters)
		if f := s.floaters[s.swept]; f != nil {
			if b, ok := s.engine.Body(f.body.Entity()); !ok || b != f.body {
				s.floaters[s.swept] = nil
			}
		}
	}
}

func (s *System) readPieces(f *floater) {
	count := 0
	for part := range f.body.Parts() {
		if !part.Buoyant() {
			continue
		}
		if count == len(f.pieces) {
			f.pieces, f.revisions = append(f.pieces, hydro.Piece{}), append(f.revisions, 0)
		}
		if f.revisions[count] != part.Revision() {
			described, _ := part.Shape()
			piece := hydro.Piece{Key: s.engine.Key(part.Entity()), Pose: poseOf(part.Position(), part.Rotation()), Shape: s.shapeOf(described)}
			f.stale = f.stale || piece != f.pieces[count]
			f.pieces[count], f.revisions[count] = piece, part.Revision()
		}
		count++
	}
	f.stale = f.stale || count != len(f.pieces)
	f.pieces, f.revisions = f.pieces[:count], f.revisions[:count]
}

func (f *floater) buoyant() bool { return len(f.pieces) > 0 }

func (f *floater) hull() *hydro.Hull {
	if f.stale {
		f.baked, f.stale = f.baker.Bake(f.pieces), false
	}
	return f.baked
}

func poseOf(position mgl64.Vec3, q mgl64.Quat) geom.Pose {
	return geom.Pose{Position: geom.V(position), Rotation: geom.Quat{X: q.V[0], Y: q.V[1], Z: q.V[2], W: q.W}}
}

func (s *System) shapeOf(described components.Shape) shape.Shape {
	size := geom.V(described.Size)
	switch described.Kind {
	case components.SphereShape:
		return shape.Shape{Kind: shape.Sphere, Size: size}
	case components.CapsuleShape:
		return shape.Shape{Kind: shape.Capsule, Size: size}
	case components.CylinderShape:
		return shape.Shape{Kind: shape.Cylinder, Size: size}
	case components.WedgeShape:
		return shape.Shape{Kind: shape.Polytope, Size: size, Hull: shape.Wedge}
	case components.HullShape:
		vertices, faces := s.engine.Geometry(described).Surface()
		return shape.Shape{Kind: shape.Polytope, Size: size, Hull: shape.NewHull(geom.Vs(vertices), faces)}
	}
	return shape.NewBox(size)
}

func (s *System) readCoefficients(f *floater) {
	const most = 1e3
	f.coefficients = coefficients{pressure: 1, friction: 0.005, lift: 1, damping: 1, addedMass: 1}
	h := (*components.Hydrodynamics)(s.component(f.body.Entity(), s.ids.hydrodynamics))
	if h == nil {
		return
	}
	var fault check.First
	read := coefficients{
		pressure:  fault.Between("Hydrodynamics.PressureDrag", h.PressureDrag.Or(f.pressure), 0, most, ""),
		friction:  fault.Between("Hydrodynamics.SkinFriction", h.SkinFriction.Or(f.friction), 0, most, ""),
		lift:      fault.Between("Hydrodynamics.Lift", h.Lift.Or(f.lift), 0, most, ""),
		damping:   fault.Between("Hydrodynamics.Damping", h.Damping.Or(f.damping), 0, most, ""),
		addedMass: fault.Between("Hydrodynamics.AddedMass", h.AddedMass.Or(f.addedMass), 0, most, ""),
	}
	if fault.Err != nil {
		s.engine.Report(f.body.Entity(), fault.Field, fault.Err) // It floats on, with the defaults.
	} else {
		f.coefficients = read
	}
}
