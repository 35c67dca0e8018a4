package sweep

import (
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/collide"
	"github.com/clinker-physics/clinker/internal/geom"
)

// cross notes a sensor that the part enters and leaves again, which no update would see.
func (w *sweeper) cross(piece *collide.Convex, ours, theirs *body.Part) bool {
	to := collide.Approach{Tolerance: body.Slop / 50, Limit: 1, Margin: body.Speculative, TwoSided: true}
	axis := w.Measure(piece, &w.start, w.path.Pivot, geom.Vec3{}, &to)
	time, hit := w.Advance(piece, &w.sweep, &to, &axis, &w.moved)
	if hit && (time > 0 || axis.Separation < 0) && w.contacts.Allows(theirs, ours) {
		w.crossings = append(w.crossings, crossing{time, ours, theirs})
		return true
	}
	return false
}

// sink looks for the time at which the part is deeper in a piece, by half its thickness, than it began. Its surface
// alone grazes every seam of a floor that it slides on, and a shallow overlap is the solver's to undo. It reports
// whether that settles the matter.
func (w *sweeper) sink(piece *collide.Convex, ours, theirs *body.Part) bool {
	to := collide.Approach{Tolerance: ours.Thickness / 16, Limit: w.first.time, Margin: body.Speculative}
	if piece.IsTriangle() && !w.sweep.Dips(piece.Front(), ours.Thickness*0.4) {
		return true
	}
	axis := w.Measure(piece, &w.start, w.path.Pivot, geom.Vec3{}, &to)
	began := min(axis.Separation, 0)
	to.Gap = max(began-float64(ours.Thickness*0.5), float64(-0.9*ours.Thickness))
	if axis.Separation < to.Gap+float64(2*to.Tolerance) {
		return false
	}
	time, hit := w.Advance(piece, &w.sweep, &to, &axis, &w.moved)
	if hit && time < w.first.time && w.contacts.Allows(theirs, ours) {
		w.first = stop{time: time, ours: ours, theirs: theirs, piece: *piece, moved: w.moved, axis: axis}
		w.first.sunk = began - axis.Separation
		return true
	}
	return false
}

// pierce looks for the time at which the part's centre reaches a piece. That holds however deep it began.
func (w *sweeper) pierce(piece *collide.Convex, ours, theirs *body.Part) {
	time, normal, hit := w.sweep.Pierce(piece)
	if hit && time < w.first.time && w.contacts.Allows(theirs, ours) {
		w.first = stop{time: time, ours: ours, theirs: theirs, axis: collide.Axis{Normal: normal}, central: true}
		w.first.sunk = ours.Thickness / 4
		w.sweep.Place(&w.first.moved, time)
	}
}
