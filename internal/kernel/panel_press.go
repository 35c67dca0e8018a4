package kernel

import "github.com/clinker-physics/clinker/internal/geom"

// PanelForm is Σ c·(u − d·v − m·ω)² for a body's velocity v and spin ω, over elements that each have a coefficient c,
// a direction d, the moment m of that about the centre of mass, and a speed u of their own.
type PanelForm struct {
	Linear, Angular geom.Sym3 // Σ c·d·dᵀ and Σ c·m·mᵀ
	Coupling        geom.Mat3 // Σ c·d·mᵀ
	Pull, Twist     geom.Vec3 // Σ c·u·d and Σ c·u·m
	Rest            float64   // Σ c·u²
}

// PanelFormSums is a [PanelForm] by lanes.
type PanelFormSums struct {
	linear, angular symLanes
	coupling        matLanes
	pull, twist     vecLanes
	rest            lanes
}

func (s *PanelFormSums) accrue(i lane, direction, moment Vec, coefficient, speed float32) {
	force, torque := direction.scale(coefficient), moment.scale(coefficient)
	s.linear.accrueOuter(i, force, direction)
	s.angular.accrueOuter(i, torque, moment)
	s.coupling.x.accrue(i, force.scale(moment.X))
	s.coupling.y.accrue(i, force.scale(moment.Y))
	s.coupling.z.accrue(i, force.scale(moment.Z))
	s.pull.accrue(i, force.scale(speed))
	s.twist.accrue(i, torque.scale(speed))
	s.rest.accrue(i, coefficient*speed*speed)
}

// Total sums the lanes. Rounding could leave the form negative for a motion that no element resists, and that would
// drive a light body unstable. Each entry is off by a small share of the geometric mean of two on the diagonal, so
// raising the diagonal by several times that share rules it out.
func (s *PanelFormSums) Total(f *PanelForm) {
	const raised = 1 + 2e-6
	f.Linear, f.Angular = s.linear.tally(), s.angular.tally()
	f.Linear.Diagonal = f.Linear.Diagonal.Scale(raised)
	f.Angular.Diagonal = f.Angular.Diagonal.Scale(raised)
	f.Coupling = geom.Mat3{X: s.coupling.x.tally(), Y: s.coupling.y.tally(), Z: s.coupling.z.tally()}
	f.Pull, f.Twist = s.pull.tally(), s.twist.tally()
	f.Rest = s.rest.tally() * raised
}

// HullMotion is how a hull moves through the water, and how much that resists.
type HullMotion struct {
	Center, Linear, Angular Vec // the centre of mass, and its velocity and spin
	Up                      Vec

	Hub    Vec // the point about which it turns most easily
	Levers Vec // the share of its lever from there with which a face carries water round each axis
	Depths Vec // of the layer of water that moves with a face that looks along each axis

	Axis      Vec
	Recovered float32 // by how much less than its own slope a face meets the flow along the axis

	Pressure, Friction float32 // coefficients
	Creeping           float32 // the speed in a drag that is linear
}

// CarriedWater is what follows from a hull's added mass, besides its form.
type CarriedWater struct {
	Mass         geom.Sym3 // without the foils
	Heaving      float64   // kg, upward
	Surge, Twist geom.Vec3 // the force and torque with which the water's own acceleration pushes it
	Stirred      float64   // W, likewise
}

// PressureSums is all that the water does to wet panels, by lanes.
type PressureSums struct {
	Inertia, Damping, Drag PanelFormSums

	mass             symLanes
	heaving, stirred lanes
	surge, twist     vecLanes

	// The skin friction of the region at hand. Its points and their velocities are weighted by the coefficient.
	friction        lanes
	rubbed, sliding vecLanes
}

// Carried sums the lanes.
func (s *PressureSums) Carried() CarriedWater {
	return CarriedWater{
		Mass: s.mass.tally(), Heaving: s.heaving.tally(),
		Surge: s.surge.tally(), Twist: s.twist.tally(), Stirred: s.stirred.tally(),
	}
}

// pressPanels adds a wet panel's pressure, friction and added mass.
//
//kernel:export PressPanels
func pressPanels(p *WetPanels, s *PressureSums, hull *HullMotion, i lane) {
	normal, flow := p.normal.at(i), p.flow.at(i)
	arm := p.center.at(i).sub(hull.Center)
	velocity := hull.Linear.add(hull.Angular.cross(arm)).sub(flow)
	across := velocity.dot(normal)
	half := float32(p.density[i] * p.area[i] * 0.5)

	sliding := velocity.sub(normal.scale(across))
	friction := float32(half * hull.Friction * sqrt(sliding.dot(sliding)))
	s.friction.accrue(i, friction)
	s.rubbed.accrue(i, arm.scale(friction))
	s.sliding.accrue(i, sliding.scale(friction))

	// Only a face that meets the flow is pressed, and not by that part of it which the stern gives back.
	pressed := normal.sub(hull.Axis.scale(hull.Recovered * normal.dot(hull.Axis)))
	meeting := greater(velocity.dot(pressed), 0)
	s.Drag.accrue(i, pressed, arm.cross(pressed), half*hull.Pressure*meeting, flow.dot(pressed))

	lever := p.center.at(i).sub(hull.Hub).cross(normal).mul(hull.Levers)
	moment := hull.Hub.sub(hull.Center).add(normal.cross(lever)).cross(normal)
	mass := float32(2 * half * normal.mul(normal).dot(hull.Depths))
	s.Damping.accrue(i, normal, moment, half*hull.Creeping, flow.dot(normal))
	s.Inertia.accrue(i, normal, moment, mass, flow.dot(normal))

	s.mass.accrueOuter(i, normal.scale(mass*(1-p.foil[i])), normal)
	rising := normal.dot(hull.Up)
	s.heaving.accrue(i, mass*rising*rising)
	push := float32(mass * p.acceleration.at(i).dot(normal))
	s.surge.accrue(i, normal.scale(push))
	s.twist.accrue(i, moment.scale(push))
	s.stirred.accrue(i, -push*across)
}

// rubPanels ends a region, given any of its panels. Skin friction is slight, so one element of drag serves for them all.
//
//kernel:export RubPanels
func rubPanels(p *WetPanels, s *PressureSums, i lane) {
	const least = 1e-9 // N·s/m
	friction := s.friction[i]
	var share float32
	if friction > least {
		share = 1 / friction
	}
	sliding := s.sliding.at(i).scale(share)
	direction := sliding.scale(1 / sqrt(sliding.dot(sliding)+tiny))
	arm := s.rubbed.at(i).scale(share)
	s.Drag.accrue(i, direction, arm.cross(direction), friction, p.flow.at(i).dot(direction))

	s.friction[i] = 0
	s.rubbed.set(i, Vec{})
	s.sliding.set(i, Vec{})
}
