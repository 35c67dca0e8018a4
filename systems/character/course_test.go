package character_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/render"
	"github.com/clinker-physics/clinker/systems/character"
	"github.com/clinker-physics/clinker/systems/physics"
)

var courses = flag.Int("courses", 24, "how many random courses to walk")

type block struct {
	place c.Transform
	shape c.Shape
}

// course is a walled yard of stairs, ramps, gaps and corners, each on a plot of its own.
type course struct {
	*rand.Rand
	blocks []block
	plot   c.Transform
}

const yard, plot = 9.0, 6.0 // m, from the middle to a wall; across a plot

func (k *course) between(low, high float64) float64 { return low + (high-low)*k.Float64() }

func yaw(angle float64) mgl64.Quat { return mgl64.QuatRotate(angle, vec{0, 1, 0}) }

func (k *course) add(at vec, turn float64, shape c.Shape) {
	place := c.Transform{Position: k.plot.Position.Add(k.plot.Rotation.Rotate(at)), Rotation: k.plot.Rotation.Mul(yaw(turn))}
	k.blocks = append(k.blocks, block{place, shape})
}

func newCourse(random *rand.Rand) *course {
	k := &course{Rand: random, plot: c.Transform{Rotation: mgl64.QuatIdent()}}
	for i := range 4 {
		turn := float64(i) * math.Pi / 2
		k.add(yaw(turn).Rotate(vec{yard + 0.5, 3, 0}), turn, c.Box(0.5, 4, yard+1))
		k.add(yaw(turn).Rotate(vec{yard / 2, -0.5, yard / 2}), 0, c.Box(yard/2, 0.5, yard/2))
	}
	for i := range 9 {
		k.plot = c.Transform{Position: vec{float64(i%3-1) * plot, 0, float64(i/3-1) * plot}, Rotation: yaw(k.between(0, 7))}
		[]func(){k.stairs, k.ramps, k.gaps, k.corner}[(i+k.IntN(2))%4]()
	}
	return k
}

func (k *course) stairs() {
	height := 0.0
	for half := 2.0; half > 0.3; half -= k.between(0.22, 0.5) {
		rise := k.between(0.02, 0.28)
		k.add(vec{0, height + rise/2, 0}, 0, c.Box(half, rise/2, half))
		height += rise
	}
}

func (k *course) ramps() {
	top, height := k.between(0.01, 0.5), k.between(0.2, 1)
	k.add(vec{0, height / 2, 0}, 0, c.Box(top, height/2, 1.5))
	k.add(vec{k.between(-1.5, 1.5), 1.5, 1}, k.between(-1, 1), c.Box(0.05, 1.5, 0.5)) // a wall that stands on a slope
	for _, turn := range []float64{0, math.Pi} {
		run := min(2, height/math.Tan(k.between(10, 38)*degree))
		if k.IntN(4) == 0 {
			run = height / math.Tan(k.between(62, 80)*degree)
		}
		k.add(yaw(turn).Rotate(vec{-top - run/2, height / 2, 0}), turn, c.Wedge(run/2, height/2, 1.5))
	}
}

func (k *course) gaps() {
	for x := -2.0; x < 1.5; {
		width, height := k.between(0.05, 0.8), k.between(0.1, 0.28)
		k.add(vec{x + width/2, height / 2, 0}, 0, c.Box(width/2, height/2, 1.8))
		x += width + k.between(0.02, 0.7)
	}
}

func (k *course) corner() {
	angle := k.between(8, 70) * degree
	for _, turn := range []float64{angle, -angle} {
		k.add(yaw(turn).Rotate(vec{1, 1.5, 0}), turn, c.Box(1, 1.5, k.between(0.02, 0.2)))
	}
}

// parts returns the blocks, or one mesh of all their triangles.
func (k *course) parts(t *testing.T, engine *physics.Engine, meshed bool) (parts []any) {
	var all physics.Mesh
	for _, b := range k.blocks {
		parts = append(parts, clinker.Child{b.place, b.shape, c.Collider{}})
		mesh, _ := render.FromShape(engine, b.shape, render.Options{})
		for i, index := range mesh.Indices {
			p := mesh.Positions[index]
			all.Vertices = append(all.Vertices, b.place.Position.Add(b.place.Rotation.Rotate(vec{float64(p[0]), float64(p[1]), float64(p[2])})))
			if last := len(all.Vertices) - 1; i%3 == 2 {
				all.Triangles = append(all.Triangles, [3]int{last - 2, last - 1, last})
			}
		}
	}
	if !meshed {
		return parts
	}
	geometry, err := all.Build()
	if err != nil {
		t.Fatal(err)
	}
	return []any{engine.AddGeometry(geometry), c.Collider{}}
}

// rambler is a character that goes a new way every second or so, and is watched through plain queries.
type rambler struct {
	stage
	deck     ecs.Entity
	upright  mgl64.Quat // from a world with y up
	from     vec        // on the deck, half a second ago
	standing int        // ticks on its feet since it last changed its way
	speed    float64    // over the deck, a tick ago
	asked    bool       // to jump
}

func (r *rambler) up() vec   { return r.upright.Rotate(vec{0, 1, 0}) }
func (r *rambler) feet() vec { return r.at().Sub(r.up().Mul(0.9)) }
func (r *rambler) onDeck() vec {
	return r.Body(r.deck).Rotation().Inverse().Rotate(r.at().Sub(r.Body(r.deck).Position()))
}

func (r *rambler) only() physics.Filter {
	return physics.Filter{Accept: func(p physics.Part) bool { return p.Body().Entity() == r.deck }}
}

func (r *rambler) isWalkable(hit physics.Hit) bool {
	return hit.Normal.Dot(r.up()) > math.Cos(50*degree)
}

