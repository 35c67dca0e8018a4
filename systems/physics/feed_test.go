package physics_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

func TestFeedKeepsACopyOfTheBodiesTrueAndPassesOverSleepers(t *testing.T) {
	w, random := earth(t), rand.New(rand.NewPCG(1, 0))
	floor(w)
	feed, copied := physics.NewFeed(w.Engine), map[ecs.Entity]string{}
	describe := func(b physics.Body) string { return fmt.Sprint(b.Position(), b.Awake(), b.Revision()) }
	read := func(budget int) (told int) {
		feed.Read(func(b physics.Body) bool {
			if told++; told > budget {
				return false
			}
			copied[b.Entity()] = describe(b)
			return true
		}, func(entity ecs.Entity) { delete(copied, entity) })
		return told
	}
	saved, _ := w.Engine.Save()
	for step := range 400 {
		bodies := slices.Collect(w.Engine.Bodies())
		switch target := bodies[random.IntN(len(bodies))].Entity(); random.IntN(12) {
		case 0, 1, 2, 3, 4:
			crate(w, vec{float64(step%40*2 - 40), 0.6, float64(step / 40 * 2)}, c.Body{Kind: c.BodyKind(step % 3)})
		case 5:
			w.Engine.Remove(target)
			floor(w)
		case 6:
			w.Set(target, c.At(float64(step), 0.5, 90))
		case 7:
			w.Engine.MoveTo(target, vec{float64(step), 0.5, 80}, mgl64.QuatIdent())
		case 8:
			saved, _ = w.Engine.Save()
		case 9:
			_, _ = w.Engine.Restore(saved)
		}
		if step == 300 {
			w.Reset()
			floor(w)
		}
		w.Tick(1 + random.IntN(2)*40)
		w.TakeProblems()
		if read(random.IntN(5)); step%5 != 0 {
			continue
		}
		read(math.MaxInt)
		for b := range w.Engine.Bodies() {
			if copied[b.Entity()] != describe(b) || len(copied) != w.Engine.Stats().Bodies {
				t.Fatalf("step %d: the copy has %d bodies and %q for %s", step, len(copied), copied[b.Entity()], physicstest.Describe(b))
			}
		}
		w.Want("bodies told of again", float64(read(math.MaxInt)), float64(w.Engine.Stats().AwakeBodies), 0)
	}
}
