package river

import (
	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/geom"
)

// Placed is a course and the level that its heights are above.
type Placed struct {
	Course
	Level float64
}

func (p *Placed) inWorld(i int) geom.Vec3 { return p.Points[i].Position.Add(geom.Vec3{Y: p.Level}) }

// Joiner chains rivers. The zero value is ready.
type Joiner struct {
	sources bvh.Ranked
	links   []link
}

type link struct{ above, below *Placed }

// Join links each course to one that begins where it ends, which may be itself. Where more than two meet, the
// earliest in the list are linked, and the others keep their free ends.
func (j *Joiner) Join(all []Placed) {
	j.sources.Build(len(all), func(i int) geom.Box { return geom.Around(all[i].inWorld(0), geom.Splat(closest)) })
	j.links = j.links[:0]
	for i := range all {
		above := &all[i]
		end := above.inWorld(above.Count - 1)
		next := j.sources.First(geom.Box{Min: end, Max: end}, func(next int) bool {
			return !all[next].Before.exists() && all[next].inWorld(0).Sub(end).Len() < closest
		})
		if next >= 0 {
			j.links = append(j.links, link{above, &all[next]})
			j.links[len(j.links)-1].join()
		}
	}
	// The next point of a river with only two is its other end, which a later link may have moved.
	for _, l := range j.links {
		l.introduce()
	}
}

// join gives both courses the mean of their ends.
func (l link) join() {
	step := l.below.Level - l.above.Level
	last, first := &l.above.Points[l.above.Count-1], l.below.Points[0].raised(step)
	*last = Point{
		Position: last.Position.Lerp(first.Position, 0.5),
		Width:    (last.Width + first.Width) / 2,
		Speed:    (last.Speed + first.Speed) / 2,
	}
	l.below.Points[0] = last.raised(-step)
	l.introduce()
}

// introduce gives each course the other's next point.
func (l link) introduce() {
	step := l.below.Level - l.above.Level
	l.above.After = l.below.Points[1].raised(step)
	l.below.Before = l.above.Points[l.above.Count-2].raised(-step)
}

func (p Point) raised(by float64) Point {
	p.Position.Y += by
	return p
}
