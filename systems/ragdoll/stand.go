package ragdoll

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/systems/internal/capsule"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/mlange-42/arche/ecs"
)

// ErrNoRoom says that a character would not fit anywhere near its ragdoll, even crouched.
var ErrNoRoom = errors.New("there is no room to stand or crouch; try again once it has moved")

// Stand makes a ragdoll the character that it was before [Factory.Fall], with the linear momentum of all its bones.
// On an error, such as [ErrNoRoom], nothing has changed.
//
// The character is upright against gravity, on the ground within three of its radii of the root bone, and crouched if
// it must be. With no ground near, it is at the ragdoll's centre of mass. One that is welded to a seat stays in it.
// What the game has put below a bone moves to the character. The game's joints on any bone but the root are removed.
func (r *Ragdoll) Stand() error {
	stand := standing{Factory: r.factory, entity: r.root}
	err := stand.prepare(r)
	if err == nil && !stand.findSpot() {
		err = ErrNoRoom
	}
	if err != nil {
		return fmt.Errorf("ragdoll: Stand: entity %d: %w", r.root.ID(), err)
	}
	stand.swap()
	return nil
}

// standing is one call of [Ragdoll.Stand].
type standing struct {
	*Factory
	entity ecs.Entity
	root   physics.Body
	bodies []ecs.Entity // of the bones that it still has
	was    stowed
	size   capsule.Size
	totals totals
	ties   ties
	room   *room

	// The spot that has been found.
	pose   geom.Pose
	height float64 // m
}

func (s *standing) prepare(r *Ragdoll) (err error) {
	if err := s.parts.SyncAround(s.entity); err != nil {
		return err
	}
	whole := optional[figure](s.world, s.entity)
	root, simulated := s.engine.Body(s.entity)
	switch {
	case !whole.Set:
		return errGone
	case !whole.Value.Fallen.Set:
		return errors.New("it has never been a character; only a ragdoll from Fall can stand")
	case !simulated:
		return errors.New("it is set aside; see Engine.Problems")
	}
	for bone := range r.Len() {
		if body := r.Body(bone); !body.IsZero() {
			s.bodies = append(s.bodies, body)
		}
	}
	s.root = root
	s.was = whole.Value.Fallen.Value
	s.size, err = sizeOf(&s.was.Character) // A stored world may say anything.
	if err != nil {
		return err
	}
	s.totals = s.measure(s.bodies)
	s.ties = s.tiesOf(s.entity, s.was.Body.Locks, s.totals.mass)
	s.room = newRoom(s.engine, s.was.Collider, s.size.Height, slices.Concat(s.ties.muted, s.bodies))
	return nil
}

// heights lists those to try, the better first.
func (s *standing) heights() []float64 {
	crouched := s.was.Character.Crouch
	if s.ties.seated { // The weld holds its centre, so a capsule of another height would be in the seat or above it.
		crouched = s.was.Crouched
	}
	if crouched {
		return []float64{s.size.CrouchHeight}
	}
	return []float64{s.size.Height, s.size.CrouchHeight}
}

func (s *standing) findSpot() bool {
	s.pose = poseOf(s.root)
	if s.ties.seated {
		return slices.ContainsFunc(s.heights(), func(height float64) bool {
			s.height = height
			return s.room.deepest(s.probes(), geom.Vec3{}).Depth <= s.room.tolerance
		})
	}

	// The shortest turn to upright leaves one who lay face down facing where the head was, as in getting up.
	spine := s.pose.Rotation.Rotate(yAxis)
	up := geom.V(s.engine.Gravity()).Neg().Unit()
	if up == (geom.Vec3{}) {
		up = spine
	}
	s.pose.Rotation = geom.Between(spine, up).Mul(s.pose.Rotation).Unit()
	return s.search(s.rootMiddle(), up)
}

// rootMiddle returns the middle of the root bone. Unlike the centre of mass, that is never inside what it lies over.
func (s *standing) rootMiddle() geom.Vec3 {
	for part := range s.root.Parts() {
		if clinker.Get[flesh](s.world, part.Entity()) != nil {
			return poseOf(s.root).Apply(geom.V(part.Position()))
		}
	}
	return geom.V(s.root.CenterOfMass())
}

