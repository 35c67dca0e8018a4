package store

import (
	"hash/maphash"
	"math"
	"math/bits"
	"unsafe"

	"github.com/mlange-42/arche/ecs"

	"github.com/clinker-physics/clinker/components"
)

// Edits are found by comparing digests of 64 bits, which spares reading a copy of every component. The seed is
// drawn anew by each process, so no edit is likelier than another to go unseen. No digest is stored or orders anything.
var seed = maphash.MakeSeed()

// odd multiplies a digest before more is added. That loses nothing, and makes the order count.
const odd = 0x9e3779b97f4a7c15

// digestOn adds some memory to a digest.
func digestOn(sum uint64, start unsafe.Pointer, size int) uint64 {
	// maphash.Bytes would take 128 bytes at a time, each waiting for the last. This takes the whole at once.
	return sum*odd + maphash.Comparable(seed, unsafe.String((*byte)(start), size))
}

// salts are random words for the digests that are not maphash's.
var salts = func() (salts [18]uint64) {
	for i := range salts {
		salts[i] = maphash.Comparable(seed, i)
	}
	return salts
}()

// mix digests two numbers by the folded product of their salted bits, as wyhash does. It needs no call, which
// would cost more than the few words of a motion.
func mix(a, b float64, salt int) uint64 {
	high, low := bits.Mul64(math.Float64bits(a)^salts[salt], math.Float64bits(b)^salts[salt+1])
	return high ^ low
}

func digestPose(t *components.Transform) uint64 {
	p, q := &t.Position, &t.Rotation
	return mix(p[0], p[1], 0) + mix(p[2], q.W, 2) + mix(q.V[0], q.V[1], 4) + mix(q.V[2], 0, 6)
}

func digestVelocity(v *components.Velocity) uint64 {
	return mix(v.Linear[0], v.Linear[1], 8) + mix(v.Linear[2], v.Angular[0], 10) + mix(v.Angular[1], v.Angular[2], 12)
}

// digestKinds digests the components of the given kinds, which an entity must have.
func (s *Store) digestKinds(entity ecs.Entity, kinds KindSet) (sum uint64) {
	for rest := kinds & sized; rest != 0; rest &= rest - 1 {
		kind := bits.TrailingZeros64(uint64(rest))
		sum = digestOn(sum, s.World.GetUnchecked(entity, s.ids[kind]), sizes[kind])
	}
	return sum
}

// Digest changes when one of an entity's components for other systems does.
func (s *Store) Digest(entity ecs.Entity) (sum uint64) {
	if !s.hasAny(entity, &s.foreign) {
		return 0
	}
	for i := range s.KindsOf(entity).All() {
		if digest := Kinds[i].digest; digest != nil {
			sum += digest(s.World.GetUnchecked(entity, s.ids[i]))
		}
	}
	return sum
}

// Fingerprint digests which of Clinker's components an entity has, and the bytes of those of the given kinds, but
// for a velocity and a body's pose.
func (s *Store) Fingerprint(entity ecs.Entity, kinds KindSet) uint64 {
	mask := s.World.Mask(entity)
	sum := uint64(new(mask.And(&s.watched)).TotalBitsSet())
	for rest := kinds; rest != 0; rest &= rest - 1 {
		kind := bits.TrailingZeros64(uint64(rest))
		component := s.World.GetUnchecked(entity, s.ids[kind])
		switch {
		case component == nil:
			sum = sum*31 + 1
		case kind == velocityKind, sizes[kind] == 0:
		case kind == transformKind && kinds.HasBody():
			sum = sum*31 + math.Float64bits((*components.Transform)(component).Scale)
		default:
			sum = digestOn(sum, component, sizes[kind])
		}
	}
	return sum
}
