package mover_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/clinker-physics/clinker/components"
)

var seeds = flag.Int("seeds", 40, "how many random levels to wander through")

type dice struct{ *rand.Rand }

func (d dice) between(low, high float64) float64 { return low + (high-low)*d.Float64() }

// spread is as likely in each decade.
func (d dice) spread(low, high float64) float64 { return low * math.Pow(high/low, d.Float64()) }

func (d dice) direction() vec {
	return vec{d.NormFloat64(), d.NormFloat64(), d.NormFloat64()}.Normalize()
}

// feature returns stairs, a ramp, a gap, a corner or a boulder, for a person.
func (d dice) feature() (blocks []block) {
	switch d.IntN(5) {
	case 0:
		rise, run := d.between(0.05, 0.45), d.between(0.15, 0.6)
		for i := range 4 {
			blocks = append(blocks, box(vec{run * float64(i), -1, -1}, vec{3, rise * float64(i+1), 1}))
		}
	case 1:
		blocks = append(blocks, box(vec{0, -1, -1}, vec{3, 0, 1}).turned(d.between(5, 85)*degree, vec{0, 0, 1}))
	case 2:
		half, height := d.between(0.02, 0.4), d.between(0.1, 0.6)
		blocks = append(blocks, box(vec{-2, -1, -1}, vec{-half, height, 1}), box(vec{half, -1, -1}, vec{2, height, 1}))
	case 3:
		wall := box(vec{0, -1, 0}, vec{3, 3, 0.1})
		blocks = append(blocks, wall, wall.turned(d.between(15, 170)*degree, vec{0, 1, 0}))
	case 4:
		boulder := box(vec{}, vec{d.between(0.2, 2), d.between(0.2, 2), d.between(0.2, 2)})
		blocks = append(blocks, boulder.turned(d.between(0, 3), d.direction()).moved(vec{0, d.between(0, 2), 0}))
	}
	return blocks
}

// yard returns a walled level with a mover to match.
func (d dice) yard(t *testing.T, mesh bool) (l *level, scale float64) {
	blocks := []block{box(vec{-6, -1, -6}, vec{6, 0, 6})}
	for i := range 4 {
		blocks = append(blocks, box(vec{4, -1, -6}, vec{5, 30, 6}).turned(float64(i)*math.Pi/2, vec{0, 1, 0}))
	}
	for range 7 {
		heading, place := d.between(0, 2*math.Pi), vec{d.between(-3, 3), 0, d.between(-3, 3)}
		for _, b := range d.feature() {
			blocks = append(blocks, b.turned(heading, vec{0, 1, 0}).moved(place))
		}
	}
	radius := d.spread(0.02, 3)
	scale = radius / 0.3 * d.between(0.8, 2)
	for i := range blocks {
		blocks[i].center = blocks[i].center.Mul(scale)
		blocks[i].half = blocks[i].half.Mul(scale)
	}
	s := site{mesh: mesh, origin: d.direction().Mul(d.spread(1, 20000)), rotation: mgl64.QuatRotate(d.between(0, math.Pi), d.direction())}
	l = s.build(t, blocks...)
	l.Radius = radius
	l.Height = radius * d.between(2, 7)
	l.StepHeight = components.Some(min(l.Height, 0.35*scale))
	return l, scale
}

func TestWandersThroughRandomLevels(t *testing.T) {
	t.Parallel()
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			d := dice{rand.New(rand.NewPCG(uint64(seed), 1))}
			l, scale := d.yard(t, seed%2 == 1)
			l.put(vec{0, 6 * scale, 0})
			for range 30 {
				heading := d.between(0, 2*math.Pi)
				path := vec{math.Cos(heading), 0, math.Sin(heading)}.Mul(d.spread(0.001, 3) * scale)
				for i := range 10 {
					path[1] = -0.3 * scale * float64(d.IntN(3))
					if i == 0 && d.IntN(4) == 0 {
						path[1] = d.spread(0.001, 1) * scale
					}
					l.wantSoundMove(path)
				}
			}
		})
	}
}

func flat(v vec) vec { return vec{v[0], 0, v[2]} }

// wantSoundMove adds to the check of [level.move] that it goes no farther than asked, and is not stuck.
func (l *level) wantSoundMove(path vec) {
	l.t.Helper()
	from, stood := l.feet(), l.last.Standing
	went := l.move(path).Sub(from)
	fail := func(why string) {
		l.t.Helper()
		l.t.Fatalf("%s: %+v went from %v (standing: %v) by %v when asked for %v", why, l.Mover, from, stood, went, path)
	}
	// Steps and slopes add height for nothing. A fall may be turned aside by a steep slope.
	if flat(went).Len() > path.Len()+near || path[1] > 0 && went.Len() > path.Len()+near {
		fail("too far")
	}
	if stood && path[1] == 0 && went[1] > -near && flat(went).Len() > flat(path).Len()+near {
		fail("too far on foot")
	}
	if went.Len() > path.Len()/1000 && went.Len() > near {
		return
	}
	if path[1] < 0 && !l.last.Standing && went.Len() < 1e-9 {
		fail("it neither falls nor stands")
	}
	// It has stayed put, so the way must be shut: a little along it, the capsule would be in something.
	if l.last.Standing && path[1] <= 0 {
		path = flat(path)
		from[1] += l.Radius / 200 // clear of the ground
	}
	if path.Len() > 10*near && l.depth(from.Add(path.Normalize().Mul(l.Radius/20))) < -l.Radius/1000 {
		fail("stuck")
	}
}
