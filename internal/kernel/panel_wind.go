package kernel

import "github.com/clinker-physics/clinker/internal/geom"

// Windage sums the wind's pressure on a body's faces. That of each is its area times the square of the wind across it.
type Windage struct {
	Pressure      float64
	Force, Torque geom.Vec3
	Center        geom.Vec3 // times the pressure
}

// WindageSums is a [Windage] by lanes, and the surface of the water for each.
type WindageSums struct {
	waterLevels
	pressure              lanes
	force, torque, center vecLanes
}

// Total sums the lanes.
func (s *WindageSums) Total() Windage {
	return Windage{Pressure: s.pressure.tally(), Force: s.force.tally(), Torque: s.torque.tally(), Center: s.center.tally()}
}

// blowOnPanels adds the dry share of a panel.
//
//kernel:export BlowOnPanels
func blowOnPanels(p *HullPanels, s *WindageSums, apparent *Vec, i lane) {
	wet, wetCenter := p.wet(&s.waterLevels, 0, i)
	normal := p.normal.at(i)
	across := greater(-apparent.dot(normal), 0)
	whole := float32(p.area[i] * across * across)
	if wet >= 1 {
		whole = 0
	}
	pressure := float32(whole * (1 - wet))
	center := p.center.at(i).sub(wetCenter.scale(wet)).scale(whole)
	s.pressure.accrue(i, pressure)
	s.center.accrue(i, center)
	s.force.accrue(i, normal.scale(-pressure))
	s.torque.accrue(i, normal.cross(center))
}
