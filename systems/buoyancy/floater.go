package buoyancy

import (
	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// floater is what the system keeps for one body.
type floater struct {
	entity        ecs.Entity
	body          physics.Body // It is zero if the body has been set aside since a restore.
	key, revision uint64

	pieces    []hydro.Piece
	revisions []uint64 // of the pieces' parts
	stale     bool     // The hull is not that of the pieces.
	baker     hydro.Baker
	baked     *hydro.Hull

	coefficients
	hold

	// From the last tick in which it was awake.
	host *floater // in whose compartment it lies
	lift geom.Vec3
	immersion
}

type immersion struct {
	buoyancy  geom.Vec3 // the centre of the displaced water in body space, times its mass
	displaced float64   // kg
	speed     float64
	wet       bool
}

type coefficients struct{ pressure, friction, planing, damping, addedMass float64 }

// floaterOf returns a body's floater with its pieces up to date.
func (s *System) floaterOf(b physics.Body) *floater {
	f := s.record(b)
	if f.revision != b.Revision() {
		s.readPieces(f)
	}
	return f
}

func (s *System) record(b physics.Body) *floater {
	f := s.recordOf(b.Entity())
	f.body = b
	return f
}

// recordOf returns the floater that an entity has for as long as it has its key.
func (s *System) recordOf(entity ecs.Entity) *floater {
	id, key := int(entity.ID()), s.engine.Key(entity)
	if missing := id + 1 - len(s.floaters); missing > 0 {
		s.floaters = append(s.floaters, make([]*floater, missing)...)
	}
	if f := s.floaters[id]; f == nil || f.entity != entity || f.key != key {
		s.floaters[id] = &floater{entity: entity, key: key}
		s.all = append(s.all, s.floaters[id])
	}
	return s.floaters[id]
}

// sweep frees a few floaters of entities that have gone.
func (s *System) sweep() {
	perTick := 8 + len(s.all)/64
	for range min(perTick, len(s.all)) {
		s.swept = (s.swept + 1) % len(s.all)
		f, last := s.all[s.swept], len(s.all)-1
		slot := &s.floaters[f.entity.ID()]
		if *slot == f && s.engine.Key(f.entity) != f.key {
			*slot = nil
		}
		if *slot != f {
			s.all[s.swept], s.all[last] = s.all[last], nil
			s.all = s.all[:last]
		}
	}
}

func (s *System) readPieces(f *floater) {
	f.revision = f.body.Revision()
	count, changed, declared := 0, false, f.declared
	for part := range f.body.Parts() {
		air := hydro.Solid
		if len(declared) > 0 && declared[0].entity == part.Entity() {
			air, declared = declared[0].air, declared[1:]
		} else if !part.Buoyant() {
			continue
		}
		if count == len(f.pieces) {
			f.pieces, f.revisions = append(f.pieces, hydro.Piece{}), append(f.revisions, 0)
		}
		if f.revisions[count] != part.Revision() {
			piece := s.pieceOf(part, air)
			changed = changed || piece != f.pieces[count]
			f.pieces[count], f.revisions[count] = piece, part.Revision()
		}
		count++
	}
	if changed || count != len(f.pieces) {
		f.stale, f.compared = true, false
	}
	f.pieces, f.revisions = f.pieces[:count], f.revisions[:count]
}

func (s *System) pieceOf(part physics.Part, air hydro.Air) hydro.Piece {
	described, _ := part.Shape()
	return hydro.Piece{Key: s.engine.Key(part.Entity()), Pose: poseOf(part.Position(), part.Rotation()), Shape: s.shapeOf(described), Air: air}
}

func (f *floater) hull() *hydro.Hull {
	if f.stale {
		f.baked, f.stale = f.baker.Bake(f.pieces, f.survey.Survey), false
	}
	return f.baked
}

func poseOf(position mgl64.Vec3, q mgl64.Quat) geom.Pose {
	return geom.Pose{Position: geom.V(position), Rotation: geom.Q(q.W, q.V)}
}

func frameOf(b physics.Body) geom.Frame { return poseOf(b.Position(), b.Rotation()).Frame() }

func worldPose(p physics.Part) geom.Pose {
	return poseOf(p.Body().Position(), p.Body().Rotation()).Mul(poseOf(p.Position(), p.Rotation()))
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
		geometry := s.engine.Geometry(described)
		if s.hulls[geometry] == nil {
			const kept = 1024 // so that released ones do not pile up
			if len(s.hulls) == kept {
				clear(s.hulls)
			}
			vertices, faces := geometry.Faces()
			s.hulls[geometry] = shape.NewHull(geom.Vs(vertices), faces)
		}
		return shape.Shape{Kind: shape.Polytope, Size: size, Hull: s.hulls[geometry]}
	}
	return shape.NewBox(size)
}

func (s *System) readCoefficients(f *floater) {
	const most = 1e3
	f.coefficients = coefficients{pressure: 1, friction: 0.005, planing: 1, damping: 1, addedMass: 1}
	h := s.hydrodynamics.of(f.body.Entity())
	if h == nil {
		return
	}
	var fault check.First
	read := coefficients{
		pressure:  fault.Between("Hydrodynamics.PressureDrag", h.PressureDrag.Or(f.pressure), 0, most, ""),
		friction:  fault.Between("Hydrodynamics.SkinFriction", h.SkinFriction.Or(f.friction), 0, most, ""),
		planing:   fault.Between("Hydrodynamics.Lift", h.Lift.Or(f.planing), 0, most, ""),
		damping:   fault.Between("Hydrodynamics.Damping", h.Damping.Or(f.damping), 0, most, ""),
		addedMass: fault.Between("Hydrodynamics.AddedMass", h.AddedMass.Or(f.addedMass), 0, most, ""),
	}
	if s.sound(f.body.Entity(), &fault) { // If not, it floats on with the defaults.
		f.coefficients = read
	}
}
