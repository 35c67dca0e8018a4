package e2e_test

import (
	"testing"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/character"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/clinker-physics/clinker/systems/ragdoll"
	"github.com/go-gl/mathgl/mgl64"
	archeserde "github.com/mlange-42/arche-serde"
)

func TestRagdollSavedWithSerdeIsDrivenAndStands(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	w := physicstest.New(t, physics.Config{})
	dolls, err := ragdoll.New(w.Engine)
	must(err)
	w.Spawn(c.Plane(), c.Collider{})
	settings := c.Character{Height: 1.5, Grip: 0.8}
	player := character.Spawn(w.Engine, mgl64.Vec3{}, settings, c.Mass{Kilograms: 50})
	_, err = dolls.Fall(player, ragdoll.Human(0, 0))
	must(err)
	w.Run(0.3)
	saved, err := archeserde.Serialize(w.World)
	must(err)

	loaded := physicstest.New(t, physics.Config{})
	dolls, err = ragdoll.New(loaded.Engine)
	must(err)
	must(archeserde.Deserialize(saved, loaded.World))
	doll, found := dolls.Of(player)
	if !found {
		t.Fatal("the ragdoll was not loaded")
	}
	pose, elbow := make([]mgl64.Quat, doll.Len()), doll.Index("left forearm")
	pose[elbow] = mgl64.QuatRotate(1, mgl64.Vec3{0, 0, 1})
	must(doll.Drive(pose, 3))
	loaded.Run(3)
	state, _ := loaded.Engine.Joint(doll.Joint(elbow))
	loaded.Want("the elbow's angle", state.Twist, 1, 0.01)

	must(doll.Stand())
	loaded.Want("the mass", loaded.Body(player).Mass(), 50, 0)
	loaded.Want("the height of its centre", loaded.Body(player).Position().Y(), 0.75, 0.005)
	if got := *clinker.Get[c.Character](loaded.World, player); got != settings {
		t.Errorf("the character is %+v", got)
	}
}
