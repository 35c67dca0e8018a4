package character_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/character"
	"github.com/clinker-physics/clinker/systems/physics"
)

// stairs rise toward +x from some x, to a long landing.
func (s stage) stairs(from, rise, run float64, steps int) {
	s.block(vec{}, c.Plane())
	for i := range steps {
		s.block(vec{from + 500 + run*float64(i), rise * (float64(i) + 0.5), 0}, c.Box(500, rise/2, 900))
	}
}

func (s stage) velocity() vec { return s.Body(s.player).Velocity().Linear }

func (s stage) wantStanding(t *testing.T) {
	t.Helper()
	if !s.state().Standing {
		t.Fatalf("at %.2f s it is in the air at %.3f", s.Engine.Time(), s.at())
	}
}

func TestStairsAreTakenAtFullSpeedFromAnyAngle(t *testing.T) {
	for _, size := range []float64{0.1, 1, 8} {
		for _, speed := range []float64{0.3, 3, 8, 12} {
			for _, slant := range []float64{0, 45 * degree, 80 * degree} {
				w := physicstest.New(t, physics.Config{Gravity: c.Some(vec{0, -g * size, 0})})
				body := c.Character{Radius: 0.3 * size, Height: 1.8 * size, StepHeight: c.Some(0.35 * size)}
				s := stage{w, character.Spawn(w.Engine, vec{}, body)}
				s.stairs(size, 0.2*size, 0.3*size, 6)
				pace := vec{math.Cos(slant), 0, math.Sin(slant)}.Mul(speed * size)
				for _, top := range []float64{1.2 * size, 0} {
					s.ask().Velocity = pace
					s.Set(s.player, c.Velocity{Linear: pace})
					s.During(4*size/math.Abs(pace.X()), func() {
						s.wantStanding(t)
						s.WantVector("velocity", s.velocity(), pace, 0.03*pace.Len())
					})
					s.Want("height", s.at().Y()-0.9*size, top, 0.005*size)
					pace = pace.Mul(-1)
				}
			}
		}
	}
}

func TestStepIsDrawnAsAPartOfItsTick(t *testing.T) {
	s := newStage(t, vec{})
	s.stairs(1, 0.3, 0.3, 3)
	s.ask().Velocity = vec{3, 0, 0}
	s.Tick(1)
	last := s.at()
	s.During(1, func() {
		drawn, _ := s.Engine.RenderTransform(s.player, 0)
		s.WantVector("where the tick is drawn from", drawn.Position, last, 1e-6)
		last = s.at()
	})
}

func TestNoJumpIsLostOnStairs(t *testing.T) {
	for delay := range 24 {
		for _, from := range []vec{{0.5, 0, 0}, {3.5, 1.6, 0}} {
			s := newStage(t, from)
			s.stairs(1, 0.2, 0.3, 8)
			s.ask().Velocity = vec{math.Copysign(2, 2-from.X()), 0, 0}
			s.Tick(25 + delay)
			s.ask().Jump = 5
			s.Tick(1)
			s.Want("rising speed", s.velocity().Y(), 5-g/60, 0.01)
		}
	}
}

func TestCharacterKeepsToARoofAtARun(t *testing.T) {
	s := newStage(t, vec{-9, 0, 0})
	s.block(vec{}, c.Plane())
	for _, side := range []float64{0, math.Pi} {
		s.Spawn(c.Transform{Position: yaw(side).Rotate(vec{-2, 1.5, 0}), Rotation: yaw(side)}, c.Wedge(2, 1.5, 2), c.Collider{})
	}
	s.ask().Velocity = vec{7, 0, 0}
	s.During(3, func() {
		s.wantStanding(t)
		s.WantBetween("height over the roof", s.at().Y()-0.9-max(0, 3-0.75*math.Abs(s.at().X())), -0.1, 0.25)
	})
	s.WantBetween("the way that it came", s.at().X(), 6, 12)
}

func TestCharacterRunsOffACliffAsAStoneWould(t *testing.T) {
	s := newStage(t, vec{-3, 0, 0})
	s.block(vec{-5, -1, 0}, c.Box(5, 1, 2))
	s.ask().Velocity = vec{5, 0, 0}
	s.Until(2, "the fall", func() bool { return s.did(character.Fell) })
	s.Run(0.5)
	flown := s.at().X() / 5
	s.Want("height", s.at().Y()-0.9, -g*flown*flown/2, 0.1)
}

