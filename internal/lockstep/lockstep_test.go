package lockstep

import (
	"testing"

	"github.com/clinker-physics/clinker/jobs"
)

type absent struct{}

func (absent) Workers() int { return 3 }
func (absent) Go(func())    {}

// Each border reads what its neighbour wrote in the step before, and each interior what its own border did. So a
// missed wait shows, and races.
func TestEachStepSeesTheBordersAndItsOwnInteriorOfTheOneBefore(t *testing.T) {
	pool := jobs.NewPool(jobs.Config{Workers: 5})
	defer pool.Close()
	for _, executor := range []jobs.Executor{pool, absent{}} {
		const steps = 200
		var regions int
		var borders, interiors [steps + 1][5]int
		var total int
		series := New(executor.Workers(), func(m *Member) {
			for step := range steps {
				m.Step(func(region int, part Part) {
					if part == Border {
						borders[step+1][region] += (borders[step][(region+1)%regions]+interiors[step][region])/2 + 1
					} else {
						interiors[step+1][region] += borders[step+1][region]
					}
				})
			}
			m.Join()
			m.Step(func(region int, part Part) {
				for i := 0; i < regions && region == 0 && part == Border; i++ {
					total += interiors[steps][i]
				}
			})
		})
		team := jobs.NewTeam(executor)
		for round := range 20 {
			regions, total = 1+round%executor.Workers(), 0
			clear(borders[:])
			clear(interiors[:])
			series.Run(team, regions)
			if total != regions*steps {
				t.Fatalf("%d regions counted to %d in %d steps", regions, total, steps)
			}
		}
	}
}

func TestPanicReachesTheLeader(t *testing.T) {
	pool := jobs.NewPool(jobs.Config{Workers: 3})
	defer pool.Close()
	defer func() {
		if recover() == nil {
			t.Error("nothing was passed on")
		}
	}()
	New(3, func(m *Member) {
		m.Step(func(region int, _ Part) { _ = 1 / (region - 2) })
		m.Step(func(int, Part) {})
	}).Run(jobs.NewTeam(pool), 3)
}
