package body_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/geom"
)

// model is a body, and a plain list of the parts that it should have.
type model struct {
	*body.Body
	parts []*body.Part
}

func newModel() *model { return &model{Body: assemble()} }

// editAtRandom adds, changes and removes some parts, and commits. It leaves from 1 to 12, not all of which collide.
func (m *model) editAtRandom(r *rand.Rand) {
	for range 1 + r.IntN(4) {
		spec := randomSpec(r)
		spec.Collides = r.IntN(4) > 0
		spec.Sensor = r.IntN(6) == 0
		action := r.IntN(3)
		switch {
		case len(m.parts) == 0, action == 0 && len(m.parts) < 12:
			part := &body.Part{Key: r.Uint64()}
			m.SetPart(part, spec)
			m.parts = append(m.parts, part)
		case action == 1 && len(m.parts) > 1:
			i := r.IntN(len(m.parts))
			m.RemovePart(m.parts[i])
			m.parts = slices.Delete(m.parts, i, i+1)
		default:
			m.SetPart(m.parts[r.IntN(len(m.parts))], spec)
		}
	}
	m.Commit(nil)
}

func (m *model) specs() (specs []body.Spec) {
	for _, part := range m.parts {
		specs = append(specs, part.Spec)
	}
	return specs
}

func (m *model) colliders() []*body.Part {
	return slices.DeleteFunc(slices.Clone(m.parts), func(part *body.Part) bool { return !part.Collides })
}

func TestACommitListsThePartsByKeyAndSumsThemUp(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 11))
	m := newModel()
	revisions := map[uint64]bool{}
	for round := range 500 {
		m.editAtRandom(r)
		if !slices.Equal(m.Parts, slices.SortedFunc(slices.Values(m.parts), body.ByKey)) {
			t.Fatalf("round %d: the parts are not those that were set, by key", round)
		}
		colliders := m.colliders()
		if m.HasColliders() != (len(colliders) > 0) {
			t.Fatalf("round %d: HasColliders is %v with %d colliders", round, m.HasColliders(), len(colliders))
		}
		var sole *body.Part
		if len(colliders) == 1 {
			sole = colliders[0]
		}
		if m.Sole != sole {
			t.Fatalf("round %d: Sole is %v with %d colliders", round, m.Sole, len(colliders))
		}
		sensing := slices.ContainsFunc(colliders, func(part *body.Part) bool { return part.Sensor })
		if m.Sensing != sensing {
			t.Fatalf("round %d: Sensing is %v, want %v", round, m.Sensing, sensing)
		}
		if revisions[m.Revision] {
			t.Fatalf("round %d: revision %d has come before", round, m.Revision)
		}
		revisions[m.Revision] = true
	}
}

func TestCollidersAgreesWithBruteForceThroughEdits(t *testing.T) {
	r := rand.New(rand.NewPCG(12, 12))
	m := newModel()
	for round := range 1000 {
		m.editAtRandom(r)
		box := geom.Around(randomVec(r, 3), randomVec(r, 2).Abs())
		colliders := m.colliders()
		var want []*body.Part
		for _, part := range colliders {
			if len(colliders) == 1 || part.Bounds().Overlaps(box) { // A lone collider is not worth a test.
				want = append(want, part)
			}
		}
		slices.SortFunc(want, body.ByKey)

		found := m.Colliders(box, nil)
		slices.SortFunc(found, body.ByKey)
		if !slices.Equal(found, want) {
			t.Fatalf("round %d: Colliders found %v, want %v", round, found, want)
		}
		if len(colliders) == 0 {
			continue
		}
		var collected []*body.Part
		var upright bvh.Oriented
		upright.Set(new(geom.Pose{Rotation: geom.Identity}.Frame()), &box)
		for _, boxed := range m.Collect(&upright, nil) {
			if !boxed.Box.Geom().Contains(boxed.Item.Bounds()) {
				t.Fatalf("round %d: the box %v does not hold its part, %v", round, boxed.Box, boxed.Item.Bounds())
			}
			collected = append(collected, boxed.Item)
		}
		slices.SortFunc(collected, body.ByKey)
		if !slices.Equal(collected, want) {
			t.Fatalf("round %d: Collect found %v, want %v", round, collected, want)
		}
	}
}

func TestSearchVisitsEveryColliderThatAProbeReaches(t *testing.T) {
	const limit = 5.0
	r := rand.New(rand.NewPCG(13, 13))
	for round := range 200 {
		b := assemble(randomSpecs(r, 1+round%10)...)
		probe := bvh.Probe{Origin: randomVec(r, 4), Direction: randomVec(r, 1).Unit(), Radius: r.Float64()}
		visited := map[*body.Part]bool{}
		b.Search(&probe, limit, func(part *body.Part) float64 {
			visited[part] = true
			return limit
		})
		for _, part := range b.Parts {
			if probe.Reach(part.Bounds()) < limit && !visited[part] {
				t.Fatalf("round %d: part %d is in reach, but was not visited", round, part.Key)
			}
		}
	}
}