func TestCharacterStandsAtALedgeAndAcrossAGap(t *testing.T) {
	for _, over := range []float64{0.1, 0.22, 0.28} {
		for _, gap := range []float64{2 * over, 5} {
			s := newStage(t, vec{over, math.Sqrt(0.09-over*over) - 0.3, 0})
			s.block(vec{-2, -1, 0}, c.Box(2, 1, 2))
			s.block(vec{gap + 2, -1, 0}, c.Box(2, 1, 2))
			s.During(3, func() { s.wantStanding(t) })
			s.Want("place", s.at().X(), over, 0.005)
			s.WantAsleep(s.player)
			s.ask().Velocity = vec{-1, 0, 0}
			s.Run(1)
			s.Want("height, back on the ledge", s.at().Y(), 0.9, 0.005)
		}
	}
}

func TestWhatLiftsACharacterTakesItOffTheGround(t *testing.T) {
	for name, lift := range map[string]func(s stage){
		"a jet":      func(s stage) { s.Set(s.player, c.ConstantForce{Force: vec{0, 1.1 * 80 * g, 0}}) },
		"a blow":     func(s stage) { s.Engine.Push(s.player, physics.VelocityChange, vec{0, 4, 0}) },
		"a teleport": func(s stage) { clinker.Get[c.Transform](s.World.World, s.player).Position[1] += 0.3 },
	} {
		s := newStage(t, vec{})
		s.block(vec{}, c.Plane())
		s.ask().Velocity = vec{3, 0, 0}
		s.Run(1)
		lift(s)
		s.Until(1, name+" has lifted it", func() bool { return s.at().Y() > 0.9+0.25 })
	}
}

func TestRunningAtABankOrUnderARoofIsRunningAtAWall(t *testing.T) {
	for _, lean := range []float64{55 * degree, 80 * degree, 120 * degree, 160 * degree} {
		s := newStage(t, vec{-4, 0, 0})
		s.block(vec{}, c.Plane())
		s.Spawn(c.Transform{Position: vec{6, 0, 0}, Rotation: mgl64.QuatRotate(lean, vec{0, 0, 1})}, c.Plane(), c.Collider{})
		s.ask().Velocity = vec{6, 0, 0}
		s.During(4, func() {
			s.wantStanding(t)
			s.Want("height", s.at().Y(), 0.9, 0.01)
		})
		s.WantVelocity(s.player, vec{}, vec{}, 0.01)
	}
}

func TestCharacterCanJumpOutOfAWedge(t *testing.T) {
	s := newStage(t, vec{0, 1, 0})
	for _, lean := range []float64{65 * degree, -65 * degree} {
		s.Spawn(c.Transform{Rotation: mgl64.QuatRotate(lean, vec{0, 0, 1})}, c.Plane(), c.Collider{})
	}
	s.Run(2)
	s.wantStanding(t)
	s.ask().Jump = 4
	s.Tick(2)
	s.WantBetween("rising speed", s.velocity().Y(), 3.5, 4)
}

func TestStepWithNoHeadroomIsAWall(t *testing.T) {
	for _, from := range []float64{-3, 1} { // The ceiling begins before the step, or with it.
		s := newStage(t, vec{})
		s.stairs(1, 0.25, 1, 1)
		s.block(vec{from + 5, 2, 0}, c.Box(5, 0.1, 2))
		s.ask().Velocity = vec{2, 0, 0}
		s.Run(2)
		s.During(1, func() { s.WantPosition(s.player, vec{1 - math.Sqrt(0.09-0.05*0.05), 0.9, 0}, 0.006) })
	}
}

func TestCharacterKicksWhatIsLightAndStepsOnWhatIsNot(t *testing.T) {
	for mass, highest := range map[float64]float64{2: 0, 40: 0.3} {
		s := newStage(t, vec{})
		s.block(vec{}, c.Plane())
		s.Spawn(c.Body{}, c.At(1.5, 0.15, 0), c.Box(0.5, 0.15, 0.5), c.Collider{}, c.Mass{Kilograms: mass})
		s.ask().Velocity = vec{1.5, 0, 0}
		top := 0.0
		s.During(2, func() { top = max(top, s.at().Y()-0.9) })
		s.Want("the highest that it stood", top, highest, 0.03)
	}
}

