package character_test

import (
	"math"
	"slices"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/internal/steady"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/character"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

const (
	g      = 9.81
	degree = math.Pi / 180
)

type vec = mgl64.Vec3

// stage is a world with one character in it.
type stage struct {
	*physicstest.World
	player ecs.Entity
}

func newStage(t *testing.T, feet vec) stage {
	w := physicstest.New(t, physics.Config{})
	return stage{w, character.Spawn(w.Engine, feet, c.Character{})}
}

func (s stage) ask() *c.Character { return clinker.Get[c.Character](s.World.World, s.player) }
func (s stage) at() vec           { return s.Body(s.player).Position() }

func (s stage) state() character.State {
	state, _ := s.Characters.State(s.player)
	return state
}

func (s stage) block(at vec, shape c.Shape) { s.Spawn(c.Transform{Position: at}, shape, c.Collider{}) }

func (s stage) raft(more ...any) ecs.Entity {
	s.Spawn(c.Water{})
	return s.Spawn(append([]any{c.Body{}, c.Box(2, 0.25, 1), c.Collider{}, c.Mass{Density: 500}, c.Buoyant{}}, more...)...)
}

func TestCharacterHeelsARaftWithoutJitter(t *testing.T) {
	const mass, off = 80.0, 0.8
	s := newStage(t, vec{0, 0.25, off})
	raft := s.raft(c.Body{NeverSleep: true})
	s.Run(15)
	draft := (2000 + mass) / 8000
	metacentric := 4/(12*draft) + draft/2 - (2000*0.25+mass*0.5)/(2000+mass) // Its weight acts at its feet.
	s.Want("draft", 0.25-s.Body(raft).Position().Y(), draft, 0.0005)
	s.Want("heel", math.Asin(s.Body(raft).Rotation().Rotate(vec{0, 1, 0}).Z()), mass*off/(2000+mass)/metacentric, 0.1*degree)
	settled := s.state()
	s.During(5, func() { s.WantVector("place on deck", s.state().Local.Position, settled.Local.Position, 0.001) })
	if !settled.Standing || settled.Ground != (physics.Ref{Part: raft, Body: raft}) {
		t.Errorf("%+v", settled)
	}
}

func TestWalkingMovesTheRaftBackAndPushingAWallDoesNot(t *testing.T) {
	s := newStage(t, vec{-1.5, 0.25, 0})
	raft := s.raft(c.Inviscid(), clinker.Child{c.At(1.85, 1.25, 0), c.Box(0.05, 1, 1), c.Collider{}})
	s.Tick(1)
	s.ask().Velocity = vec{1, 0, 0}
	var back float64
	s.During(14, func() {
		s.Want("momentum", 80*s.Body(s.player).Velocity().Linear.X()+2000*s.Body(raft).Velocity().Linear.X(), 0, 1)
		if s.Engine.Time() > 4 {
			back -= s.Body(raft).Position().X() / 600
		}
	})
	s.Want("distance walked", s.state().Local.Position.X()+1.5, 3, 0.05)
	s.Want("how far the raft went back", back, 3*80/2080.0, 0.05*0.115)
}

func TestCharacterRidesAndJumpsOnAMovingDeck(t *testing.T) {
	for _, far := range []float64{0, 20_000} {
		s := newStage(t, vec{far + 1.5, 0, far})
		motion := c.Velocity{Linear: vec{5, 0, 0}, Angular: vec{0, 0.5, 0}}
		deck := s.Spawn(c.Body{Kind: c.Kinematic}, c.At(far, -0.1, far), c.Box(4, 0.1, 4), c.Collider{}, motion)
		s.Set(s.player, c.Velocity{Linear: vec{5, 0, -0.75}})
		s.During(60, func() { s.WantVector("place on deck", s.state().Local.Position, vec{1.5, 1, 0}, 0.01) })

		s.Set(deck, c.Velocity{Linear: motion.Linear})
		s.Run(1)
		from := s.state().Local.Position
		s.ask().Jump = 4
		took := s.Until(2, "the landing", func() bool { return s.state().Local.Position.Y() < from.Y()+0.001 })
		s.Want("time in the air", took, 2*4/g, 1.0/60)
		s.Run(0.2)
		s.WantVector("where it landed", s.state().Local.Position, from, 0.02)
	}
}

func TestCharacterRidesAHeavingDeck(t *testing.T) {
	s := newStage(t, vec{1, 0.25, 0.3})
	s.raft()
	s.Spawn(c.Water{Level: 1e-9, Waves: [c.MaxWaves]c.Wave{{Amplitude: 0.3, Length: 30, Heading: 0.5}}})
	s.Run(10)
	foot := func() vec { // The capsule stays upright while the deck tilts under it.
		local := s.state().Local
		return local.Position.Add(local.Rotation.Rotate(vec{0, -0.6, 0}))
	}
	from := foot()
	s.During(30, func() { s.WantVector("place on deck", foot(), from, 0.01) })
}

func TestCharacterClimbsStepsButNotWalls(t *testing.T) {
	for rise, climbs := range map[float64]bool{0.1: true, 0.2: true, 0.34: true, 0.45: false} {
		s := newStage(t, vec{})
		s.block(vec{}, c.Plane())
		for i := range 4 {
			s.block(vec{21 + 0.4*float64(i), rise * (float64(i) + 0.5), 0}, c.Box(20, rise/2, 2))
		}
		s.ask().Velocity = vec{1.5, 0, 0}
		s.During(5, func() { s.WantBetween("height", s.at().Y()-0.9, -0.01, 4*rise+0.1) })
		if climbs {
			s.Want("height at the top", s.at().Y()-0.9, 4*rise, 0.005)
		} else {
			s.WantPosition(s.player, vec{0.7, 0.9, 0}, 0.01)
		}
	}
}

func TestCharacterRespectsItsSlopeLimit(t *testing.T) {
	for _, slope := range []float64{20 * degree, 45 * degree, 56 * degree} {
		s := newStage(t, vec{})
		s.block(vec{}, c.Plane())
		s.block(vec{11, 10 * math.Tan(slope), 0}, c.Wedge(10, 10*math.Tan(slope), 2))
		s.ask().Velocity = vec{2, 0, 0}
		s.Run(4)
		if slope > 50*degree {
			s.WantBetween("height against a steep slope", s.at().Y()-0.9, -0.01, 0.3)
			continue
		}
		s.Want("speed up the slope", s.Body(s.player).Velocity().Linear.Len(), 2, 0.02)
		s.ask().Velocity = vec{}
		s.Until(3, "sleep", func() bool { return !s.Body(s.player).Awake() })
	}
}

func TestCharacterStaysCrouchedUnderABeam(t *testing.T) {
	s := newStage(t, vec{})
	s.block(vec{}, c.Plane())
	s.block(vec{2, 1.5, 0}, c.Box(1, 0.1, 2))
	s.ask().Velocity = vec{1, 0, 0}
	s.Run(2)
	s.WantBetween("stopped by the beam at", s.at().X(), 0.6, 0.8)
	s.ask().Crouch = true
	s.Run(1)
	s.ask().Crouch = false
	s.Run(0.5)
	s.Want("height under the beam", s.at().Y(), 0.6, 0.005)
	s.Run(2)
	s.Want("height beyond it", s.at().Y(), 0.9, 0.005)
}

func TestCharacterShovesWithBoundedForce(t *testing.T) {
	const mass = 5000
	s := newStage(t, vec{})
	s.block(vec{}, c.Plane())
	load := s.Spawn(c.Body{}, c.At(1.3, 1, 0), c.Box(1, 1, 1), c.Collider{Friction: c.Some(0.0)}, c.Mass{Kilograms: mass})
	s.ask().Velocity = vec{5, 0, 0}
	s.Run(2)
	want := 1.5 * 80 * g * 2 / (mass + 80)
	s.Want("speed", s.Body(load).Velocity().Linear.X(), want, 0.02*want)
}

func TestCharacterSwimsInOpenWaterAndIsDryInAHull(t *testing.T) {
	s := newStage(t, vec{0, 1, 0})
	s.Spawn(c.Water{})
	s.ask().Velocity = vec{1, 0, 0}
	s.Run(10)
	s.WantVelocity(s.player, vec{1, 0, 0}, vec{}, 0.01)
	s.WantBetween("the top of its head", s.at().Y()+0.9, 0.2, 0.6)
	swimming := s.state()

	s.Spawn(c.Body{Kind: c.Static}, c.At(0, -2, 9), c.Box(2, 0.1, 2), c.Collider{}, clinker.Child{c.At(0, 1.6, 0), c.Box(2, 1.5, 2), c.Compartment{Open: true}})
	s.Set(s.player, c.At(0, -1, 9), c.Character{}, c.Velocity{})
	s.Run(3)
	s.WantPosition(s.player, vec{0, -1, 9}, 0.02)
	if dry := s.state(); !swimming.Swimming || dry.Swimming || !dry.Standing {
		t.Errorf("in the sea %+v, in the hull %+v", swimming, dry)
	}
	s.ask().Velocity = vec{0.1, 0, 0}
	s.Tick(5)
	s.Want("allocations in 50 ticks", steady.Allocations(50, func() { s.Schedule.Update(s.World.World) }, func() {}), 0, 0)
}

// did reports whether the last tick had an event of some kind for the character.
func (s stage) did(kind character.EventKind) bool {
	return slices.ContainsFunc(s.Characters.Events(), func(e character.Event) bool { return e.Character == s.player && e.Kind == kind })
}
