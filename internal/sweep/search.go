package sweep

import (
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/collide"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/impact"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/internal/sleep"
)

// searcher finds the first thing in the way of a leg. It works in the space of each body that may be.
type searcher struct {
	collide.Scratch
	near         []*body.Body
	theirs, ours []*body.Part
	pieces       []collide.Convex
	path         collide.Path
	start, moved collide.Convex
	sweep        collide.Sweep
	waiting      bool
	first        stop
	crossings    []crossing
}

// stop is where a part goes too deep into a piece of another body.
type stop struct {
	time         float64 // of the leg during the search, and then of the tick
	ours, theirs *body.Part
	piece, moved collide.Convex
	axis         collide.Axis
	material     uint8     // of the piece
	central      bool      // It is the part's centre that has reached the surface.
	sunk         float64   // on this leg
	pose, space  geom.Pose // of the body and of the other, in the world
}

type crossing struct {
	time         float64
	ours, theirs *body.Part
}

// search also reports the sensors that are crossed before the stop.
func (w *sweeper) search(j *journey, way *leg) (_ stop, stopped bool) {
	w.first.time, w.first.ours = 1, nil
	w.crossings = w.crossings[:0]
	w.findTargets(j.body, way)
	for _, target := range w.near {
		w.searchBody(j, way, target)
	}
	for _, c := range w.crossings {
		if c.time <= w.first.time {
			w.met = append(w.met, meeting{impact.Hit{A: c.theirs, B: c.ours}, w.place})
		}
	}
	if w.first.ours == nil {
		return stop{}, false
	}
	w.first.time = way.begin + float64((way.end-way.begin)*w.first.time)
	w.first.space = w.first.theirs.Body.PoseAt(w.first.time)
	w.first.pose = w.first.space.Mul(w.first.pose)
	return w.first, true
}

// findTargets takes them from the body's pairs, unless it has left the box for which those were found.
func (w *sweeper) findTargets(b *body.Body, way *leg) {
	w.near = w.near[:0]
	direct := way.begin == 0 && way.end == 1 && way.turn.LenSq() < 0.25*0.25
	if direct && b.Fat.Geom().Contains(b.Bounds()) {
		w.near = w.contacts.Partners(b, w.foreseen[b.ID].wary || b.Sensing || b.Kind != body.Dynamic, w.near)
	} else {
		from := way.from.Apply(b.Center.Geom())
		box := geom.Around(from, geom.Splat(float64(b.Extent.Reach))).Swept(way.to.Apply(b.Center.Geom()).Sub(from))
		w.near = w.broad.Near(new(bvh.Round(box)), w.near)
	}
	w.near = slices.DeleteFunc(w.near, func(target *body.Body) bool {
		return target == b || !b.MaySee(&target.Summary) || !b.Sensing && !target.Sensing && !w.blocks(target, b)
	})
	slices.SortFunc(w.near, sleep.ByKindAndKey)
}

func (w *sweeper) blocks(target, b *body.Body) bool {
	heeded := target.Kind != body.Dynamic || w.foreseen[b.ID].wary && target.Crowding != body.Crowded
	if b.Kind != body.Dynamic || !heeded || body.Muted(b, target) {
		return false
	}
	if b.Hooked || target.Hooked || b.Sole == nil && target.Sole == nil {
		pair := w.contacts.Find(b, target)
		return pair == nil || !pair.Porous
	}
	return true
}

// posesIn returns the ends of a leg as another body sees them.
func posesIn(target *body.Body, way *leg) (from, to geom.Pose) {
	if way.begin == 0 && way.end == 1 && target.Awake {
		return target.PreviousPose().Relative(way.from), target.Pose().Relative(way.to)
	}
	return target.PoseAt(way.begin).Relative(way.from), target.PoseAt(way.end).Relative(way.to)
}

// staysClear reports whether a body goes from one pose to another within the room that its pair is known to have.
func (w *sweeper) staysClear(b, target *body.Body, from, to geom.Pose) bool {
	if target.Sole != nil && !target.Meshed {
		return false
	}
	p, center := w.contacts.Find(b, target), b.Center.Geom()
	return p != nil && p.B == b && p.Room(from.Apply(center)) > 0 && p.Room(to.Apply(center)) > 0
}

