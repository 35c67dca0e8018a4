package main

import (
	"fmt"
	"math"

	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/systems/buoyancy"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/clinker-physics/clinker/viewer"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

var keys = []viewer.Binding{
	{Codes: []string{"ArrowUp", "ArrowDown"}, Label: "↑ ↓", Help: "drive ahead, astern"},
	{Codes: []string{"ArrowLeft", "ArrowRight"}, Label: "← →", Help: "steer"},
	{Codes: []string{"KeyW", "KeyA", "KeyS", "KeyD"}, Label: "W A S D", Help: "walk, shove, swim"},
	{Codes: []string{"Space", "KeyZ"}, Label: "Space, Z", Help: "jump, crouch"},
	{Codes: []string{"KeyV"}, Label: "V", Help: "follow boat or sailor"},
	{Codes: []string{"KeyC"}, Label: "C", Help: "drop a crate"},
	{Codes: []string{"KeyE"}, Label: "E", Help: "raise the sea"},
	{Codes: []string{"KeyX"}, Label: "X", Help: "knock out a plank"},
	{Codes: []string{"KeyB"}, Label: "B", Help: "add or mend a plank"},
	{Codes: []string{"KeyP"}, Label: "P", Help: "pump"},
	{Codes: []string{"KeyL"}, Label: "L", Help: "hoist a load aloft"},
	{Codes: []string{"KeyR"}, Label: "R", Help: "reset"},
}

// game is the harbour under a player's keys.
type game struct {
	*harbour
	view *viewer.Viewer
	round
}

// round is what a reset forgets.
type round struct {
	onFoot  bool
	waves   int
	added   int
	knocked [][]any // the components of each plank that is out

	statics   buoyancy.Hydrostatics
	staticsOf struct {
		revision uint64
		water    float64
		time     float64
	}
}

var seas = []float64{0, 0.3, 0.7, 1.3, 2.2}

func newGame(h *harbour, hosts ...string) *game {
	g := &game{harbour: h}
	config := viewer.Config{Title: "Clinker", Water: h.water, Hosts: hosts, Keys: keys, Panel: g.panel}
	g.view = viewer.New(h.engine, h.schedule, config)
	h.schedule.Add(clinker.Input, clinker.SystemFunc(func(*ecs.World) { g.control() }))
	return g
}

func (g *game) axis(positive, negative string) (value float64) {
	if g.view.Held(positive) {
		value++
	}
	if g.view.Held(negative) {
		value--
	}
	return value
}

func (g *game) control() {
	if g.view.Pressed("KeyR") {
		g.world.Reset()
		g.populate()
		g.round = round{}
	}
	boat, afloat := g.engine.Body(g.boat)
	if !afloat { // It has not been folded yet, or nothing is left of it.
		return
	}
	g.drive(boat.Mass() * 1.5 * g.axis("ArrowUp", "ArrowDown"))
	g.steer(0.5 * g.axis("ArrowRight", "ArrowLeft"))
	g.moveSailor()
	if hollow := clinker.Get[components.Hollow](&g.world, g.boat); hollow != nil {
		hollow.Pump = 0.4 * g.axis("KeyP", "")
	}
	if g.onFoot {
		g.view.Follow(g.sailor)
	} else {
		g.view.Follow(g.boat)
	}

	if g.view.Pressed("KeyV") {
		g.onFoot = !g.onFoot
	}
	if g.view.Pressed("KeyC") {
		along := boat.Rotation().Rotate(vec{-1.2 + math.Sin(7*g.engine.Time()), 0, 0})
		g.dropCrate(boat.CenterOfMass().Add(along).Add(vec{0, 3, 0}))
	}
	if g.view.Pressed("KeyE") {
		g.waves = (g.waves + 1) % len(seas)
	}
	if g.view.Pressed("KeyX") {
		g.knockOut(boat)
	}
	if g.view.Pressed("KeyB") {
		g.addPlank()
	}
	if g.view.Pressed("KeyL") {
		g.hoist(250)
	}
	// The sea rises gradually, or it would jump over the gunwale.
	if g.seaHeight != seas[g.waves] {
		g.raiseSea(g.seaHeight + mgl64.Clamp(seas[g.waves]-g.seaHeight, -0.01, 0.005))
	}
}

func (g *game) moveSailor() {
	sin, cos := math.Sincos(g.view.Heading())
	wish := clinker.Get[components.Character](&g.world, g.sailor)
	wish.Velocity = vec{cos, 0, sin}.Mul(g.axis("KeyW", "KeyS")).Add(vec{-sin, 0, cos}.Mul(g.axis("KeyD", "KeyA")))
	wish.Crouch = g.view.Held("KeyZ")
	if wish.Velocity.Len() > 0 {
		wish.Velocity = wish.Velocity.Normalize().Mul(2.5)
	}
	if g.view.Pressed("Space") {
		wish.Jump = 5.5
	}
}

// knockOut removes the plank that was clicked on, or else one near the waterline.
func (g *game) knockOut(boat physics.Body) {
	plank := g.view.Selected()
	if _, there := g.engine.Part(plank.Part); !there || plank.Body != g.boat {
		from := boat.Position().Add(boat.Rotation().Rotate(vec{0.6*float64(len(g.knocked)%4) - 1, 0.08, -5}))
		own := physics.Filter{Accept: func(p physics.Part) bool { return p.Body() == boat }}
		hit, _ := g.engine.Raycast(physics.Ray{Origin: from, Direction: boat.Rotation().Rotate(vec{0, 0, 1})}, own)
		plank = hit.Ref
	}
	part, ok := g.engine.Part(plank.Part)
	if !ok || plank.Part == g.boat || part.Mass() == 0 {
		return
	}
	shape, _ := part.Shape()
	place := components.Transform{Position: part.Position(), Rotation: part.Rotation()}
	g.knocked = append(g.knocked, append(timber(place, shape, pine), look("new plank", cream)))
	if g.engine.Detach(plank.Part) == nil {
		// It is knocked clear, and collides with nothing while it slips out between its neighbours.
		clinker.Set(&g.world, plank.Part, components.Collider{Layers: 2, Mask: 2})
		g.engine.Push(plank.Part, physics.VelocityChange, boat.Rotation().Rotate(vec{0, 1, math.Copysign(3, part.Position().Z())}))
	}
}

// addPlank fills the last hole, or else builds the sides higher.
func (g *game) addPlank() {
	aboard := components.Parent{Entity: g.boat}
	if last := len(g.knocked) - 1; last >= 0 {
		g.engine.Spawn(append(g.knocked[last], aboard)...)
		g.knocked = g.knocked[:last]
		return
	}
	// The sides take turns, and a course is six planks long.
	side := float64(g.added%2*2 - 1)
	along := 0.2*float64(g.added/2%6) - 0.6
	course := float64(g.added / 12)
	from, to := hullPoint(along, side), hullPoint(along+0.2, side)
	up := vec{0, 0.2, 0}
	bottom, top := up.Mul(course), up.Mul(course+1)
	place, shape := board([4]vec{from.Add(bottom), to.Add(bottom), to.Add(top), from.Add(top)}, 0.035, 0.012)
	g.engine.Spawn(append(timber(place, shape, pine), look("washboard", cream), aboard)...)
	g.added++
}

func (g *game) panel() viewer.Panel {
	boat, afloat := g.engine.Body(g.boat)
	if !afloat {
		return viewer.Panel{}
	}
	// The curve takes a few milliseconds, so it is drawn again only when it has changed.
	of := &g.staticsOf
	now := g.engine.Time()
	if of.revision == 0 || now > of.time+1 && (of.revision != boat.Revision() || math.Abs(of.water-g.waterAboard()) > 0.1) {
		of.revision = boat.Revision()
		of.water = g.waterAboard()
		of.time = now
		g.statics, _ = g.water.Hydrostatics(g.boat, 0) // With nothing left to float, the curve is flat.
	}
	reading := func(name, format string, value float64) viewer.Reading {
		return viewer.Reading{Name: name, Value: fmt.Sprintf(format, value)}
	}
	return viewer.Panel{
		Readings: []viewer.Reading{
			reading("draft", "%.2f m", g.draft()),
			reading("heel", "%.1f°", g.heel()),
			reading("speed", "%.2f m/s", boat.Velocity().Linear.Len()),
			reading("water aboard", "%.2f m³", g.waterAboard()),
			reading("waves", "%.1f m", g.seaHeight),
			reading("metacentric height", "%.2f m", g.statics.MetacentricHeight),
		},
		CurveTitle: "righting arm in m, 0° to 180°",
		Curve:      g.statics.RightingArms[:],
	}
}
