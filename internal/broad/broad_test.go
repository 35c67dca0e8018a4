package broad_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/broad"
	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/jobs"
)

// pair is the IDs of two bodies, the lesser first.
type pair [2]int32

func pairOf(a, b *body.Body) pair { return pair{min(a.ID, b.ID), max(a.ID, b.ID)} }

// knowledge is what a world's owner knows.
type knowledge struct{ *world }

func (k knowledge) Has(a, b int32) bool { return k.known[pair{min(a, b), max(a, b)}] }
func (knowledge) PrefetchLinks(int32)   {}

// world is a phase, with the lists that its owner would keep.
type world struct {
	*broad.Phase
	team    *jobs.Team
	bodies  []*body.Body
	freeIDs []int32
	known   map[pair]bool
}

func newWorld(t *testing.T, workers int) *world {
	pool := jobs.NewPool(jobs.Config{Workers: workers})
	t.Cleanup(pool.Close)
	w := &world{team: jobs.NewTeam(pool), known: map[pair]bool{}}
	w.Phase = broad.New(workers, knowledge{w})
	return w
}

// add enters a body, under the ID of a removed one if there is any.
func (w *world) add(kind body.Kind, sensing bool, fat bvh.Box) *body.Body {
	b := &body.Body{ID: int32(len(w.bodies)), Present: true, Summary: body.Summary{Sensing: sensing, Layers: 1, Mask: 1}, Fat: fat}
	b.Kind = kind
	if len(w.freeIDs) > 0 {
		b.ID = w.freeIDs[0]
		w.freeIDs = w.freeIDs[1:]
	}
	w.bodies = append(w.bodies, b)
	w.Set(b)
	return b
}

func (w *world) addRandom(r *rand.Rand) {
	kinds := []body.Kind{body.Dynamic, body.Kinematic, body.Static}
	w.add(kinds[r.IntN(len(kinds))], r.IntN(5) == 0, randomBox(r))
}

// remove takes a body away for good.
func (w *world) remove(b *body.Body) {
	w.Remove(b)
	b.Present = false
	w.bodies = slices.DeleteFunc(w.bodies, func(other *body.Body) bool { return other == b })
	w.freeIDs = append(w.freeIDs, b.ID)
	for p := range w.known {
		if p[0] == b.ID || p[1] == b.ID {
			delete(w.known, p)
		}
	}
}

func (w *world) findPairs() (found []pair) {
	w.Settle()
	w.FindPairs(w.team, func(a, b *body.Body) { found = append(found, pairOf(a, b)) })
	return found
}

// randomVec has components from −size to size.
func randomVec(r *rand.Rand, size float64) geom.Vec3 {
	return geom.Vec3{X: 2*r.Float64() - 1, Y: 2*r.Float64() - 1, Z: 2*r.Float64() - 1}.Scale(size)
}

func randomBox(r *rand.Rand) bvh.Box {
	return bvh.Round(geom.Around(randomVec(r, 6), randomVec(r, 1.2).Abs()))
}

var unitBox = bvh.Round(geom.Around(geom.Vec3{}, geom.Splat(0.5)))
