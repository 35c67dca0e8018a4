package store

import (
	"math/rand/v2"
	"slices"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/mlange-42/arche/ecs"
)

func TestRunLengthFindsTheEndFromAnyGuess(t *testing.T) {
	for limit := 1; limit < 40; limit++ {
		for length := 1; length <= limit; length++ {
			for guess := range 50 {
				probes := 0
				got := runLength(limit, guess, func(i int) bool {
					if i < 1 || i >= limit {
						t.Fatalf("it probed %d of %d", i, limit)
					}
					probes++
					return i < length
				})
				if got != length || guess == length && probes > 2 {
					t.Fatalf("a run of %d within %d, guessed at %d, gave %d in %d probes", length, limit, guess, got, probes)
				}
			}
		}
	}
}

func TestLinksFollowEditsThatNothingAnnounces(t *testing.T) {
	type crew struct{ ecs.Relation }
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		world := new(ecs.NewWorld(2, 1))
		s, relation := New(world, 1), ecs.ComponentID[crew](world)
		alive := []ecs.Entity{world.NewEntity()}
		captains := []ecs.Entity{{}, world.NewEntity(), world.NewEntity()}
		anyone := func() ecs.Entity { return alive[random.IntN(len(alive))] }
		for range 600 {
			switch target := anyone(); random.IntN(7) {
			case 0, 1:
				alive = append(alive, clinker.Spawn(world, c.Parent{Entity: target}))
			case 2:
				clinker.Set(world, target, c.Parent{Entity: anyone()})
			case 3:
				clinker.Set(world, target, c.Joint{A: anyone(), B: anyone()})
			case 4:
				clinker.Set(world, target, crew{})
				world.Relations().Set(target, relation, captains[random.IntN(3)])
			case 5:
				clinker.Remove[c.Joint](world, target)
			case 6: // Its like takes its row, so that the column may look the same.
				alive = append(alive, clinker.Spawn(world, c.Parent{Entity: anyone()}))
				world.RemoveEntity(target)
				alive = slices.DeleteFunc(alive, func(e ecs.Entity) bool { return e == target })
			}
			if random.IntN(3) == 0 {
				wantLinks(t, s, anyone())
			}
		}
	}
}

func TestManyJointsAreFollowedThroughRemovalsWithoutBeingComparedAgain(t *testing.T) {
	random, world := rand.New(rand.NewPCG(1, 0)), new(ecs.NewWorld())
	s := New(world, 1)
	var alive []ecs.Entity
	anyone := func() ecs.Entity { return alive[random.IntN(len(alive))] }
	for range 600 {
		alive = append(alive, world.NewEntity())
	}
	for range 1500 {
		clinker.Spawn(world, c.Joint{A: anyone(), B: anyone()})
	}
	for step := range 500 {
		for _, entity := range s.Dependents(anyone()) {
			world.RemoveEntity(entity)
		}
		alive = slices.DeleteFunc(alive, func(e ecs.Entity) bool { return !world.Alive(e) })
		if step%7 == 0 {
			clinker.Spawn(world, c.Joint{A: anyone(), B: anyone()})
		}
		wantLinks(t, s, anyone())
	}
	for _, j := range s.Joint.All {
		if !world.Alive(j.A) || !world.Alive(j.B) {
			t.Fatal("a joint has outlived its end")
		}
	}
}

func wantLinks(t *testing.T, s *Store, entity ecs.Entity) {
	t.Helper()
	var joints []ecs.Entity
	for joint, j := range s.Joint.All {
		if j.A == entity || j.B == entity {
			joints = append(joints, joint)
		}
	}
	slices.SortFunc(joints, func(a, b ecs.Entity) int { return int(a.ID()) - int(b.ID()) })
	children := clinker.Children(s.World, entity)
	s.Links(func(links *Links) {
		if got := links.Children(entity, nil); !slices.Equal(got, children) {
			t.Fatalf("the children of %v are %v, want %v", entity, got, children)
		}
		if got := links.Joints(entity, nil); !slices.Equal(got, joints) {
			t.Fatalf("the joints on %v are %v, want %v", entity, got, joints)
		}
	})
}