// search tries rings of spots around a point. It never goes through a wall, or from the ground into the air.
func (s *standing) search(start, up geom.Vec3) bool {
	const rings = 3
	reach := float64(0.65 * s.size.Height) // a little more than the hips are high
	_, grounded := s.room.groundBelow(start, up, reach)
	try := func(offset geom.Vec3) bool {
		above := start.Add(offset)
		ground, found := s.room.groundBelow(above, up, reach)
		if grounded && !found || !s.room.sees(start, above) {
			return false
		}
		s.pose.Position = s.totals.center.Add(offset)
		if found {
			s.pose.Position = ground.AddScaled(up, s.height/2)
		}
		shift, depth := s.room.settle(s.probes(), s.size.Radius)
		s.pose.Position = s.pose.Position.Add(shift)
		return depth <= s.room.tolerance && s.room.sees(above, s.pose.Position)
	}
	for ring := range rings + 1 {
		spokes := max(1, 8*ring)
		for _, height := range s.heights() {
			s.height = height
			for spoke := range spokes {
				sin, cos := geom.SinCos(2 * math.Pi * float64(spoke) / float64(spokes))
				outward := s.pose.Rotation.Rotate(geom.Vec3{X: cos, Z: sin})
				if try(outward.Scale(float64(ring) * s.size.Radius)) {
					return true
				}
			}
		}
	}
	return false
}

// probes returns the capsule at the spot, and the solid parts that the game has put on the root.
func (s *standing) probes() []probe {
	all := []probe{{capsule.Shape(s.size.Radius, s.height), s.pose}}
	for part := range s.root.Parts() {
		collider := clinker.Get[components.Collider](s.world, part.Entity())
		if collider == nil || collider.Sensor || clinker.Get[flesh](s.world, part.Entity()) != nil {
			continue
		}
		shape, _ := part.Shape()
		local := geom.Pose{Position: geom.V(part.Position()), Rotation: readRotation(part.Rotation())}
		all = append(all, probe{shape, s.pose.Mul(local)})
	}
	return all
}

func (s *standing) swap() {
	var velocity components.Velocity
	s.was.Character.Jump = 0 // It was meant for the tick after the fall.
	if s.ties.seated {
		s.was.Body.Locks &^= components.LockTurning
		velocity.Angular = s.root.Velocity().Angular
	} else {
		s.was.Body.Locks |= components.LockTurning
	}
	s.removeBones()
	s.engine.Set(s.entity, append(s.was.values(), transformOf(s.pose), capsule.Shape(s.size.Radius, s.height))...)
	s.foldEdits()

	if body, ok := s.engine.Body(s.entity); ok { // Its mass is not the ragdoll's if that has lost a limb.
		velocity.Linear = s.totals.momentum.Scale(1 / body.Mass()).Array()
	}
	s.engine.Set(s.entity, velocity)
	s.foldEdits()
}

func (s *standing) removeBones() {
	doomed := slices.DeleteFunc(slices.Clone(s.bodies), func(body ecs.Entity) bool { return body == s.entity })
	for _, entity := range s.engine.Below(s.entity) {
		parent := parentOf(s.world, entity)
		switch isFlesh := clinker.Get[flesh](s.world, entity) != nil; {
		case !slices.Contains(s.bodies, parent):
		case isFlesh:
			doomed = append(doomed, entity)
		case parent != s.entity:
			s.adopt(entity, geom.V(clinker.Get[segment](s.world, parent).Rest))
		}
	}
	s.parts.Remove(doomed...)
	clinker.Remove[figure](s.world, s.entity)
	clinker.Remove[segment](s.world, s.entity)
}

// adopt moves an entity from a bone to the root, where it would be if that bone were at rest.
func (s *standing) adopt(entity ecs.Entity, rest geom.Vec3) {
	s.engine.Set(entity, components.Parent{Entity: s.entity})
	if clinker.Get[components.Body](s.world, entity) == nil {
		local := optional[components.Transform](s.world, entity).Value
		local.Position = rest.Add(geom.V(local.Position)).Array()
		s.engine.Set(entity, local)
	}
}
