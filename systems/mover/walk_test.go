package mover_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/systems/physics"
)

var (
	radii  = []float64{0.02, 0.3, 3}
	pieces = []float64{0.001, 0.07, 100} // m in a call
)

func TestTakesAStepFromAnyAngleAtAnySpeedWithoutLoss(t *testing.T) {
	t.Parallel()
	everywhere(t, func(t *testing.T, s site) {
		for _, height := range []float64{0.01, 0.2, 0.35} {
			l := s.build(t, floor, step(0, height))
			for _, radius := range radii {
				l.resize(radius)
				reach := min(radius, math.Sqrt(2*radius*height)) + 0.01
				for _, angle := range []float64{0, 40, 80} {
					for _, piece := range pieces {
						if radius > 1 && angle > 0 {
							piece = max(piece, 0.01)
						}
						path := vec{1, 0, math.Tan(angle * degree)}.Mul(reach + 0.01)
						start := vec{-reach, 0, 0}
						what := fmt.Sprintf("step %g, radius %g, angle %g, piece %g", height, radius, angle, piece)
						l.put(start)
						want(t, "up "+what, l.walk(path, piece), start.Add(path).Add(vec{0, height, 0}))
						want(t, "down "+what, l.walk(path.Mul(-1), piece), start)
					}
				}
			}
		}
	})
}

func TestRefusesAHigherStepAndSlidesAlongIt(t *testing.T) {
	t.Parallel()
	everywhere(t, func(t *testing.T, s site) {
		for _, limit := range []float64{0, 0.05, 0.35} {
			height := limit + 0.002
			l := s.build(t, floor, step(0, height))
			l.StepHeight = components.Some(limit)
			for _, radius := range radii {
				l.resize(radius)
				below := max(0, radius-height)
				stop := -math.Sqrt(radius*radius - below*below) // where the ball meets the edge or the face
				for _, piece := range pieces {
					l.put(vec{stop - 0.1, 0, 0})
					what := fmt.Sprintf("step %g, radius %g, piece %g", height, radius, piece)
					if got := l.walk(vec{0.5, 0, 0.25}, piece); got.Sub(vec{stop, 0, 0.25}).Len() > 1e-3 || got[1] > near {
						t.Errorf("%s: it ends at %v, and should stop at x = %g", what, got, stop)
					}
				}
			}
		}
	})
}

func TestTakesSlantedAndRoundedSteps(t *testing.T) {
	t.Parallel()
	everywhere(t, func(t *testing.T, s site) {
		const height = 0.3
		for _, angle := range []float64{55 * degree, 80 * degree} {
			top := height / math.Tan(angle)
			l := s.build(t, floor, ramp(0, angle, height/math.Sin(angle)), step(top, height))
			for _, radius := range radii[:2] {
				l.resize(radius)
				for _, piece := range pieces {
					l.put(vec{-0.4, 0, 0})
					want(t, fmt.Sprint("slant ", angle/degree, radius, piece), l.walk(vec{1, 0, 0.3}, piece), vec{0.6, height, 0.3})
				}
			}
		}
	})
	l := plain.build(t, floor)
	l.Spawn(components.At(0, 0.15, 0), components.Sphere(0.15), components.Collider{})
	l.Engine.Sync()
	for _, piece := range pieces {
		l.put(vec{-0.5, 0, 0})
		want(t, "on to a ball", l.walk(vec{0.5, 0, 0}, piece), vec{0, 0.3, 0})
	}
}

func TestAStepNeedsHeadroom(t *testing.T) {
	t.Parallel()
	everywhere(t, func(t *testing.T, s site) {
		for _, piece := range pieces {
			l := s.build(t, floor, step(0, 0.3), box(vec{0, 2.11, -9}, vec{9, 3, 9}))
			l.put(vec{-0.5, 0, 0})
			want(t, "with a centimetre to spare", l.walk(vec{1, 0, 0}, piece), vec{0.5, 0.3, 0})

			l = s.build(t, floor, step(0, 0.3), box(vec{0, 2.09, -9}, vec{9, 3, 9}))
			l.put(vec{-0.5, 0, 0})
			want(t, "a centimetre short", l.walk(vec{1, 0, 0.5}, piece), vec{-0.3, 0, 0.5})
		}
	})
}

