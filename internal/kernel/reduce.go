package kernel

// spots is the candidates of one pair.
type spots struct {
	all     [4][4]spot
	weights [4][4]float32 // 0 where there is none
}

// reducePoints chooses at most four points that hold a body as all would: the deepest, the farthest from it, and the
// farthest on either side of the line between the two.
//
//kernel:export ReducePoints
func reducePoints(r *ShapeRows, i lane) {
	var s spots
	for row := range 4 {
		for k := range 4 {
			s.all[row][k] = r.candidates[row][k].get(i)
		}
	}
	first, gap := s.deepest()
	// Clipping can miss the deepest point, as on a curved side, and then the witness supplies it.
	if r.witnessed[i] > 0 && gap > r.Separation[i]+Missed {
		first = spot{r.basis(i).apply(r.witness.at(i)), r.Separation[i]}
		gap = first.separation
	}
	s.weigh(gap)

	apart := float32(0.2 * r.Slop[i]) // Nearer points count as one.
	second := s.farthestFrom(first.at, apart)
	side := sideOf(first.at, second.at)
	third := s.farthestBeyond(side, side, apart)
	fourth := s.farthestBeyond(side.flipped(), side.flipped(), apart)
	if third.separation == unused {
		third, fourth = fourth, third
	}
	if fourth.separation == unused { // The line was an edge, so the last corner lies beyond one of the other two.
		fourth = s.farthestBeyond(facingAway(second.at, third.at, first.at), facingAway(third.at, first.at, second.at), apart)
	}
	points := s.keepPivot([MaxPoints]spot{first, second, third, fourth}, r.Slop[i])

	found := first.separation < unused
	for k := range MaxPoints {
		found = found && points[k].separation < unused
		kept := spot{separation: unused}
		if found {
			kept = points[k]
		}
		r.chosen[k].set(i, kept)
	}
	r.Gap[i] = gap
}

// Count returns how many points were chosen for a lane.
func (r *ShapeRows) Count(i int) (count int) {
	for k := range r.chosen {
		if r.chosen[k].separation[i] < unused {
			count++
		}
	}
	return count
}

// deepest also returns the least separation. A slight slope breaks ties on a flat face, in favour of a corner that stays the same.
func (s *spots) deepest() (best spot, gap float32) {
	best.separation = unused
	gap = unused
	var least float32 = unused
	for row := range 4 {
		for k := range 4 {
			p := s.all[row][k]
			level := p.separation - (float32(8e-4*p.at.X) + float32(6e-4*p.at.Y))
			if level < least {
				best = p
			}
			least = lesser(level, least)
			gap = lesser(p.separation, gap)
		}
	}
	return best, gap
}

func (s *spots) weigh(gap float32) {
	for row := range 4 {
		for k := range 4 {
			separation := s.all[row][k].separation
			if separation < unused {
				s.weights[row][k] = 1 / (HalfWeight + greater(separation-greater(gap, 0), 0))
			}
		}
	}
}

// contest keeps the point that measures most. One must win clearly, so that rounding does not flip between equals.
type contest struct {
	best   spot
	toBeat float32
}

func (c *contest) enter(p spot, measure, least, weight float32) {
	score := float32(measure * weight)
	if measure > least && score > c.toBeat {
		c.best = p
		c.toBeat = score * 1.01
	}
}

func (s *spots) farthestFrom(origin Vec, least float32) spot {
	c := contest{best: spot{separation: unused}}
	for row := range 4 {
		for k := range 4 {
			offset := s.all[row][k].at.sub(origin)
			c.enter(s.all[row][k], sqrt(float32(offset.X*offset.X)+float32(offset.Y*offset.Y)), least, s.weights[row][k])
		}
	}
	return c.best
}

// line is a line across the axis, with a side.
type line struct{ x, y, offset float32 }

func (l line) height(point Vec) float32 {
	return float32(l.x*point.X) + float32(l.y*point.Y) - l.offset
}
func (l line) flipped() line { return line{-l.x, -l.y, -l.offset} }

func sideOf(from, to Vec) line {
	normal := Vec{to.Y - from.Y, from.X - to.X, 0}.unit()
	return line{normal.X, normal.Y, normal.dot(from)}
}

func facingAway(from, to, behind Vec) line {
	l := sideOf(from, to)
	if l.height(behind) > 0 {
		l = l.flipped()
	}
	return l
}

// farthestBeyond returns the point that is farthest beyond either of two lines.
func (s *spots) farthestBeyond(one, other line, least float32) spot {
	c := contest{best: spot{separation: unused}}
	for row := range 4 {
		for k := range 4 {
			p := s.all[row][k]
			c.enter(p, greater(one.height(p.at), other.height(p.at)), least, s.weights[row][k])
		}
	}
	return c.best
}

// keepPivot finds room for an old point that lies within the chosen ones and stands proud of them, since that is what the
// body would rock on. It takes the place of one that adds little to their outline. The other candidates lie in one plane.
func (s *spots) keepPivot(points [MaxPoints]spot, slop float32) [MaxPoints]spot {
	const little, proud = 0.25, 0.01 // of the area of the rest, and of the slop
	first := points[0]
	side := sideOf(first.at, points[1].at)
	major, minor := abs(side.height(points[2].at)), abs(side.height(points[3].at))
	if points[3].separation == unused {
		minor = 0
	}
	if minor > major {
		points[2], points[3] = points[3], points[2]
		major, minor = minor, major
	}
	// The first three span a plane in which the third coordinate is the separation.
	floor := outline{normal: points[1].raised().sub(first.raised()).cross(points[2].raised().sub(first.raised()))}
	floor.corners[0] = first.raised()
	most := float32(proud * slop)
	room := minor <= little*major
	for k := range 4 {
		p := s.all[keptPoints][k]
		below := floor.heightAt(p.at) - p.separation
		if room && below > most && p.separation < slop {
			points[3] = p
			most = below
		}
	}
	return points
}

func (s spot) raised() Vec { return Vec{s.at.X, s.at.Y, s.separation} }
