package water

import (
	"math"

	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/river"
)

// rivers is those of some waters that are rivers.
type rivers struct {
	list []*Water
	tree bvh.Ranked
}

// gather picks the rivers from a list. If there are any, it tells every water, since a mouth may open into it.
func (r *rivers) gather(list []Water) {
	r.list = r.list[:0]
	for i := range list {
		if list[i].River != nil {
			r.list = append(r.list, &list[i])
		}
	}
	if len(r.list) == 0 {
		return
	}
	for i := range list {
		list[i].rivers = r
	}
}

// index builds the tree, which lasts while the specs do.
func (r *rivers) index() {
	r.tree.Build(len(r.list), func(i int) geom.Box {
		reach, level := r.list[i].River.Reach, geom.Vec3{Y: r.list[i].Level}
		return geom.Box{Min: reach.Min.Add(level), Max: reach.Max.Add(level)}
	})
}

// around calls visit with each river that may reach a point, in an order that depends only on the list.
func (r *rivers) around(point geom.Vec3, visit func(*Water)) {
	r.tree.Any(geom.Box{Min: point, Max: point}, len(r.list), func(i int) bool {
		visit(r.list[i])
		return false
	})
}

// at returns the highest river that a point is in or over, or nil, and the height of its surface.
func (r *rivers) at(point geom.Vec3) (highest *Water, surface float64) {
	surface = dry
	r.around(point, func(w *Water) {
		place, within := w.River.Locate(w.overLevel(point))
		if within && w.Level+place.Height > surface {
			highest = w
			surface = w.Level + place.Height
		}
	})
	return highest, surface
}

// meet reports whether any of a box may be under the surface of a river.
func (r *rivers) meet(box geom.Box) bool {
	return r.tree.Any(box, len(r.list), func(i int) bool { return r.list[i].riverMeets(box, r.list[i].Amplitude) })
}

// under reports whether any of a box may be in or over a river.
func (r *rivers) under(box geom.Box) bool {
	return r.tree.Any(box, len(r.list), func(i int) bool { return r.list[i].riverMeets(box, math.Inf(1)) })
}

func (w *Water) riverMeets(box geom.Box, headroom float64) bool {
	return w.River.Meets(geom.Box{Min: w.overLevel(box.Min), Max: w.overLevel(box.Max)}, headroom)
}

func (w *Water) overLevel(point geom.Vec3) geom.Vec3 { return point.With(1, point.Y-w.Level) }

// addFlow adds a river's own height and motion.
func (s *Sample) addFlow(flow river.Flow) {
	s.Height += flow.Height
	s.Slope = s.Slope.Add(flow.Slope)
	s.Velocity = s.Velocity.Add(flow.Velocity)
	s.Acceleration = s.Acceleration.Add(flow.Acceleration)
}

// mingle blends into a sample of a water the rivers whose mouths open into it. calm is its height without waves.
func (w *Water) mingle(at *Sample, calm float64, point geom.Vec3, time float64, waves waver) {
	w.rivers.around(point, func(other *Water) {
		local := other.overLevel(point)
		for i := range other.River.Mouths {
			mouth := &other.River.Mouths[i]
			// Between two rivers only the upper one's mouth acts, or each would take on the other's flow.
			if other == w || mouth.Source() && w.River != nil || !mouth.Opens(calm-other.Level) {
				continue
			}
			share, gradient := mouth.Share(local)
			if share == 0 {
				continue
			}
			stream := other.calm()
			stream.addFlow(mouth.Flow(local))
			other.stir(&stream, point, time, waves)
			at.blend(&stream, share, gradient)
		}
	})
}

// blend mixes in a share of another sample. The current's fading adds no acceleration: a jet is slowed by
// mixing and not by pressure, so what floats in it is slowed only by drag.
func (s *Sample) blend(other *Sample, share float64, gradient geom.Vec3) {
	step := other.Height - s.Height
	ramp := gradient.Scale(step)
	s.Height += float64(share * step)
	s.Density += float64(share * (other.Density - s.Density))
	s.Slope = s.Slope.Lerp(other.Slope, share).Add(ramp)
	s.Velocity = s.Velocity.Lerp(other.Velocity, share)
	s.Velocity.Y += ramp.Dot(s.Velocity)
	s.Acceleration = s.Acceleration.Lerp(other.Acceleration, share)
	s.Moving = s.Moving || other.Moving
}
