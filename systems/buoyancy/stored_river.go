package buoyancy

import (
	"fmt"

	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/format"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/river"
)

func storeRiver(r *river.River) *format.SeenRiver {
	if r == nil {
		return nil
	}
	stored := &format.SeenRiver{Depth: r.Depth, Before: storePoint(r.Before), After: storePoint(r.After)}
	for _, p := range r.Points[:r.Count] {
		stored.Points = append(stored.Points, storePoint(p))
	}
	return stored
}

func loadRiver(stored *format.SeenRiver) (*river.River, error) {
	if stored == nil {
		return nil, nil
	}
	course := river.Course{
		Count: len(stored.Points), Depth: stored.Depth,
		Before: loadPoint(stored.Before), After: loadPoint(stored.After),
	}
	for i := range min(course.Count, river.MaxPoints) {
		course.Points[i] = loadPoint(stored.Points[i])
	}
	var fault check.First
	loaded := river.New(&course, &fault)
	if fault.Err != nil {
		return nil, fmt.Errorf("%w: %s: %w", format.ErrDamaged, fault.Field, fault.Err)
	}
	return loaded, nil
}

func storePoint(p river.Point) format.RiverPoint {
	return format.RiverPoint{Position: p.Position.Array(), Width: p.Width, Speed: p.Speed}
}

func loadPoint(p format.RiverPoint) river.Point {
	return river.Point{Position: geom.V(p.Position), Width: p.Width, Speed: p.Speed}
}
