package buoyancy

import (
	"cmp"
	"errors"
	"math"

	"github.com/mlange-42/arche/ecs"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/water"
	"github.com/clinker-physics/clinker/systems/internal/core"
	"github.com/clinker-physics/clinker/systems/internal/store"
	"github.com/clinker-physics/clinker/systems/physics"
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

// readPropeller returns it in its part's own space.
func (g *rigging) readPropeller(r store.Row[components.Propeller]) (*body.Part, water.Propeller) {
	var fault check.First
	p := water.Propeller{
		Thrust:     fault.Vector("Propeller.Thrust", geom.V(r.Value.Thrust), 1e15, " N"),
		Radius:     fault.Between("Propeller.Radius", cmp.Or(r.Value.Radius, 0.15), 1e-6, 1e3, " m"),
		Power:      fault.Between("Propeller.Power", r.Value.Power, 0, 1e15, " W"),
		PitchSpeed: fault.Between("Propeller.PitchSpeed", r.Value.PitchSpeed, 0, body.MaxSpeed, " m/s"),
	}
	return g.fitting(r.Entity, "Propeller", &fault), p
}

func (g *rigging) drivePropellers() {
	g.world.Jets.Clear()
	for _, r := range g.propellers.Rows(g.parts.Folder) {
		part, p := g.readPropeller(r)
		if part == nil || p.Thrust == (geom.Vec3{}) {
			continue
		}
		pose := worldPose(part)
		p.Center, p.Thrust = pose.Position, pose.Rotation.Rotate(p.Thrust)
		if force := g.world.Drive(part.Body, &p); force != (geom.Vec3{}) {
			g.engine.PushAt(store.EntityOf(part.Body.Tag), physics.Force, force.Array(), pose.Position.Array())
		}
	}
	g.world.Jets.Index()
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

func (g *rigging) readSail(r store.Row[components.Sail]) (*body.Part, water.Sail) {
	var fault check.First
	sail := water.Sail{
		Area:   fault.Between("Sail.Area", r.Value.Area, 0, 1e6, " m²"),
		Camber: fault.Between("Sail.Camber", r.Value.Camber.Or(0.1), 0, 0.25, ""),
		Aspect: fault.Between("Sail.Aspect", cmp.Or(r.Value.Aspect, 3), 0.1, 50, ""),
	}
	return g.fitting(r.Entity, "Sail", &fault), sail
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
	wind := g.world.Wind
	for _, r := range g.sails.Rows(g.parts.Folder) {
		part, sail := g.readSail(r)
		if part == nil || sail.Area == 0 {
			continue
		}
		b := part.Body
		sail.Pose = worldPose(part)
		wet := g.world.WetShare(sail.Pose.Position, float64(math.Sqrt(sail.Area)/2)+1e-9)
		if wet == 1 {
			continue
		}
		if wind != (geom.Vec3{}) {
			g.engine.Wake(store.EntityOf(b.Tag))
			b.KeepAwake()
		}
		if !sail.Fill(b, 1-wet, wind) {
			g.parts.Problems.Report(r.Entity, "Sail", body.ErrBadLoad)
		}
	}
}
