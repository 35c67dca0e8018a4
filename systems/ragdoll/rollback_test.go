package ragdoll_test

import (
	"slices"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/systems/character"
	"github.com/clinker-physics/clinker/systems/physics"
)

const (
	playerKey  = 1
	storyTicks = 100
)

// step plays one tick of a story in which a character runs, falls, curls up, loses a foot, stands, and falls again.
// It knows nothing but the tick and the player's key.
func (w *world) step() {
	player := w.Engine.Entity(playerKey)
	r, fallen := w.dolls.Of(player)
	switch tick := w.Engine.Ticks() % 75; {
	case tick == 10:
		w.fall(player)
	case tick == 40:
		w.Engine.Remove(r.Body(r.Index("left foot")))
	case tick == 60:
		w.must(r.Stand())
	case fallen:
		w.must(r.Drive(crouchPose(human), float64(tick/10%3)/4))
	}
	w.Tick(1)
}

func newStory(t *testing.T, config physics.Config) *world {
	w := onFloor(t, config)
	w.Spawn(c.Water{Level: 0.2})
	character.Spawn(w.Engine, vec{}, c.Character{Velocity: vec{3, 0, 1}, Grip: 2}, c.Key{Value: playerKey})
	w.doll(extra(), c.At(1.5, 0.5, 0.5))
	w.Tick(1)
	return w
}

// finish returns the hash after each tick that is left of the story.
func (w *world) finish() (hashes []uint64) {
	for w.Engine.Ticks() < storyTicks {
		w.step()
		hashes = append(hashes, w.Engine.Hash())
	}
	return hashes
}

func TestRollbackAcrossSwapsIsExact(t *testing.T) {
	t.Parallel()
	want := newStory(t, physics.Config{Workers: 1}).finish()
	for _, from := range []uint64{10, 11, 45, 60} {
		w := newStory(t, physics.Config{Workers: 4, ManualSync: from%2 == 0, VerifySync: true})
		for w.Engine.Ticks() < from {
			w.step()
		}
		saved := w.save()
		for _, until := range []uint64{storyTicks, from + 20} {
			for w.Engine.Ticks() < until {
				w.step()
			}
			w.restore(saved)
			if !slices.Equal(w.finish(), want[from-1:]) {
				t.Errorf("back from tick %d to %d, it went another way", until, from)
			}
			w.restore(saved)
		}

		data, err := saved.MarshalBinary()
		w.must(err)
		var received physics.Snapshot
		w.must(received.UnmarshalBinary(data))
		joiner := newWorld(t, physics.Config{})
		joiner.restore(&received)
		if !slices.Equal(joiner.finish(), want[from-1:]) {
			t.Errorf("one who joined at tick %d went another way", from)
		}
	}
}

func TestHandleFollowsItsBonesThroughARestore(t *testing.T) {
	t.Parallel()
	w := onFloor(t, physics.Config{})
	player := character.Spawn(w.Engine, vec{}, c.Character{})
	upright := w.save()
	r := w.fall(player)
	fallen := w.save()
	head := r.Index("head")
	wantHead := func(want bool) {
		t.Helper()
		_, hasJoint := w.Engine.Joint(r.Joint(head))
		if _, hasBody := r.Transform(head, 1); hasBody != want || hasJoint != want {
			t.Errorf("the head's body is there: %v; its joint: %v; want %v", hasBody, hasJoint, want)
		}
	}
	w.Engine.Remove(r.Body(head))
	wantHead(false)
	w.restore(fallen)
	wantHead(true)
	w.restore(upright)
	wantHead(false)
	if _, found := w.dolls.Of(player); found {
		t.Error("the character is a ragdoll too")
	}
	w.restore(fallen)
	wantHead(true)
}