// hasGround reports whether there is walkable ground within a low step of the feet, all round them.
func (r *rambler) hasGround() bool {
	for i := range 9 {
		around := r.upright.Mul(yaw(float64(i) * math.Pi / 4)).Rotate(vec{0.15 * float64(min(1, 8-i)), 0.4, 0})
		hit, found := r.Engine.Raycast(physics.Ray{Origin: r.feet().Add(around), Direction: r.up().Mul(-1), Length: 0.65}, r.only())
		if !found || !r.isWalkable(hit) {
			return false
		}
	}
	return true
}

// wayIsOpen reports whether nothing higher than a low step, and no steep slope, is just ahead.
func (r *rambler) wayIsOpen() bool {
	ray := physics.Ray{Origin: r.at().Add(r.up().Mul(0.3)), Direction: r.ask().Velocity, Length: 0.3}
	knee := physics.Ray{Origin: r.feet().Add(r.up().Mul(0.33)), Direction: r.ask().Velocity, Length: 0.3}
	_, blocked := r.Engine.ShapeCast(c.Capsule(0.31, 0.6), r.upright, ray, r.only())
	_, stubbed := r.Engine.ShapeCast(c.Cylinder(0.42, 0.01), r.upright, knee, r.only())
	return !blocked && !stubbed
}

// fault returns what is wrong with the character after a tick, or nothing.
func (r *rambler) fault(wasStanding bool) string {
	state, place := r.state(), r.onDeck()
	jumped := r.did(character.Jumped)
	relative := r.Body(r.player).Velocity().Linear.Sub(r.Body(r.deck).VelocityAt(r.at()))
	switch {
	case math.Abs(place.X()) > yard || math.Abs(place.Z()) > yard || place.Y() < 0.7:
		return "is lost"
	case wasStanding && !jumped && r.asked && r.hasGround():
		return "has lost its jump"
	case !jumped && relative.Len() > max(r.speed, r.ask().Velocity.Len())+0.5: // More than gravity and its legs give in a tick.
		return "is launched"
	case wasStanding && !state.Standing && !jumped && r.hasGround():
		return "has left the ground"
	}
	for _, hit := range r.Engine.Overlap(c.Capsule(0.3, 0.6), r.at(), r.upright, r.only(), nil) {
		if hit.Depth > 0.2 {
			return "is inside something"
		}
	}
	r.speed = relative.Len()
	r.standing++
	if !state.Standing {
		r.standing = 0
	}
	if r.standing%30 != 0 {
		return ""
	}
	from := r.from
	r.from = place
	if r.standing > 0 && r.ask().Velocity.Len() > 0 && place.Sub(from).Len() < 0.05 && r.speed < 0.1 && r.wayIsOpen() {
		return "is stuck"
	}
	return ""
}

func (r *rambler) choose(k *course) {
	if k.IntN(70) == 0 {
		speed := []float64{0, 0.5, 1.5, 3, 4, 6}[k.IntN(6)]
		r.ask().Velocity = r.upright.Mul(yaw(k.between(0, 7))).Rotate(vec{speed, 0, 0})
		r.standing = 0
		r.from = r.onDeck()
	}
	r.asked = k.IntN(300) == 0
	if r.asked {
		r.ask().Jump = 4
	}
}

func TestRandomWalksThroughRandomCourses(t *testing.T) {
	count := *courses
	if testing.Short() {
		count = 4
	}
	for seed := range count {
		meshed, rolling, tilted := seed%2 == 1, seed/2%2 == 1, seed/4%3 == 2
		t.Run(fmt.Sprintf("%d,meshed=%t,rolling=%t,tilted=%t", seed, meshed, rolling, tilted), func(t *testing.T) {
			t.Parallel()
			k := newCourse(rand.New(rand.NewPCG(uint64(seed), 20)))
			upright := mgl64.QuatIdent()
			if tilted {
				upright = mgl64.QuatRotate(k.between(0, math.Pi), yaw(k.between(0, 7)).Rotate(vec{1, 0, 0}))
			}
			w := physicstest.New(t, physics.Config{Workers: 1, Gravity: c.Some(upright.Rotate(vec{0, -g, 0}))})
			deck := w.Spawn(append(k.parts(t, w.Engine, meshed), c.Body{Kind: c.Kinematic}, c.Transform{Rotation: upright})...)
			ramblers := make([]*rambler, 6)
			for i := range ramblers {
				feet := upright.Rotate(vec{k.between(-8, 8), 3.1, k.between(-8, 8)})
				player := character.Spawn(w.Engine, feet, c.Character{}, c.Collider{Friction: c.Some(0.0), FrictionRule: c.Least, Layers: 2, Mask: 1})
				ramblers[i] = &rambler{stage: stage{w, player}, deck: deck, upright: upright, speed: 3}
			}
			w.Tick(1)
			for tick := range 1200 {
				if rolling {
					now := w.Engine.Time()
					roll := mgl64.QuatRotate(8*degree*math.Sin(now), vec{1, 0, 0}).Mul(mgl64.QuatRotate(3*degree*math.Sin(0.7*now), vec{0, 0, 1}))
					w.Engine.MoveTo(deck, upright.Rotate(vec{0, 0.3 * (1 - math.Cos(now)), 0}), upright.Mul(roll))
				}
				var stood [6]bool
				for i, r := range ramblers {
					r.choose(k)
					stood[i] = r.state().Standing
				}
				w.Tick(1)
				for i, r := range ramblers {
					if fault := r.fault(stood[i]); fault != "" {
						t.Fatalf("tick %d: character %d %s at %.3f, asked for %.2f", tick, i, fault, r.onDeck(), r.ask().Velocity)
					}
				}
			}
		})
	}
}
