package mover

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/systems/internal/core"
	"github.com/clinker-physics/clinker/systems/physics"
)

// trip is one move. Nothing in it outlasts the call but the room in its slices.
type trip struct {
	scene
	settings
	up      geom.Vec3
	capsule solid
	ball    solid // one end of the capsule
	feeler  solid // a small ball, for the shape of the ground

	feet     geom.Vec3
	standing bool
	ground   ground
	met      []touch

	touches, overlaps []touch
}

// trips is a free list. A sync.Pool would lose them to the collector, and a move would then allocate.
var trips = make(chan *trip, 64)

func takeTrip() *trip {
	select {
	case t := <-trips:
		return t
	default:
		return new(trip)
	}
}

func returnTrip(t *trip) {
	t.forget()
	t.engine = nil
	t.filter = physics.Filter{}
	t.ground = ground{}
	t.met = emptied(t.met)
	t.touches = emptied(t.touches[:cap(t.touches)])
	t.overlaps = emptied(t.overlaps[:cap(t.overlaps)])
	select {
	case trips <- t:
	default:
	}
}

func (t *trip) begin(engine *core.Parts, filter physics.Filter, s settings, origin geom.Vec3) {
	t.engine = engine
	t.filter = filter
	t.settings = s
	t.origin = origin
	t.spare = s.radius + s.stepHeight
	t.covered = geom.Nowhere
	t.feet = geom.Vec3{}
	t.standing = false

	t.up = engine.Sim.Gravity().Neg().Unit()
	if t.up == (geom.Vec3{}) {
		t.up = geom.Vec3{Y: 1}
	}
	feeler := min(ledgeWidth, s.radius/2)
	t.capsule = newSolid(t.up, s.radius, s.height)
	t.ball = newSolid(t.up, s.radius, 2*s.radius)
	t.feeler = newSolid(t.up, feeler, 2*feeler)
}

// follow goes along a path in strides: on foot while there is ground, and otherwise through the air.
func (t *trip) follow(path geom.Vec3) {
	length := path.Len()
	level := path.Reject(t.up)
	if level.Len() <= angleMargin*length {
		level = geom.Vec3{}
	}
	rising := path.Dot(t.up) > angleMargin*length
	stride := min(t.radius/2, longestStride)
	if !rising {
		t.land(groundReach)
	}
	for left := 1.0; left > 0; { // a share of the path
		if !t.standing {
			left = float64(left * (1 - t.advance(path.Scale(left))))
		}
		before := t.feet
		wasStanding := t.standing
		if t.standing {
			share := min(left, stride/level.Len())
			t.walk(level.Scale(share))
			left -= share
		} else {
			share := min(left, stride/length)
			left -= float64(share * t.slide(path.Scale(share), rising))
		}
		if t.feet == before && t.standing == wasStanding { // So would every later stride end.
			break
		}
	}
	if !rising && !t.standing {
		t.land(0)
	}
}

// advance goes straight until something is in the way, and returns the share of the move that it made.
func (t *trip) advance(move geom.Vec3) float64 {
	share, met := t.cast(&t.capsule, t.feet, move)
	t.feet = t.feet.AddScaled(move, share)
	t.note(&met)
	return share
}

// land stands the capsule on any ground within a distance below it.
func (t *trip) land(reach float64) {
	feet, _ := t.lower(&t.capsule, t.feet, reach)
	t.ground, t.standing = t.support(feet)
	if t.standing {
		t.feet = feet
	}
}

// slide makes one stride through the air, along whatever it meets. It returns the share that it used, which
// is all unless it has landed.
func (t *trip) slide(wanted geom.Vec3, rising bool) (used float64) {
	var surfaces, banks planes
	left := 1.0
	for range rounds {
		rest := wanted.Scale(left)
		rise := rest.Dot(t.up)
		move := surfaces.clip(rest)
		if banks.count > 0 && (!rising || move.Dot(t.up) > rise) {
			// Pushing at a steep slope must neither lift the capsule nor slow its fall.
			move = surfaces.clip(banks.clip(rest.Reject(t.up)).AddScaled(t.up, rise))
		}
		share, met := t.cast(&t.capsule, t.feet, move)
		t.feet = t.feet.AddScaled(move, share)
		if !met.found() {
			break
		}
		t.note(&met)
		left = float64(left * (1 - share))
		if !rising {
			t.land(0)
		}
		if t.standing {
			return 1 - left
		}
		surfaces.add(met.normal)
		if met.normal.Dot(t.up) > sheer && !t.walkable(met.normal) {
			banks.add(t.outward(met.normal))
		}
	}
	return 1
}

// lower returns where a solid stops on its way down, and what stops it.
func (t *trip) lower(moving *solid, from geom.Vec3, reach float64) (geom.Vec3, touch) {
	down := t.up.Scale(-reach)
	share, met := t.cast(moving, from, down)
	return from.AddScaled(down, share), met
}

// raise returns where a solid stops on its way up, by at most a height.
func (t *trip) raise(moving *solid, from geom.Vec3, height float64) geom.Vec3 {
	up := t.up.Scale(height)
	share, _ := t.cast(moving, from, up)
	return from.AddScaled(up, share)
}

// note lists a contact, unless it has just met the same surface.
func (t *trip) note(c *touch) {
	const recent = 16
	if !c.found() {
		return
	}
	for _, known := range t.met[max(0, len(t.met)-recent):] {
		if known.part == c.part && known.material() == c.material() && alike(known.normal, c.normal) {
			return
		}
	}
	t.met = append(t.met, *c)
}

func (s *source) material() uint8 {
	if mesh := s.part.Shape.Mesh; mesh != nil {
		return mesh.Material(s.triangle)
	}
	return 0
}

func alike(a, b geom.Vec3) bool { return math.Abs(1-a.Dot(b)) < 1e-6 }

func (t *trip) walkable(normal geom.Vec3) bool { return normal.Dot(t.up) >= t.cosSlope }

// outward returns the level direction of a normal.
func (t *trip) outward(normal geom.Vec3) geom.Vec3 { return normal.Reject(t.up).Unit() }

// above returns how much higher a is than b.
func (t *trip) above(a, b geom.Vec3) float64 { return a.Sub(b).Dot(t.up) }

// slopeRise returns the most that walkable ground can rise along a level move.
func (t *trip) slopeRise(move geom.Vec3) float64 {
	return move.Len()*t.sinSlope/t.cosSlope + stepMargin
}
