package ragdoll

import (
	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// builder spawns the entities of one ragdoll.
//
// Each body has the skeleton's axes at rest, and its origin at its joint, so its rotation is the one that a
// renderer and a pose speak of. Only the root's origin may be elsewhere, since a character's stays where it was.
type builder struct {
	engine   *physics.Engine
	skeleton *skeleton
	posture  posture // in the world
	body     components.Body
	collider components.Optional[components.Collider]

	root     ecs.Entity
	rootFrom geom.Vec3    // the root bone's From, in the space of its body
	bodies   []ecs.Entity // by bone
	joints   []ecs.Entity // by bone; zero for the root
}

// build makes a body, which has some pose, the root bone, and spawns the rest below it.
func (b *builder) build(root ecs.Entity, pose geom.Pose) {
	s := b.skeleton
	b.root = root
	b.rootFrom = pose.Unapply(b.posture[s.root()].Position)
	b.bodies = make([]ecs.Entity, len(s.bones))
	b.joints = make([]ecs.Entity, len(s.bones))
	for _, i := range s.order {
		b.addBody(i)
		b.addFlesh(i)
	}
	for _, i := range s.order[1:] {
		b.addJoint(i)
	}
	for i := range s.bones {
		for k := range i {
			jointed := s.parents[i] == k || s.parents[k] == i
			if !jointed && overlap(&s.bones[i], &s.bones[k]) {
				b.mute(b.bodies[k], i)
			}
		}
	}
}

// from returns where a bone's From is in the space of its body.
func (b *builder) from(i int) geom.Vec3 {
	if i == b.skeleton.root() {
		return b.rootFrom
	}
	return geom.Vec3{}
}

func (b *builder) addBody(i int) {
	s := b.skeleton
	rest := b.rootFrom.Add(geom.V(s.bones[i].From).Sub(geom.V(s.bones[s.root()].From)))
	own := segment{Bone: i, Name: components.NameOf(s.bones[i].Name), Rest: rest.Array()}
	if i == s.root() {
		b.bodies[i] = b.root
		b.engine.Set(b.root, own)
		return
	}
	body := b.body
	body.Kind, body.Locks = components.Dynamic, 0
	b.bodies[i] = b.engine.Spawn(own, body, transformOf(b.posture[i]),
		components.Parent{Entity: b.root}, components.Appearance{Name: own.Name})
}

// addFlesh makes two parts, because capsules that are bulky enough to collide well would float like corks.
func (b *builder) addFlesh(i int) {
	bone := &b.skeleton.bones[i]
	capsule := b.skeleton.capsule(i, geom.Pose{Position: b.from(i), Rotation: geom.Identity})
	parent, place := components.Parent{Entity: b.bodies[i]}, transformOf(capsule.pose)
	solid := []any{flesh{i}, parent, place, capsule.shape, components.Mass{Kilograms: bone.Mass}}
	b.engine.Spawn(appendSet(solid, b.collider)...)

	buoyant := components.Capsule(bone.buoyantRadius(), bone.span().Len()/2)
	b.engine.Spawn(flesh{i}, parent, place, buoyant, components.Buoyant{}, components.Appearance{Hidden: true})
}

func (b *builder) addJoint(i int) {
	bone, parent := &b.skeleton.bones[i], b.skeleton.parents[i]
	j := bone.joint()
	j.A, j.B = b.bodies[parent], b.bodies[i]
	j.AnchorA = b.from(parent).Add(b.skeleton.anchor(i)).Array()
	drive := muscle{Bone: i, Friction: bone.Friction, Strength: bone.Strength}
	b.joints[i] = b.engine.Spawn(j, drive, components.Parent{Entity: b.root})
}

// mute keeps a body from colliding with a bone that starts inside it, by a joint that holds nothing.
func (b *builder) mute(other ecs.Entity, i int) {
	free := components.Six(other, b.bodies[i], b.posture[i].Position.Array(), mgl64.Vec3{1, 0, 0}, mgl64.Vec3{0, 0, 1})
	b.engine.Spawn(free, components.Parent{Entity: b.root})
}
