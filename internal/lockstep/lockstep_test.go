package lockstep

import (
	"testing"

	"github.com/clinker-physics/clinker/jobs"
)

type absent struct{}

func (absent) Workers() int { return 3 }
func (absent) Go(func())    {}

// Each loop reads what other members wrote in the one before, so a missed barrier shows, and races.
func TestEachLoopSeesAllOfTheOneBefore(t *testing.T) {
	pool := jobs.NewPool(jobs.Config{Workers: 5})
	defer pool.Close()
	for _, executor := range []jobs.Executor{pool, absent{}} {
		const loops, count = 200, 37
		var rows [loops + 1][count]int
		series := New(executor.Workers(), func(m *Member) {
			for loop := range loops {
				m.For(count, 1+loop%40, func(start, end int) {
					for i := start; i < end; i++ {
						rows[loop+1][i] += rows[loop][count-1-i] + 1
					}
				})
			}
		})
		team := jobs.NewTeam(executor)
		for range 20 {
			clear(rows[:])
			series.Run(team)
			for _, got := range rows[loops] {
				if got != loops {
					t.Fatalf("%d loops counted to %d", loops, got)
				}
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
		m.For(9, 1, func(start, _ int) { _ = 1 / (start - 7) })
		m.For(9, 1, func(int, int) {})
	}).Run(jobs.NewTeam(pool))
}
