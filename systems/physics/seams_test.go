package physics_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	c "github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
)

// pavings are level grounds made of separate pieces 2 m long, with their tops at y = 0.
func pavings(t *testing.T) map[string]func(w *physicstest.World, x float64) {
	return map[string]func(w *physicstest.World, x float64){
		"tiles":           func(w *physicstest.World, x float64) { w.Spawn(c.At(x, -0.5, 0), c.Box(1, 0.5, 1), slick) },
		"kinematic tiles": func(w *physicstest.World, x float64) { w.Spawn(kinematic, c.At(x, -0.5, 0), c.Box(1, 0.5, 1), slick) },
		"height fields":   func(w *physicstest.World, x float64) { w.Spawn(c.At(x, 0, 0), field(t, w, 3, 1), slick) },
	}
}

func TestSeparateCollidersHaveNoSeams(t *testing.T) {
	for name, pave := range pavings(t) {
		for _, shape := range []c.Shape{c.Box(0.3, 0.3, 0.3), c.Sphere(0.3), c.Capsule(0.1, 0.2), c.Cylinder(0.3, 0.3)} {
			for _, speed := range []float64{0.7, 8, 45} {
				t.Run(fmt.Sprint(name, shape.Kind, speed), func(t *testing.T) {
					w := earth(t)
					for i := range 8 {
						pave(w, 2*float64(i))
					}
					slider := crate(w, vec{0.4, 0.3, 0.2}, shape, c.Body{Locks: c.LockTurning}, moving(vec{speed, 0, 0}))
					w.During(min(3, 13/speed), func() { w.WantVelocity(slider, vec{speed, 0, 0}, vec{}, 0.03) })
				})
			}
		}
	}
}

func TestCastFromRestPassesSeamsAndFindsAStep(t *testing.T) {
	for name, pave := range pavings(t) {
		t.Run(name, func(t *testing.T) {
			w := earth(t)
			for i := range 4 {
				pave(w, 2*float64(i))
			}
			w.Spawn(c.At(8, -0.48, 0), c.Box(1, 0.5, 1), c.Collider{})
			box := crate(w, vec{0, 0.5, 0.1})
			untilAsleep(w, 2)
			ray := physics.Ray{Origin: w.Body(box).Position(), Direction: vec{1, 0, 0}}
			hit, _ := w.Engine.ShapeCast(cube, w.Body(box).Rotation(), ray, physics.Filter{Ignore: box})
			w.Want("the distance", hit.Distance, 6.5, 1e-3)
		})
	}
}

func TestBoxSlidesLevelOverBevelledPlanks(t *testing.T) {
	w := earth(t)
	var section []vec
	for _, p := range [][2]float64{{0.12, 0}, {0.15, -0.02}, {0.15, -0.1}} {
		section = append(section, vec{p[0], p[1], 1}, vec{p[0], p[1], -1}, vec{-p[0], p[1], 1}, vec{-p[0], p[1], -1})
	}
	hull, err := physics.NewHull(section)
	succeed(t, err)
	plank, deck := w.Engine.AddGeometry(hull), w.Spawn(static)
	for i := range 40 {
		w.Spawn(c.Parent{Entity: deck}, c.At(0.4*float64(i), 0, 0), plank, slick)
	}
	box := crate(w, vec{1, 0.5, 0}, c.Body{Locks: c.LockTurning}, moving(vec{6, 0, 0}))
	w.During(2, func() { w.WantVelocity(box, vec{6, 0, 0}, vec{}, 0.03) })
}

func TestSmallThingsSlideOverUnevenTilesWithGaps(t *testing.T) {
	turn := mgl64.QuatRotate(0.4, vec{0, 1, 0})
	for _, shape := range []c.Shape{c.Cylinder(0.04, 0.012), c.Sphere(0.012), c.Box(0.2, 0.012, 0.3)} {
		for _, speed := range []float64{0.9, 13} {
			w := earth(t)
			r := rand.New(rand.NewPCG(2, 3))
			for i := range 80 {
				at := vec{0.6 * float64(i/2), -0.05 + 0.001*r.Float64(), 0.6*float64(i%2) - 0.3}
				w.Spawn(c.Transform{Position: turn.Rotate(at), Rotation: turn}, c.Box(0.299, 0.05, 0.299), slick)
			}
			velocity := turn.Rotate(vec{speed, 0, 0})
			slider := crate(w, turn.Rotate(vec{0, 0.013, 0.01}), shape, moving(velocity))
			w.During(1.5, func() { w.WantBetween("its height", height(w, slider), 0.011, 0.016) })
			w.Want("its speed", w.Body(slider).Velocity().Linear.Len(), speed, 0.02*speed)
		}
	}
}