func TestJumpFromABoardOnTheFloorLeavesItThere(t *testing.T) {
	s := newStage(t, vec{0, 0.04, 0})
	s.block(vec{}, c.Plane())
	board := s.Spawn(c.Body{}, c.At(0, 0.02, 0), c.Box(0.3, 0.02, 0.3), c.Collider{}, c.Mass{Kilograms: 1})
	s.Run(1)
	s.ask().Jump = 5
	s.Tick(2)
	s.WantBetween("rising speed", s.velocity().Y(), 4.5, 5)
	s.WantPosition(board, vec{0, 0.02, 0}, 0.005)
}

func TestCharacterThatIsPutInsideStepsOutWithNoSpeed(t *testing.T) {
	slab := func(s stage, lean float64) {
		s.Spawn(c.Transform{Rotation: mgl64.QuatRotate(lean, vec{0, 0, 1})}, c.Box(1, 0.1, 1), c.Collider{})
	}
	for name, bury := range map[string]func(s stage){
		"a box":         func(s stage) { s.block(vec{-0.4, 0.5, 0}, c.Box(0.5, 0.5, 0.5)) },
		"a great block": func(s stage) { s.block(vec{0, 3, 0}, c.Box(3, 3, 3)) },
		"crossed slabs": func(s stage) { slab(s, 75*degree); slab(s, -75*degree) },
		"a slot":        func(s stage) { s.block(vec{0.7, 2, 0}, c.Box(0.5, 2, 1)); s.block(vec{-0.7, 2, 0}, c.Box(0.5, 2, 1)) },
		"a low roof":    func(s stage) { s.block(vec{0, 1.6, 0}, c.Box(1, 0.2, 1)) },
		"a lorry":       func(s stage) { s.Spawn(c.Body{}, c.At(0.5, 1, 0), c.Box(1, 1, 3), c.Collider{}, c.Mass{}) },
		"a field": func(s stage) {
			field, _ := physics.NewHeightField(make([]float32, 4), 2, 9)
			s.block(vec{0, 0.7, 0}, s.Engine.AddGeometry(field))
		},
	} {
		for _, ticks := range []int{0, 60} { // It is spawned inside, or the thing is spawned around it.
			s := newStage(t, vec{})
			s.block(vec{}, c.Plane())
			s.Tick(ticks)
			bury(s)
			s.During(3, func() { s.WantBetween(name+": speed", s.velocity().Len(), 0, 1.5) })
			for _, hit := range s.Engine.Overlap(c.Capsule(0.3, 0.6), s.at(), mgl64.Quat{}, physics.Filter{Ignore: s.player}, nil) {
				s.WantBetween(name+": depth", hit.Depth, 0, 0.01)
			}
			s.wantStanding(t)
		}
	}
}

func TestCharacterFollowsGravityOntoAWall(t *testing.T) {
	s := newStage(t, vec{})
	s.block(vec{}, c.Plane())
	s.block(vec{4, 0, 0}, c.Box(1, 20, 20))
	s.Run(1)
	s.Engine.SetGravity(vec{g, 0, 0})
	s.ask().Velocity = vec{5, 0, 2} // Of this, x is now downward.
	s.Run(3)
	s.wantStanding(t)
	s.Want("its middle's distance from the wall", 3-s.at().X(), 0.9, 0.005)
	s.WantVector("its axis", s.Body(s.player).Rotation().Rotate(vec{0, 1, 0}), vec{-1, 0, 0}, 1e-4)
	s.WantVector("velocity", s.velocity(), vec{0, 0, 2}, 0.01)
	s.ask().Jump = 3
	s.Tick(1)
	s.Want("the jump", s.velocity().X(), -3+g/60, 0.01)
}