func TestKeepsToStairsBothWaysAlongAWall(t *testing.T) {
	t.Parallel()
	everywhere(t, func(t *testing.T, s site) {
		blocks := []block{floor, box(vec{-9, 0, 0}, vec{20, 20, 1})}
		for i := range 8 {
			blocks = append(blocks, step(0.27*float64(i), 0.25*float64(i+1)))
		}
		l := s.build(t, blocks...)
		for _, radius := range radii {
			l.resize(radius)
			for _, piece := range []float64{0.013, 0.2, 100} {
				start := vec{-radius - 0.1, 0, -radius}
				l.put(start)
				what := fmt.Sprintf("radius %g, piece %g", radius, piece)
				want(t, "up, "+what, l.walk(vec{2 - start[0], 0, 1}, piece), vec{2, 2, -radius})
				want(t, "down, "+what, l.walk(vec{start[0] - 2, 0, 1}, piece), start)
			}
		}
	})
}

func TestKeepsToSlopesAndCrests(t *testing.T) {
	t.Parallel()
	everywhere(t, func(t *testing.T, s site) {
		const angle, length = 49 * degree, 4
		crest := length * math.Cos(angle)
		l := s.build(t, floor, ramp(-crest, angle, length), ramp(-crest, angle, length).turned(math.Pi, vec{0, 1, 0}))
		for _, radius := range radii {
			l.resize(radius)
			for _, piece := range []float64{0.01, 0.3, 100} {
				what := fmt.Sprintf("radius %g, piece %g", radius, piece)
				l.put(vec{-5, 0, 0})
				want(t, "crest, "+what, l.walk(vec{5, 0, 1}, piece), vec{0, length * math.Sin(angle), 1})
				want(t, "far side, "+what, l.walk(vec{5, 0, 1}, piece), vec{5, 0, 2})
			}
		}
	})
}

func TestDoesNotCreepOnAWalkableSlope(t *testing.T) {
	t.Parallel()
	everywhere(t, func(t *testing.T, s site) {
		const angle = 49 * degree
		l := s.build(t, ramp(0, angle, 9))
		l.put(vec{2, 9, 0})
		rest := vec{2, 2*math.Tan(angle) + 0.3/math.Cos(angle) - 0.3, 0}
		want(t, "landing", l.move(vec{0, -20, 0}), rest)
		want(t, "resting", l.walk(vec{0, -50, 0}, 0.1), rest)
		want(t, "normal", l.local(l.last.Ground.Normal), vec{-math.Sin(angle), math.Cos(angle), 0})
	})
}

func TestSlidesDownASteepSlopeAndCannotClimbIt(t *testing.T) {
	t.Parallel()
	everywhere(t, func(t *testing.T, s site) {
		for _, angle := range []float64{51 * degree, 75 * degree} {
			l := s.build(t, floor, ramp(0, angle, 20))
			for _, radius := range radii {
				l.resize(radius)
				foot := vec{-radius * math.Tan(angle/2), 0, 0}
				along := vec{math.Cos(angle), math.Sin(angle), 0}
				l.put(foot.Add(along.Mul(5)))
				want(t, "sliding", l.move(vec{0.5, -1, 0}), foot.Add(along.Mul(5-math.Sin(angle))))
				if l.last.Standing {
					t.Error("it stands on a steep slope")
				}
				want(t, "at the foot", l.move(vec{0, -20, 0}), foot)
				for _, piece := range pieces {
					l.put(foot.Sub(vec{0.1, 0, 0}))
					want(t, fmt.Sprint("pushing ", angle/degree, radius, piece), l.walk(vec{0.5, 0, 0.2}, piece), foot.Add(vec{0, 0, 0.2}))
				}
				if got := l.move(vec{3, 0.1, 0}); got[1] > 0.1+near {
					t.Errorf("a hop of 0.1 m took it up %g m", got[1])
				}
			}
		}
	})
}

func TestStandsAtALedgeAndThenLeavesIt(t *testing.T) {
	t.Parallel()
	everywhere(t, func(t *testing.T, s site) {
		l := s.build(t, floor, step(0, 2))
		l.put(vec{1, 2, 0})
		hanging := vec{-0.25, 2 - 0.3 + math.Sqrt(0.3*0.3-0.25*0.25), 0}
		want(t, "over the edge", l.walk(vec{-1.25, 0, 0}, 0.05), hanging)
		want(t, "resting", l.walk(vec{0, -5, 0}, 0.1), hanging)
		want(t, "the tread's normal", l.local(l.last.Ground.Normal), vec{0, 1, 0})
		want(t, "off it", l.move(vec{-0.1, 0, 0}), hanging.Add(vec{-0.1, 0, 0}))
		if l.last.Standing {
			t.Error("it stands on air")
		}
	})
}