// pathOf returns the path between those ends.
func pathOf(b *body.Body, way *leg, target *body.Body, from, to geom.Pose) (path collide.Path) {
	path.Pivot = from.Apply(b.Center.Geom())
	path.Shift = to.Apply(b.Center.Geom()).Sub(path.Pivot)
	if b.Extent.Reach == b.Extent.Round { // A ball's spin moves no surface.
		return path
	}
	path.Turn = to.Rotation.Mul(from.Rotation.Inverse()).Log()
	if way.turn.LenSq() > 1 {
		axis := path.Turn.Unit()
		missing := target.PoseAt(way.begin).Rotation.Unrotate(way.turn).Sub(path.Turn).Dot(axis)
		path.Turn = path.Turn.AddScaled(axis, float64(2*math.Pi*math.Round(missing/(2*math.Pi))))
	}
	return path
}

func (w *sweeper) searchBody(j *journey, way *leg, target *body.Body) {
	b := j.body
	from, to := posesIn(target, way)
	if w.staysClear(b, target, from, to) {
		return
	}
	w.path = pathOf(b, way, target, from, to)
	swing := float64(w.path.Turn.Len() * float64(b.Extent.Reach-b.Extent.Round))
	forced := j.pressed || way.begin > 0 // Short steps must not add up to a way through.
	if !forced && w.path.Shift.Len()+swing <= float64(b.Extent.Thinnest)/2 {
		return
	}
	w.ours = w.ours[:0]
	if b.Sole != nil {
		w.ours = append(w.ours, b.Sole)
	} else {
		frame, back := from.Frame(), from.Inverse().Frame()
		near := w.path.Bound(frame.Bound(b.Extent.Core.Geom()))
		region := w.regionOf(target, near, len(b.Parts) > body.FewParts)
		if region.Max.Sub(region.Min).Least() < 0 {
			return
		}
		w.ours = b.Colliders(back.Bound(region.Swept(w.path.Shift.Neg()).Grown(swing)), w.ours)
		slices.SortFunc(w.ours, body.ByKey)
	}
	solid := !j.foreseen && w.blocks(target, b) && (!j.waiting || target.Kind != body.Dynamic)
	w.waiting = j.waiting
	for _, ours := range w.ours {
		if !ours.Shape.IsConvex() {
			continue
		}
		ours.Place(&w.start, from.Position, from.Rotation)
		shift, swing := w.path.Cover(w.start.Center(), ours.Lever)
		fast := shift.Len()+swing > ours.Thickness/2
		if fast || forced {
			before := w.first.time
			w.searchPart(ours, target, solid, fast)
			if w.first.time < before {
				w.first.pose = w.path.At(w.first.time).Mul(from)
			}
		}
	}
}

// regionOf returns a box around the colliders that a body has near another box.
func (w *sweeper) regionOf(b *body.Body, near geom.Box, searchMeshes bool) geom.Box {
	region := geom.Nowhere
	w.theirs = b.Colliders(near, w.theirs[:0])
	for _, part := range w.theirs {
		if searchMeshes && part.Shape.Kind == shape.Surface {
			region = region.Union(new(part.Convex(geom.Pose{Rotation: geom.Identity})).MeshRegion(near))
		} else {
			region = region.Union(part.Bounds())
		}
	}
	return region.Intersection(near)
}

func (w *sweeper) searchPart(ours *body.Part, target *body.Body, solid, fast bool) {
	w.sweep.Set(&w.start, &w.path)
	bounds := w.sweep.Bounds()
	w.theirs = target.Colliders(bounds, w.theirs[:0])
	slices.SortFunc(w.theirs, body.ByKey)
	for _, theirs := range w.theirs {
		sensed := ours.Sensor || theirs.Sensor
		if !ours.Sees(theirs) || sensed && !fast || !sensed && (!solid || w.waiting && w.hooked(ours, theirs)) {
			continue
		}
		whole := theirs.Convex(geom.Pose{Rotation: geom.Identity})
		w.pieces = w.Pieces(&whole, bounds, w.pieces[:0])
		for i := range w.pieces {
			piece := &w.pieces[i]
			if sensed {
				if w.cross(piece, ours, theirs) {
					break
				}
				continue
			}
			before := w.first.time
			// A joint's body is stopped only if it must be, since that opens the joint.
			if !fast || len(ours.Body.Joints) > 0 || !w.sink(piece, ours, theirs) {
				w.pierce(piece, ours, theirs)
			}
			if w.first.time < before {
				w.first.material = w.MaterialOf(&whole, i)
			}
		}
	}
}
