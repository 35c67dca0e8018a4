package physics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	c "github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
)

// A cube that is dropped a metre onto a gentle slope lands on one edge and then the other, which leaves it too little spin to
// roll over. The seams of a height field must not change that.
func TestCubeDroppedAcrossASeamDoesNotRollOver(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 60 {
		w := physicstest.New(t, physics.Config{Workers: 1})
		slope := 0.02 + 0.06*random.Float64()
		heights := make([]float32, 9*9)
		for i := range heights {
			heights[i] = float32(slope * float64(i%9-4))
		}
		field, err := physics.NewHeightField(heights, 9, 1)
		if err != nil {
			t.Fatal(err)
		}
		w.Spawn(c.Transform{}, w.Engine.AddGeometry(field), c.Collider{})
		over := c.At(0.6*random.Float64()-0.3, 1+0.5*random.Float64(), random.Float64())
		cube := w.Spawn(c.Body{}, over, c.Box(0.3, 0.3, 0.3), c.Collider{}, c.Mass{})
		w.Run(2)
		w.Want("tilt", math.Acos(min(1, w.Body(cube).Rotation().Rotate(mgl64.Vec3{0, 1, 0}).Y())), slope, 0.01)
	}
}