func TestStandsAcrossAGap(t *testing.T) {
	t.Parallel()
	everywhere(t, func(t *testing.T, s site) {
		l := s.build(t, box(vec{-9, -3, -9}, vec{-0.28, 0, 9}), box(vec{0.28, -3, -9}, vec{9, 0, 9}))
		for _, piece := range pieces {
			l.put(vec{0, 1, 0})
			want(t, "in the gap", l.move(vec{0, -5, 0}), vec{0, math.Sqrt(0.3*0.3-0.28*0.28) - 0.3, 0})
			want(t, "out of it", l.walk(vec{0.5, 0, 0.5}, piece), vec{0.5, 0, 0.5})
			want(t, "across it", l.walk(vec{-1, 0, 0}, piece), vec{-0.5, 0, 0.5})
		}
	})
}

func TestStandsBetweenTwoSteepSlopes(t *testing.T) {
	t.Parallel()
	everywhere(t, func(t *testing.T, s site) {
		l := s.build(t, ramp(0, 60*degree, 9), ramp(0, 60*degree, 9).turned(math.Pi, vec{0, 1, 0}))
		l.put(vec{0.5, 4, 0})
		want(t, "in the gully", l.move(vec{0, -20, 0}), vec{0, 0.3, 0})
		want(t, "along it", l.walk(vec{0.3, 0, 2}, 0.05), vec{0, 0.3, 2})
	})
}

func TestFeelsNoSeams(t *testing.T) {
	t.Parallel()
	everywhere(t, func(t *testing.T, s site) {
		var blocks []block
		for i := range 12 {
			x := 0.5 * float64(i-2)
			blocks = append(blocks, box(vec{x, -1, -4}, vec{x + 0.5, 0, 0}))
			for y := range 5 {
				blocks = append(blocks, box(vec{x, float64(y), 0}, vec{x + 0.5, float64(y + 1), 1}))
			}
		}
		l := s.build(t, blocks...)
		for _, radius := range radii {
			l.resize(radius)
			for _, piece := range []float64{0.05, 100} {
				l.put(vec{0, 0, -radius})
				want(t, fmt.Sprint("along the wall ", radius, piece), l.walk(vec{4, 0, 3}, piece), vec{4, 0, -radius})
			}
			want(t, "up the wall", l.move(vec{-2, 1.5, 1}), vec{2, 1.5, -radius})
			want(t, "down the wall", l.move(vec{-1, -1.4, 1}), vec{1, 0.1, -radius})
		}
	})
}

func TestDoesNotStandOnAFlawInAWall(t *testing.T) {
	t.Parallel()
	everywhere(t, func(t *testing.T, s site) {
		l := s.build(t, floor, step(-0.002, 3), step(0, 9))
		l.put(vec{-0.3, 4, 0})
		want(t, "falling", l.move(vec{0.1, -9, 0}), vec{-0.302, 0, 0})
	})
}

func TestWalksOverAHeightField(t *testing.T) {
	t.Parallel()
	everywhere(t, func(t *testing.T, s site) {
		const columns = 41
		field := physics.HeightField{Columns: columns, Spacing: 0.5}
		for i := range columns * columns {
			field.Heights = append(field.Heights, float32(0.6*math.Sin(float64(i%columns)/2)+0.4*math.Cos(float64(i/columns)/2)))
		}
		for range (columns - 1) * (columns - 1) {
			field.Materials = append(field.Materials, 7)
		}
		l := s.build(t)
		l.add(field.Build())
		for _, radius := range radii {
			l.resize(radius)
			l.put(vec{1, 5, 1})
			l.move(vec{0, -10, 0})
			for i := 1.0; i <= 60; i++ {
				got := l.walk(vec{0.13, 0, 0.07}, 1)
				want(t, "level place", vec{got[0], 0, got[2]}, vec{1 + 0.13*i, 0, 1 + 0.07*i})
				hit, _ := l.Engine.ClosestPoint(l.inWorld(got.Add(vec{0, radius, 0})), 0, physics.Filter{})
				if math.Abs(hit.Distance-radius) > near || l.last.Ground.Material != 7 {
					t.Fatalf("a ball of radius %g is %g from ground of material %d", radius, hit.Distance, l.last.Ground.Material)
				}
			}
		}
	})
}

func TestMaxSlopeIsTheSteepestThatItClimbs(t *testing.T) {
	t.Parallel()
	everywhere(t, func(t *testing.T, s site) {
		for _, angle := range []float64{20 * degree, 70 * degree} {
			l := s.build(t, floor, ramp(0, angle, 20))
			l.MaxSlope = angle
			l.put(vec{-1, 0, 0})
			want(t, "at the limit", l.walk(vec{3, 0, 0}, 0.05), vec{2, 2*math.Tan(angle) + 0.3/math.Cos(angle) - 0.3, 0})
			l.MaxSlope = angle - degree
			l.put(vec{-1, 0, 0})
			want(t, "over it", l.walk(vec{3, 0, 0}, 0.05), vec{-0.3 * math.Tan(angle/2), 0, 0})
		}
	})
}
