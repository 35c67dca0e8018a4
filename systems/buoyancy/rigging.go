package buoyancy

import (
	"cmp"
	"errors"
	"math"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/water"
	"github.com/clinker-physics/clinker/systems/internal/core"
	"github.com/clinker-physics/clinker/systems/internal/store"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/mlange-42/arche/ecs"
)

// rigging reads propellers, sails and wind.
type rigging struct {
	engine     *physics.Engine
	parts      *core.Parts
	world      *water.World
	propellers store.Table[components.Propeller]
	sails      store.Table[components.Sail]
	winds      store.Table[components.Wind]
}

func newRigging(engine *physics.Engine, world *water.World) *rigging {
	g := &rigging{engine: engine, parts: core.Of(engine), world: world}
	g.winds.Open(engine.World())
	g.propellers.Open(engine.World())
	g.sails.Open(engine.World())
	return g
}

// fitting returns the part that a propeller or a sail is, or nil if it cannot act.
func (g *rigging) fitting(entity ecs.Entity, field string, fault *check.First) *body.Part {
	part := partOf(g.parts, entity, field, fault)
	if part != nil && part.Body.Kind != body.Dynamic {
		fault.Fail(field, errors.New("its body is not dynamic"))
	}
	if !g.parts.Problems.Sound(entity, fault) {
		return nil
	}
	return part
}

func (g *rigging) readPropeller(r store.Row[components.Propeller]) (part *body.Part, thrust geom.Vec3, radius float64) {
	var fault check.First
	thrust = fault.Vector("Propeller.Thrust", geom.V(r.Value.Thrust), 1e15, " N")
	radius = fault.Between("Propeller.Radius", cmp.Or(r.Value.Radius, 0.15), 1e-6, 1e3, " m")
	return g.fitting(r.Entity, "Propeller", &fault), thrust, radius
}

func (g *rigging) drivePropellers() {
	for _, r := range g.propellers.Rows(g.parts.Folder) {
		part, thrust, radius := g.readPropeller(r)
		if part == nil || thrust == (geom.Vec3{}) {
			continue
		}
		pose := worldPose(part)
		if wet := g.world.WetShare(part.Body, pose.Position, radius); wet > 0 {
			force := pose.Rotation.Rotate(thrust.Scale(wet))
			g.engine.PushAt(store.EntityOf(part.Body.Tag), physics.Force, force.Array(), pose.Position.Array())
		}
	}
}

func (g *rigging) readWind() (wind geom.Vec3) {
	for _, r := range g.winds.Rows(g.parts.Folder) {
		var fault check.First
		velocity := fault.Vector("Wind.Velocity", geom.V(r.Value.Velocity), 1e3, " m/s")
		if g.parts.Problems.Sound(r.Entity, &fault) {
			wind = wind.Add(velocity)
		}
	}
	return wind
}

func (g *rigging) readSail(r store.Row[components.Sail]) (part *body.Part, area float64) {
	var fault check.First
	area = fault.Between("Sail.Area", r.Value.Area, 0, 1e6, " m²")
	return g.fitting(r.Entity, "Sail", &fault), area
}

func (g *rigging) check() {
	g.readWind()
	for _, r := range g.propellers.Rows(g.parts.Folder) {
		g.readPropeller(r)
	}
	for _, r := range g.sails.Rows(g.parts.Folder) {
		g.readSail(r)
	}
}

func (g *rigging) fillSails() {
	wind := g.readWind()
	for _, r := range g.sails.Rows(g.parts.Folder) {
		part, area := g.readSail(r)
		if part == nil || area == 0 {
			continue
		}
		b, pose := part.Body, worldPose(part)
		wet := g.world.WetShare(b, pose.Position, float64(math.Sqrt(area)/2)+1e-9)
		if wet == 1 {
			continue
		}
		if wind != (geom.Vec3{}) {
			g.engine.Wake(store.EntityOf(b.Tag))
			b.KeepAwake()
		}
		if !water.FillSail(b, pose, area, 1-wet, wind) {
			g.parts.Problems.Report(r.Entity, "Sail", body.ErrBadLoad)
		}
	}
}
