package ragdoll_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/clinker-physics/clinker/systems/ragdoll"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

type vec = mgl64.Vec3

const gravity = 9.81

var (
	weightless = physics.Config{Gravity: c.Some(vec{})}
	human      = ragdoll.Human(1.8, 80)
)

type world struct {
	*physicstest.World
	t     *testing.T
	dolls *ragdoll.Factory
}

func newWorld(t *testing.T, config physics.Config) *world {
	t.Helper()
	config.Workers = cmp.Or(config.Workers, 1) // The tests run side by side, and idle workers would spin.
	w := &world{World: physicstest.New(t, config), t: t}
	var err error
	w.dolls, err = ragdoll.New(w.Engine)
	w.must(err)
	return w
}

func onFloor(t *testing.T, config physics.Config) *world {
	w := newWorld(t, config)
	w.Spawn(c.Plane(), c.Collider{})
	return w
}

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) doll(bones []ragdoll.Bone, values ...any) *ragdoll.Ragdoll {
	w.t.Helper()
	r, err := w.dolls.Spawn(bones, values...)
	w.must(err)
	return r
}

func (w *world) fall(character ecs.Entity) *ragdoll.Ragdoll {
	w.t.Helper()
	r, err := w.dolls.Fall(character, human)
	w.must(err)
	return r
}

func (w *world) save() *physics.Snapshot {
	w.t.Helper()
	saved, err := w.Engine.Save()
	w.must(err)
	return saved
}

func (w *world) restore(saved *physics.Snapshot) {
	w.t.Helper()
	_, err := w.Engine.Restore(saved)
	w.must(err)
}

func (w *world) entities() int {
	query := w.Query(ecs.All())
	defer query.Close()
	return query.Count()
}

func get[T any](w *world, entity ecs.Entity) *T { return clinker.Get[T](w.World.World, entity) }

// motion is that of a whole ragdoll. Its angular momentum is about its centre of mass.
type motion struct {
	mass                    float64
	center, linear, angular vec
}

func (w *world) motion(r *ragdoll.Ragdoll) (m motion) {
	for i := range r.Len() {
		b, ok := w.Engine.Body(r.Body(i))
		if !ok {
			continue
		}
		momentum := b.Velocity().Linear.Mul(b.Mass())
		spin := b.Rotation().Rotate(b.Inertia().Mul3x1(b.Rotation().Inverse().Rotate(b.Velocity().Angular)))
		m.mass += b.Mass()
		m.center = m.center.Add(b.CenterOfMass().Mul(b.Mass()))
		m.linear = m.linear.Add(momentum)
		m.angular = m.angular.Add(spin).Add(b.CenterOfMass().Cross(momentum))
	}
	m.center = m.center.Mul(1 / m.mass)
	m.angular = m.angular.Sub(m.center.Cross(m.linear))
	return m
}

// extent returns how far the colliding capsules reach along a direction.
func (w *world) extent(r *ragdoll.Ragdoll, along vec) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for i := range r.Len() {
		b := w.Body(r.Body(i))
		for part := range b.Parts() {
			shape, _ := part.Shape()
			if !part.Collides() || shape.Kind != c.CapsuleShape {
				continue
			}
			middle := b.Position().Add(b.Rotation().Rotate(part.Position())).Dot(along)
			reach := math.Abs(b.Rotation().Mul(part.Rotation()).Rotate(vec{0, shape.Size[1], 0}).Dot(along)) + shape.Size[0]
			low, high = min(low, middle-reach), max(high, middle+reach)
		}
	}
	return low, high
}

// relative returns a bone's rotation relative to its parent.
func (w *world) relative(r *ragdoll.Ragdoll, bone ragdoll.Bone) mgl64.Quat {
	parent, child := w.Body(r.Body(r.Index(bone.Parent))), w.Body(r.Body(r.Index(bone.Name)))
	return parent.Rotation().Inverse().Mul(child.Rotation())
}

// widestGap returns how far the most open joint is.
func (w *world) widestGap(r *ragdoll.Ragdoll) (widest float64) {
	for i := range r.Len() {
		if state, ok := w.Engine.Joint(r.Joint(i)); ok {
			widest = max(widest, state.AnchorA.Sub(state.AnchorB).Len())
		}
	}
	return widest
}

func (w *world) untilAsleep(limit float64, r *ragdoll.Ragdoll) {
	w.t.Helper()
	w.Until(limit, "the ragdoll to sleep", func() bool { return !w.Body(r.Root()).Awake() })
}

func named(bones []ragdoll.Bone, name string) *ragdoll.Bone {
	return &bones[slices.IndexFunc(bones, func(b ragdoll.Bone) bool { return b.Name == name })]
}

func crouchPose(bones []ragdoll.Bone) (pose []mgl64.Quat) {
	for _, b := range bones {
		pose = append(pose, b.Crouch)
	}
	return pose
}

func angleBetween(a, b mgl64.Quat) float64 {
	off := a.Normalize().Mul(b.Normalize().Inverse())
	return 2 * math.Atan2(off.V.Len(), math.Abs(off.W))
}

func randomVec(random *rand.Rand, size float64) vec {
	return vec{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Mul(size)
}

// thrown returns the values for a figure of some height that tumbles from above the floor.
func thrown(seed uint64, height float64) []any {
	random := rand.New(rand.NewPCG(seed, 1))
	return []any{
		c.Transform{Position: vec{0, 1.2 * height, 0}, Rotation: mgl64.Quat{W: random.NormFloat64(), V: randomVec(random, 1)}},
		c.Velocity{Linear: randomVec(random, math.Sqrt(height)), Angular: randomVec(random, 2/math.Sqrt(height))},
	}
}

func wantError(t *testing.T, err error, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("the error is %v; want one that says %q", err, phrase)
		}
	}
}
