package character

import (
	"cmp"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/footing"
	"github.com/clinker-physics/clinker/internal/geom"
)

// buriedDepth is the overlap beyond which a character steps out by itself.
const buriedDepth = 0.01 // m

// yieldsTo reports whether it is for the character alone to get out of a body. The solver parts it from lighter ones.
func (w *walker) yieldsTo(b *body.Body) bool { return inertiaOf(b) > 4*w.body.Mass }

// escape takes a step toward the nearest place that is clear, and clears buried once it is there.
func (w *walker) escape() {
	const speed = 4 // m/s
	way, found := w.wayOut()
	stride := float64(speed * max(w.scaled(1), w.radius) * w.engine.TimeStep())
	w.buried = !found || !way.Within(stride)
	if !found || way == (geom.Vec3{}) {
		return
	}
	w.nudge(way.Unit().Scale(min(way.Len(), stride)))
	w.body.KeepAwake()
	rises := way.Unit().Dot(cmp.Or(w.support.tread, w.up)) > 0.1
	if rises && !way.Within(w.radius/2) { // It is borne up, and must not be put back on the ground.
		w.standing = false
		w.support = support{}
		w.body.AddLoad(w.body.Weight(w.parts.Sim.Gravity()).Neg(), geom.Vec3{})
	}
}

// obstacles returns what the character would touch and yield to, if it were shifted.
func (w *walker) obstacles(shift geom.Vec3) []footing.Touch {
	capsule := w.placed(w.feet.Add(shift), w.crouched)
	around := w.probe.Around(&capsule, w.head().Add(shift), w.scaled(buriedDepth))
	return slices.DeleteFunc(around, func(t footing.Touch) bool { return !w.yieldsTo(t.Part.Body) })
}

func (w *walker) isDeep(t footing.Touch) bool { return t.Gap < -w.scaled(buriedDepth)/2 }

func deepest(touches []footing.Touch) (depth float64) {
	for i := range touches {
		depth = max(depth, -touches[i].Gap)
	}
	return depth
}

func (w *walker) wayOut() (way geom.Vec3, found bool) {
	obstacles := w.obstacles(geom.Vec3{})
	if !slices.ContainsFunc(obstacles, w.isDeep) {
		return way, true
	}
	depth := deepest(obstacles)
	along, slides := w.wayAlongGround(obstacles)
	way, found = clearOf(obstacles, w.scaled(buriedDepth))
	helps := func(shift geom.Vec3) bool { return deepest(w.obstacles(shift)) < depth/2 }
	switch {
	case slides && helps(along):
		return along, true
	case found && way.Within(2*w.height) && helps(way):
		return way, true
	}
	way, found = w.searchForRoom(false)
	if !found && depth > w.radius/2 {
		return w.searchForRoom(true)
	}
	return way, found
}

// wayAlongGround is for a character that has run into something, and should keep its feet.
func (w *walker) wayAlongGround(obstacles []footing.Touch) (way geom.Vec3, found bool) {
	if w.support.Part == nil {
		return way, false
	}
	w.walls = w.walls[:0]
	for _, t := range obstacles {
		outward := t.Normal.Reject(w.support.tread)
		switch {
		case w.isWall(t):
			w.walls = append(w.walls, footing.Touch{Normal: outward.Unit(), Gap: t.Gap / outward.Len()})
		case w.isDeep(t):
			return way, false
		}
	}
	way, found = clearOf(w.walls, w.scaled(buriedDepth))
	return way, found && way.Within(w.radius)
}

// clearOf returns a short shift that clears the plane of every touch, by projecting onto each in turn. It reports false if
// they oppose each other.
func clearOf(touches []footing.Touch, tolerance float64) (shift geom.Vec3, found bool) {
	const rounds = 64
	for range rounds {
		var worst float64
		for i := range touches {
			depth := -touches[i].Gap - shift.Dot(touches[i].Normal)
			if depth > 0 {
				shift = shift.AddScaled(touches[i].Normal, depth)
				worst = max(worst, depth)
			}
		}
		if worst < tolerance {
			return shift, true
		}
	}
	return shift, false
}

// searchForRoom tries all round and upward, ever farther off. Behind a wall of triangles there always seems to be room, so
// it looks through walls only when asked.
func (w *walker) searchForRoom(throughWalls bool) (way geom.Vec3, found bool) {
	const growth, farthest = 1.4, 10 // times; heights
	for distance := w.radius / 4; distance < farthest*w.height; distance *= growth {
		for i := range headings + 1 {
			way = w.up.Scale(distance)
			if i < headings {
				way = w.compass(i).Scale(distance)
			}
			_, walled := w.probe.Ray(w.body.Origin, way.Unit(), distance)
			if (throughWalls || !walled) && !slices.ContainsFunc(w.obstacles(way), w.isDeep) {
				return way, true
			}
		}
	}
	return way, false
}

const headings = 8

// compass returns one of the level unit vectors all round, beginning with the character's own x.
func (w *walker) compass(heading int) geom.Vec3 {
	sin, cos := geom.SinCos(2 * math.Pi * float64(heading) / headings)
	return w.upright().Rotate(geom.Vec3{X: cos, Z: sin})
}