func TestCharacterDropsThroughWhatTheHookLetsIt(t *testing.T) {
	s := newStage(t, vec{0, 2, 0})
	s.block(vec{}, c.Plane())
	s.Spawn(c.At(0, 1.95, 0), c.Box(9, 0.05, 9), c.Collider{Hook: true})
	s.ask().Velocity = vec{1, 0, 0}
	s.Run(1)
	s.Engine.SetContactHook(func(contact *physics.Contact) { contact.Drop = true })
	s.Run(1.5)
	s.Want("height", s.at().Y(), 0.9, 0.005)
}

func TestLandingGivesItsSpeed(t *testing.T) {
	s := newStage(t, vec{0, 5, 0})
	s.block(vec{}, c.Plane())
	s.Until(2, "the landing", func() bool { return s.did(character.Landed) })
	landing := s.Characters.Events()[0]
	s.Want("speed", landing.Speed, math.Sqrt(2*g*5), g/60)
	if landing.Other != s.state().Ground {
		t.Errorf("it landed on %v", landing.Other)
	}
	s.During(1, func() { physicstest.WantEvents(s.World, s.Characters.Events()) })
}

func TestBeltCarriesACharacterAndItsJump(t *testing.T) {
	for _, speed := range []float64{0.1, 0.6, 3} {
		s := newStage(t, vec{})
		belt := c.Transform{Position: vec{0, -0.5, 0}, Rotation: yaw(math.Pi / 2)}
		s.Spawn(belt, c.Box(50, 0.5, 50), c.Collider{SurfaceVelocity: vec{0, 0, speed}})
		s.Run(1)
		from := s.at().X()
		s.Run(1)
		s.Want("the way that it rides", s.at().X()-from, speed, 0.01)
		s.ask().Jump = 4
		s.During(1.5, func() { s.Want("level speed", s.velocity().X(), speed, 0.01) })
	}
}

func TestLandingIsReportedThoughItJumpsAtOnce(t *testing.T) {
	s := newStage(t, vec{0, 5, 0})
	s.block(vec{}, c.Plane())
	s.Until(2, "it jumps", func() bool {
		s.ask().Jump = 4
		return s.did(character.Jumped)
	})
	first := s.Characters.Events()[0]
	if first.Kind != character.Landed {
		t.Fatalf("the events are %+v; want a landing first", s.Characters.Events())
	}
	s.Want("landing speed", first.Speed, math.Sqrt(2*g*5), 0.2)
}

func TestStairsOfLogsAreTakenAtFullSpeed(t *testing.T) {
	for _, log := range []c.Shape{c.Cylinder(0.12, 2), c.Capsule(0.12, 2)} {
		for _, speed := range []float64{1, 7} {
			s := newStage(t, vec{})
			s.stairs(3.8, 1.8, 0, 1)
			for i := range 10 {
				at := vec{1.14 + 0.28*float64(i), 0.06 + 0.18*float64(i), 0}
				s.Spawn(c.Transform{Position: at, Rotation: mgl64.QuatRotate(math.Pi/2, vec{1, 0, 0})}, log, c.Collider{})
			}
			for _, pace := range []vec{{speed, 0, 0}, {-speed, 0, 0}} {
				s.ask().Velocity = pace
				s.Set(s.player, c.Velocity{Linear: pace})
				s.During(5/speed, func() {
					s.wantStanding(t)
					s.Want("level speed", s.velocity().X(), pace.X(), 0.03*speed)
					s.WantBetween("rising speed", s.velocity().Y(), -math.Sqrt(2*g*0.18), 0.03*speed) // It may drop by a step.
				})
			}
		}
	}
}

func TestJumpFromABridgeOfLightPlanksIsWhole(t *testing.T) {
	s := newStage(t, vec{4.2, 0, 0})
	var last ecs.Entity
	for i := range 20 {
		x := 0.4 * float64(i)
		plank := s.Spawn(c.Body{}, c.At(x+0.2, -0.03, 0), c.Box(0.18, 0.025, 0.6), c.Collider{}, c.Mass{Kilograms: 2})
		s.Spawn(c.Hinge(last, plank, vec{x, -0.03, 0}, vec{0, 0, 1}))
		last = plank
	}
	s.Spawn(c.Hinge(last, ecs.Entity{}, vec{8, -0.03, 0}, vec{0, 0, 1}))
	s.Run(2)
	s.ask().Jump = 4
	s.Tick(1)
	s.Want("rising speed", s.velocity().Y(), 4-g/60, 0.2)
}
