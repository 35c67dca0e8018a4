package viewer

import (
	"slices"
	"strings"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

func (r *rig) river(z float64) ecs.Entity {
	points := [c.MaxRiverPoints]c.RiverPoint{{Position: mgl64.Vec3{0, 2, z}, Width: 4}, {Position: mgl64.Vec3{20, 1, z}, Width: 4}}
	return r.Spawn(c.Water{}, c.River{Points: points})
}

func TestRiversAreSentOnceAndAgainWhenEdited(t *testing.T) {
	const count = 300
	r := newRig(t)
	var all []ecs.Entity
	for i := range count {
		all = append(all, r.river(10*float64(i)))
	}
	socket := r.dial()
	twoRounds := func() (sent []river) {
		for range 2 * (count/riversPerFrame + 1) {
			h, _ := r.next(socket)
			sent = append(sent, h.Rivers...)
			if len(h.Waters) > 0 {
				t.Fatal("a river's Water is drawn as a sea")
			}
		}
		return sent
	}
	if sent := twoRounds(); len(sent) != count || sent[0].Sections[0].Right != (mgl64.Vec3{0, 2, 2}) {
		t.Fatalf("%d rivers were sent, want %d, with the first right bank at z = 2", len(sent), count)
	}
	r.Set(all[7], c.Water{Level: 1})
	if sent := twoRounds(); len(sent) != 1 || sent[0].ID != all[7].ID() || sent[0].Sections[0].Left.Y() != 3 {
		t.Errorf("after a flood: %+v", sent)
	}
	r.RemoveEntity(all[9])
	heir := r.river(-10)
	if sent := twoRounds(); len(sent) != 2 || sent[0].ID != all[9].ID() || sent[0].Sections != nil || sent[1].ID != heir.ID() {
		t.Errorf("after one was replaced: %+v", sent)
	}
}

func TestViewerSaysWhyItDrawsNoRiver(t *testing.T) {
	r := newRig(t)
	r.river(0)
	problems := New(r.Engine, r.Schedule, Config{}).status().Problems
	if !slices.ContainsFunc(problems, func(p string) bool { return strings.Contains(p, "Config.Water") }) {
		t.Errorf("the problems are %q", problems)
	}
}
