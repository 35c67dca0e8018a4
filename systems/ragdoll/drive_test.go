package ragdoll_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/steady"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/clinker-physics/clinker/systems/ragdoll"
	"github.com/go-gl/mathgl/mgl64"
)

func TestDriveReachesAPoseAndSleepsThere(t *testing.T) {
	t.Parallel()
	w := newWorld(t, physics.Config{Gravity: weightless.Gravity, ManualSync: true, VerifySync: true})
	r := w.doll(human)
	w.untilAsleep(1, r)
	pose := crouchPose(human)
	pose[r.Index("head")] = mgl64.QuatRotate(0.8, vec{0, 1, 0})
	pose[r.Index("left upper arm")] = mgl64.QuatRotate(1.4, vec{1, 0, 0})
	w.Until(5, "sleep", func() bool {
		awake := w.Body(r.Root()).Awake()
		w.must(r.Drive(pose, 1))
		return !awake && w.Engine.Time() > 1.1
	})
	for i, bone := range human[1:] {
		w.Want(bone.Name+"'s angle from the pose", angleBetween(w.relative(r, bone), pose[i+1]), 0, 0.002)
	}
}

func TestDriveStopsAtTheLimits(t *testing.T) {
	t.Parallel()
	w := newWorld(t, weightless)
	r := w.doll(human)
	pose := make([]mgl64.Quat, r.Len())
	pose[r.Index("left shin")] = mgl64.QuatRotate(1, vec{0, 0, 1})
	pose[r.Index("head")] = mgl64.QuatRotate(1.5, vec{1, 0, 0})
	w.must(r.Drive(pose, 10))
	w.Run(2)
	w.Want("the angle beyond a limit", w.beyondLimits(r, human), 0, 0.005)
	w.Want("the head's tilt", angleBetween(w.relative(r, *named(human, "head")), mgl64.QuatIdent()), 0.7, 0.005)
}

func TestDriveInFreeFallKeepsMomentum(t *testing.T) {
	t.Parallel()
	for _, spin := range []vec{{}, {1, 2, -1}} {
		for _, strength := range []float64{0, 0.1, 1} {
			w := newWorld(t, physics.Config{})
			r := w.doll(human, c.Velocity{Linear: vec{1, 10, -2}, Angular: spin})
			w.Engine.Sync()
			start := w.motion(r)
			poses := [][]mgl64.Quat{crouchPose(human), nil}
			poses[0][r.Index("left upper arm")] = mgl64.QuatRotate(1.4, vec{1, 0, 0})
			var linear, angular, bent float64
			w.During(2, func() {
				w.must(r.Drive(poses[w.Engine.Ticks()/30%2], strength))
				now := w.motion(r)
				linear = max(linear, now.linear.Sub(start.linear).Sub(vec{0, -80 * gravity * w.Engine.Time(), 0}).Len())
				angular = max(angular, now.angular.Sub(start.angular).Len())
				bent = max(bent, angleBetween(w.relative(r, *named(human, "left shin")), mgl64.QuatIdent()))
			})
			w.Want("the error in momentum, of 820 kg·m/s", linear, 0, 0.01)
			// One leg that swings at 5 rad/s has about 15 kg·m²/s.
			w.Want("the error in angular momentum", angular, 0, 0.15)
			if strength > 0 {
				w.WantBetween("the most that a knee bent", bent, 2, 2.55)
			}
		}
	}
}

