package ragdoll

import (
	"cmp"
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

// Fall makes a character a limp ragdoll where it stands, with its momentum. On an error nothing has changed.
//
// The bones are scaled to the character's height and mass, and take its axes and collision layers. They crouch, or else lie
// down, to be no taller than its capsule is now. The entity becomes the root bone's body. It keeps its key, its parts,
// its joints and the game's components, and has no Character, Shape, Collider or Mass until [Ragdoll.Stand].
func (f *Factory) Fall(character ecs.Entity, bones []Bone) (*Ragdoll, error) {
	fall := falling{Factory: f, entity: character}
	if err := fall.prepare(bones); err != nil {
		return nil, fmt.Errorf("ragdoll: Fall: entity %d: %w", character.ID(), err)
	}
	built := fall.swap(fall.fit())
	f.era++
	return f.handle(built), nil
}

// falling is one call of [Factory.Fall].
type falling struct {
	*Factory
	entity   ecs.Entity
	was      stowed
	size     capsule.Size
	height   float64 // m, of its capsule now
	pose     geom.Pose
	velocity components.Velocity
	ties     ties
	skeleton *skeleton
}

// prepare reads the character, and sizes the skeleton for it.
func (f *falling) prepare(bones []Bone) (err error) {
	f.skeleton, err = newSkeleton(bones)
	if err != nil {
		return err
	}
	if err := f.parts.SyncAround(f.entity); err != nil {
		return err
	}
	body, err := f.characterBody()
	if err != nil {
		return err
	}
	shape := clinker.Get[components.Shape](f.world, f.entity)
	f.was = stow(f.world, f.entity)
	f.size, err = sizeOf(&f.was.Character)
	if err != nil {
		return err
	}
	f.height = 2 * (shape.Size[0] + shape.Size[1])
	f.was.Crouched = *shape == capsule.Shape(f.size.Radius, f.size.CrouchHeight)
	f.pose = poseOf(body)
	f.velocity = body.Velocity()
	f.ties = f.tiesOf(f.entity, f.was.Body.Locks, body.Mass())

	mass := body.Mass()
	for part := range body.Parts() { // Those below it stay, and go on weighing.
		if part.Entity() != f.entity {
			mass -= part.Mass()
		}
	}
	if mass < 1e-6*body.Mass() {
		return errors.New("all its mass is in the parts below it, which leaves none for the bones; give it a Mass of its own")
	}
	bottom, top := f.skeleton.extent(f.skeleton.crouched(0))
	return f.skeleton.scale(f.size.Height/(top-bottom), mass/f.skeleton.mass())
}

func (f *falling) characterBody() (physics.Body, error) {
	body, simulated := f.engine.Body(f.entity)
	shape := clinker.Get[components.Shape](f.world, f.entity)
	switch {
	case clinker.Get[figure](f.world, f.entity) != nil:
		return body, errors.New("it is a ragdoll already")
	case clinker.Get[components.Character](f.world, f.entity) == nil:
		return body, errors.New("it is not alive, or has no Character; character.Spawn makes one")
	case !simulated || body.Entity() != f.entity || body.Kind() != components.Dynamic:
		return body, errors.New("it is no dynamic body, or is set aside")
	case shape == nil || shape.Kind != components.CapsuleShape:
		return body, errors.New("its Shape is no capsule; character.Spawn gives it one")
	case cmp.Or(clinker.Get[components.Transform](f.world, f.entity).Scale, 1) != 1:
		return body, errors.New("it has a Transform.Scale; size a character by its Radius and Height")
	}
	return body, nil
}

// stance is a way to put a skeleton in a capsule.
type stance struct {
	crouch float64   // the share of the deepest
	turn   geom.Quat // of the whole, in the character's axes
	lowest bool      // It is tried even if it is too tall, since nothing is lower.
}

// stances lists them from upright to flat. A seat allows no turn.
func stances(seated bool) (all []stance) {
	const crouches, tilts = 32, 12
	for i := range crouches + 1 {
		all = append(all, stance{crouch: float64(i) / crouches, turn: geom.Identity, lowest: seated && i == crouches})
	}
	if seated {
		return all
	}
	for i := range tilts + 1 {
		forward := geom.Turn(geom.Vec3{Z: -math.Pi / 4 * (1 + float64(float64(i)/tilts))})
		for _, heading := range [...]float64{0, 1, 0.5, -0.5, 0.25, -0.25, 0.75, -0.75} {
			turn := geom.Turn(geom.Vec3{Y: math.Pi * heading}).Mul(forward)
			all = append(all, stance{turn: turn, lowest: i == tilts})
		}
	}
	return all
}

// placement is where a ragdoll starts, in the world.
type placement struct {
	root    geom.Pose // of the root's body
	posture posture
}

// fit returns the first stance that is low enough and has room, or else the one that overlaps least.
func (f *falling) fit() (best placement) {
	space := newRoom(f.engine, f.was.Collider, f.size.Height, append(slices.Clip(f.ties.muted), f.entity))
	least := math.Inf(1)
	for _, st := range stances(f.ties.seated) {
		p, height := f.place(st)
		if height > f.height+space.tolerance && !st.lowest {
			continue
		}
		if f.ties.seated {
			return p
		}
		shift, depth := space.settle(f.skeleton.capsules(p.posture), f.size.Radius)
		if depth < least {
			p.root.Position = p.root.Position.Add(shift)
			p.posture.move(geom.Pose{Position: shift, Rotation: geom.Identity})
			best, least = p, depth
		}
		if least <= space.tolerance {
			break
		}
	}
	return best
}

// place stands the skeleton on the capsule's lowest point, with its centre of mass on the capsule's axis.
func (f *falling) place(st stance) (p placement, height float64) {
	turn := geom.Pose{Rotation: st.turn}
	p = placement{root: f.pose.Mul(turn), posture: f.skeleton.crouched(st.crouch)}
	p.posture.move(turn)
	bottom, top := f.skeleton.extent(p.posture)
	foot := f.skeleton.centerOfMass(p.posture).With(1, bottom)
	shift := foot.Neg().AddScaled(yAxis, -f.height/2)
	p.posture.move(f.pose.Mul(geom.Pose{Position: shift, Rotation: geom.Identity}))
	return p, top - bottom
}

func (f *falling) swap(p placement) *builder {
	body := f.was.Body
	body.Locks &^= components.LockTurning
	strip(f.world, f.entity)
	f.engine.Set(f.entity, body, transformOf(p.root), figure{Bones: len(p.posture), Fallen: components.Some(f.was)})

	// A character's capsule is slippery, because its feet do the gripping.
	collider := f.was.Collider
	collider.Value.Friction = components.Optional[float64]{}
	collider.Value.FrictionRule = components.Usual
	b := &builder{engine: f.engine, skeleton: f.skeleton, posture: p.posture, body: body, collider: collider}
	b.build(f.entity, p.root)
	f.foldEdits()
	f.muteAttachments(b)
	f.shareMomentum(b.bodies)
	f.foldEdits()
	return b
}

// muteAttachments lets a bone that starts inside a backpack or a seat pass through it, as the capsule did.
func (f *falling) muteAttachments(b *builder) {
	s := f.skeleton
	space := newRoom(f.engine, f.was.Collider, f.size.Height, nil)
	for _, i := range s.order[1:] {
		var done []ecs.Entity
		if s.parents[i] == s.root() {
			done = append(done, f.entity)
		}
		for _, hit := range space.overlaps(s.capsule(i, b.posture[i]), geom.Vec3{}) {
			carried := hit.Body == f.entity && clinker.Get[flesh](f.world, hit.Part) == nil
			attached := carried || slices.Contains(f.ties.muted, hit.Body)
			if attached && hit.Depth > space.tolerance && !slices.Contains(done, hit.Body) {
				b.mute(hit.Body, i)
				done = append(done, hit.Body)
			}
		}
	}
}

// shareMomentum moves the bodies as one about their centre of mass, at the character's velocity.
func (f *falling) shareMomentum(bodies []ecs.Entity) {
	center := f.measure(bodies).center
	for _, entity := range bodies {
		if b, ok := f.engine.Body(entity); ok {
			f.engine.Set(entity, velocityAt(f.velocity, geom.V(b.CenterOfMass()).Sub(center)))
		}
	}
}

// totals are those of several bodies.
type totals struct {
	mass     float64   // kg
	center   geom.Vec3 // m: of mass
	momentum geom.Vec3 // kg·m/s
}

func (f *Factory) measure(bodies []ecs.Entity) (t totals) {
	for _, entity := range bodies {
		if b, ok := f.engine.Body(entity); ok {
			t.mass += b.Mass()
			t.center = t.center.AddScaled(geom.V(b.CenterOfMass()), b.Mass())
			t.momentum = t.momentum.AddScaled(geom.V(b.Velocity().Linear), b.Mass())
		}
	}
	t.center = t.center.Scale(1 / t.mass)
	return t
}
