package character

import (
	"math"
	"slices"

	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/footing"
	"github.com/clinker-physics/clinker/internal/geom"
)

// A character climbs as it walks, by friction. Its hands pull it against what it holds, and that body toward it, so the
// contact can carry its weight, and the boat feels all of it.
const (
	handPull = 2.5 // times its weight
	handGrip = 1   // the coefficient of friction
	armsOut  = 0.5 // radii from the capsule, within which it keeps its hold
)

func (w *walker) isLadder(part *body.Part) bool {
	collider := clinker.Get[components.Collider](w.engine.World(), refOf(part).Part)
	return collider != nil && collider.Ladder
}

// isWall is true of what is neither a floor nor a ceiling.
func (w *walker) isWall(t footing.Touch) bool {
	const overhead = -0.9
	return !w.isWalkable(t.Normal) && t.Normal.Dot(w.up) > overhead
}

// faces reports whether the character is asked to go toward a wall, more than along it.
func (w *walker) faces(wall *footing.Touch) bool {
	return w.wish.Dot(w.level(wall.Normal).Unit()) < -w.wish.Len()/2
}

// findHold sets holding, and makes what it holds the character's ground.
func (w *walker) findHold(wasStanding bool) bool {
	wasHolding := w.holding
	steppedOff := wasStanding && !w.standing
	w.holding = false
	if !wasHolding && !steppedOff && !slices.ContainsFunc(w.touches, w.invites) {
		return false
	}
	capsule := w.placed(w.feet, w.crouched)
	var hold footing.Touch
	for _, t := range w.probe.Around(&capsule, w.body.Origin, armsOut*w.radius) {
		if (hold.Part == nil || t.Gap < hold.Gap) && w.isWall(t) && w.mayHold(&t, wasHolding, steppedOff) {
			hold = t
		}
	}
	if hold.Part == nil || !wasHolding && !w.isLadder(hold.Part) && !w.isLedge(&hold) {
		return false
	}
	w.standOn(&hold, hold.Normal)
	w.support = support{}
	w.held = hold.Part.Body
	w.holding = true
	w.standing = false

	weight := float64(w.body.Mass * w.gravity())
	pull := hold.Normal.Scale(handPull * weight)
	w.body.AddLoad(pull.Neg(), geom.Vec3{})
	if w.held.Kind == body.Dynamic {
		w.held.AddForce(pull, hold.Point)
	}
	return true
}

// invites reports whether a contact is worth a closer look.
func (w *walker) invites(t footing.Touch) bool {
	return w.isWall(t) && (w.input.Climb || w.isAfloat() || !t.Part.Removed && w.isLadder(t.Part))
}

// isAfloat is true of a swimmer, even in a leap that takes most of it out of the water.
func (w *walker) isAfloat() bool {
	return w.swimming || w.parts.Folder.BodyOf(w.ground.Body) == nil && w.water != nil && w.water.Submerged(w.entity) > 0
}

// gravity is at least the Earth's, so that hands hold on in orbit too.
func (w *walker) gravity() float64 {
	return max(9.81, w.body.Weight(w.parts.Sim.Gravity()).Len()/w.body.Mass)
}

// fastestClimb is the speed at which the hands still keep it on the edge at the top.
func (w *walker) fastestClimb() float64 { return math.Sqrt(handPull / 2 * w.gravity() * w.radius) }

func (w *walker) mayHold(t *footing.Touch, wasHolding, steppedOff bool) bool {
	rising := w.velocity.Sub(t.Part.Body.VelocityAt(t.Point)).Dot(w.up)
	same := entityOf(t.Part.Body) == w.ground.Body
	if !wasHolding && rising > w.fastestClimb() { // It would lose its jump.
		return false
	}
	if w.isLadder(t.Part) {
		ascends := w.faces(t) || geom.V(w.input.Velocity).Dot(w.up) > 0
		return ascends || !w.standing && (wasHolding || steppedOff && rising <= 0)
	}
	if wasHolding {
		return w.faces(t) && (same && !w.standing && w.isAtTop(t) || w.isLedge(t))
	}
	dives := geom.V(w.input.Velocity).Dot(w.up) < 0
	return (w.input.Climb || w.isAfloat() && !dives) && w.faces(t) && w.bears(t.Part.Body)
}

// isAtTop reports whether a climber is all but over a wall, and so goes on though a boom or a roof hides the ledge.
func (w *walker) isAtTop(wall *footing.Touch) bool {
	const ahead = 3 // radii
	if w.wasOnLadder() {
		return wall.Normal.Dot(w.up) > 0.1
	}
	return w.isOpenAbove(w.head(), w.level(wall.Normal).Unit().Neg(), ahead*w.radius)
}

// isOpenAbove reports whether there is room just above a level line. It feels with a ball, since a ray would miss a mast or
// the edge of a sail.
func (w *walker) isOpenAbove(from, inward geom.Vec3, length float64) bool {
	ball := float64(w.radius * 0.75)
	return len(w.probe.Drop(from.AddScaled(w.up, ball), ball, inward, max(0, length-ball))) == 0
}

func (w *walker) wasOnLadder() bool {
	part := w.parts.Folder.PartOf(w.ground.Part)
	return part != nil && w.isLadder(part)
}

// isLedge reports whether a wall ends within reach. If it leans out overhead, the character leans back to look.
func (w *walker) isLedge(wall *footing.Touch) bool {
	const leans = 3 // radii
	inward := w.level(wall.Normal).Unit().Neg()
	distance := wall.Point.Sub(w.feet).Dot(inward)
	for i := range leans + 1 {
		back := float64(float64(i) * w.radius)
		foot := w.feet.AddScaled(inward, -back)
		_, roofed := w.probe.Ray(foot.AddScaled(w.up, w.radius), w.up, max(0, w.reach-w.radius))
		if !roofed {
			top := foot.AddScaled(w.up, w.reach)
			ahead := min(distance+back, w.radius)
			_, found := w.findTop(top, inward, ahead, w.reach)
			return found && w.heightOf(wall.Point) <= w.reach && w.isOpenAbove(top, inward, ahead+float64(w.radius/3))
		}
	}
	return false
}

// climb returns the velocity over what it holds. To go toward that is to go up it, and on a ladder, away is down.
func (w *walker) climb() geom.Vec3 {
	inward := w.level(w.normal).Unit().Neg()
	upward := w.up.Reject(w.normal).Unit()
	velocity := upward.Scale(w.wish.Len())
	if w.wasOnLadder() {
		velocity = w.wish.Reject(inward).AddScaled(upward, geom.V(w.input.Velocity).Dot(inward.Add(w.up)))
	}
	return velocity.Unit().Scale(min(velocity.Len(), w.fastestClimb()))
}
