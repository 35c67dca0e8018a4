package buoyancy

import (
	"cmp"
	"errors"
	"math"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/mlange-42/arche/ecs"
)

const airDensity = 1.225 // kg/m³

// fitting returns the body that a propeller or a sail acts on, its pose in the world, and the
// share of it that is under water.
func (s *System) fitting(entity ecs.Entity, field string, radius float64, fault *check.First) (_ physics.Body, _ geom.Pose, wet float64, ok bool) {
	part, ok := s.placed(entity, field, fault)
	if ok && part.Body().Kind() != components.Dynamic {
		fault.Fail(field, errors.New("its body is not dynamic"))
	}
	if !s.sound(entity, fault) || !ok {
		return physics.Body{}, geom.Pose{}, 0, false
	}
	pose := worldPose(part)
	depth := s.sampleAround(pose.Position, part.Body(), s.time).height - pose.Position.Y
	return part.Body(), pose, geom.Clamp(0.5+depth/(2*radius), 0, 1), true
}

func (s *System) drivePropellers() {
	for _, r := range s.propeller.all() {
		var fault check.First
		thrust := fault.Vector("Propeller.Thrust", geom.V(r.value.Thrust), 1e15, " N")
		radius := fault.Between("Propeller.Radius", cmp.Or(r.value.Radius, 0.15), 1e-6, 1e3, " m")
		if b, pose, wet, ok := s.fitting(r.entity, "Propeller", radius, &fault); ok && wet > 0 && thrust != (geom.Vec3{}) {
			s.engine.PushAt(b.Entity(), physics.Force, pose.Rotation.Rotate(thrust.Scale(wet)).Array(), pose.Position.Array())
		}
	}
}

// fillSails treats a sail as the water treats a keel.
func (s *System) fillSails() {
	const pressure = 1.2
	var wind geom.Vec3
	for _, r := range s.wind.all() {
		var fault check.First
		if velocity := fault.Vector("Wind.Velocity", geom.V(r.value.Velocity), 1e3, " m/s"); s.sound(r.entity, &fault) {
			wind = wind.Add(velocity)
		}
	}
	for _, r := range s.sail.all() {
		var fault check.First
		area := fault.Between("Sail.Area", r.value.Area, 0, 1e6, " m²")
		b, pose, wet, ok := s.fitting(r.entity, "Sail", float64(math.Sqrt(area)/2)+1e-9, &fault)
		if !ok || wet == 1 || area == 0 {
			continue
		}
		if wind != (geom.Vec3{}) {
			s.engine.Wake(b.Entity())
			b.KeepAwake()
		}
		normal, apparent := pose.Rotation.Rotate(geom.Vec3{X: 1}), wind.Sub(geom.V(b.VelocityAt(pose.Position.Array())))
		drag := airDensity * area * (1 - wet) / 2 * plateDrag(pressure, foilSlope, math.Abs(apparent.Dot(normal)), apparent.Reject(normal).Len())
		b.Resist(&physics.Resistance{Point: pose.Position.Array(), Direction: normal.Array(), Flow: wind.Dot(normal), Drag: drag})
	}
}