// A level arm whose weight has the moment M is held by a torque τ ≥ M, and otherwise sags until M·cos(sag) = τ.
func TestArmSagsAsStaticsSays(t *testing.T) {
	t.Parallel()
	const moment = 4 * gravity * 0.3
	for _, hinge := range []vec{{}, {0, 0, 1}} {
		for _, strength := range []float64{0, 0.3, 0.7, 0.95, 1.05, 3} {
			t.Run(fmt.Sprint(hinge, strength), func(t *testing.T) {
				bones := []ragdoll.Bone{
					{Name: "post", To: vec{0, 1, 0}, Radius: 0.05, Mass: 10},
					{Name: "arm", Parent: "post", To: vec{0.6, 0, 0}, Radius: 0.04, Mass: 4, Hinge: hinge, Friction: 0.5, Strength: moment},
				}
				w := newWorld(t, physics.Config{NeverSleep: true})
				r := w.doll(bones, c.Body{Kind: c.Static})
				w.must(r.Drive(nil, 5))
				w.Run(0.5)
				w.must(r.Drive(nil, strength))
				w.Run(15)
				tip := w.relative(r, bones[1]).Rotate(vec{1, 0, 0})
				tolerance := 0.01
				if strength == 0 {
					tolerance = math.Asin(0.5 / moment) // Friction holds it anywhere within this.
				}
				w.Want("the sag", math.Atan2(-tip.Y(), tip.X()), math.Acos(min(strength, 1)), tolerance)
			})
		}
	}
}

func TestHumanHoldsAnArmOutOnlyIfItIsStrongEnough(t *testing.T) {
	t.Parallel()
	upper, lower := named(human, "right upper arm"), named(human, "right forearm")
	var moment float64 // with the arm straight ahead
	for _, bone := range []*ragdoll.Bone{upper, lower} {
		moment += bone.Mass * gravity * (upper.From.Y() - (bone.From.Y()+bone.To.Y())/2)
	}
	for _, share := range []float64{0.6, 1.2} {
		bones := slices.Clone(human)
		named(bones, upper.Name).Strength = share * moment
		w := newWorld(t, physics.Config{})
		r := w.doll(bones, c.Body{Kind: c.Kinematic})
		pose := make([]mgl64.Quat, r.Len())
		pose[r.Index(upper.Name)] = mgl64.QuatRotate(math.Pi/2, vec{0, 0, 1})
		w.must(r.Drive(pose, 1))
		w.Run(15)
		arm := w.Body(r.Body(r.Index(upper.Name))).Rotation().Rotate(vec{0, -1, 0})
		w.Want("the sag", math.Asin(-arm.Y()), math.Acos(min(share, 1)), 0.03)
	}
}

func TestZeroStrengthIsLimpAgain(t *testing.T) {
	t.Parallel()
	w := onFloor(t, physics.Config{})
	r := w.doll(human, c.At(0, 1, 0))
	var limp []c.Joint
	for i := 1; i < r.Len(); i++ {
		limp = append(limp, *get[c.Joint](w, r.Joint(i)))
	}
	w.must(r.Drive(crouchPose(human), 1))
	w.Run(1)
	w.must(r.Drive(nil, 0))

	wantError(t, r.Drive(make([]mgl64.Quat, 3), 1), "3 rotations", "14 bones")
	wantError(t, r.Drive(nil, -1), "strength")
	wantError(t, r.Drive(nil, math.NaN()), "strength")
	pose := crouchPose(human)
	pose[r.Index("right foot")].W = math.NaN()
	wantError(t, r.Drive(pose, 1), `"right foot"`)
	for i, want := range limp {
		if got := *get[c.Joint](w, r.Joint(i+1)); got != want {
			t.Errorf("joint %d is %+v, want %+v", i+1, got, want)
		}
	}
	w.untilAsleep(10, r)
}

func TestAnimatingAndDrawingDoNotAllocate(t *testing.T) {
	for _, manual := range []bool{false, true} {
		w := onFloor(t, physics.Config{ManualSync: manual, Workers: 1})
		r := w.doll(human, c.At(0, 0.5, 0), c.Body{Kind: c.Kinematic})
		deepest, pose := crouchPose(human), make([]mgl64.Quat, r.Len())
		tick := func() {
			for i := range pose {
				pose[i] = mgl64.QuatNlerp(mgl64.QuatIdent(), deepest[i].Normalize(), 0.5+0.4*math.Sin(5*w.Engine.Time()))
				r.Transform(i, 0.5)
			}
			w.must(r.Drive(pose, 1))
			w.Schedule.Update(w.World.World)
		}
		for range 10 {
			tick()
		}
		saved := w.save()
		w.Want("the allocations", steady.Allocations(60, tick, func() { w.restore(saved) }), 0, 0)
	}
}
