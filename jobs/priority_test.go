package jobs_test

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"runtime/pprof"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/clinker-physics/clinker/jobs"
	"golang.org/x/sync/errgroup"
)

func TestBackgroundWorkKeepsToItsShareAndNeverStallsATick(t *testing.T) {
	for workers, share := range map[int]int32{1: 1, 2: 1, 9: 4} {
		pool, release := jobs.NewPool(jobs.Config{Workers: workers}), make(chan struct{})
		background := pool.NewBarrier(jobs.Options{Priority: jobs.Low})
		var running atomic.Int32
		for range 20 {
			background.Add(func() { running.Add(1); <-release })
		}
		for running.Load() < share {
			runtime.Gosched()
		}
		runs := make([]atomic.Int32, 1000)
		for range 100 {
			pool.For(len(runs), 1, func(i, _ int) { runs[i].Add(1) })
			checkOnce(t, runs)
		}
		if running.Load() != share {
			t.Errorf("%d workers: background work holds %d", workers, running.Load())
		}
		close(release)
		_ = background.Wait()
		pool.Close()
	}
}

func TestBackgroundWorkIsNeverStarved(t *testing.T) {
	eachPool(t, func(_ *testing.T, pool *jobs.Pool) {
		var done atomic.Bool
		urgent := pool.NewBarrier(jobs.Options{})
		var again func()
		again = func() {
			if !done.Load() {
				urgent.Add(again)
			}
		}
		for range 50 {
			urgent.Add(again)
		}
		pool.NewBarrier(jobs.Options{Priority: jobs.Low}).Add(func() { done.Store(true) })
		_ = urgent.Wait() // It returns only once the background job has run.
	})
}

func TestCancellingSkipsWhatHasNotStarted(t *testing.T) {
	eachPool(t, func(t *testing.T, pool *jobs.Pool) {
		ctx, cancel := context.WithCancel(t.Context())
		barrier := pool.NewBarrier(jobs.Options{Context: ctx})
		var ranges atomic.Int32
		group := barrier.AddGroup(1000, 1, func(int, int) { ranges.Add(1); cancel() })
		barrier.Add(func() { t.Error("a job ran after the cancellation") }, group)
		if err := barrier.Wait(); !errors.Is(err, context.Canceled) || int(ranges.Load()) > pool.Workers() {
			t.Errorf("%v after %d ranges", err, ranges.Load())
		}
	})
}

func TestGraphRunsInOrderAgainAndAgain(t *testing.T) {
	eachPool(t, func(t *testing.T, pool *jobs.Pool) {
		var n, left, right, sum int
		graph := pool.NewGraph(jobs.Options{})
		first := graph.Add("count", func() { n++ })
		graph.Add("", func() { sum += left + right }, graph.Add("left", func() { left = n }, first), graph.Add("right", func() { right = n }, first))
		if allocations := testing.AllocsPerRun(99, func() { _ = graph.Run() }); sum != 100*101 || allocations != 0 {
			t.Errorf("sum %d, %v allocations", sum, allocations)
		}
	})
}

func TestHooksRunAndNamesReachTheProfile(t *testing.T) {
	var started, ended atomic.Int32
	pool := jobs.NewPool(jobs.Config{Workers: 4, OnStart: func(w int) { started.Add(1 << w) }, OnExit: func(w int) { ended.Add(1 << w) }})
	barrier := pool.NewBarrier(jobs.Options{Name: "caulk"})
	var profile bytes.Buffer
	barrier.Add(func() { _ = pprof.Lookup("goroutine").WriteTo(&profile, 1) })
	_ = barrier.Wait()
	if pool.Close(); started.Load() != 7 || ended.Load() != 7 || !strings.Contains(profile.String(), `"job":"caulk"`) {
		t.Errorf("started %b, ended %b, profile:\n%s", started.Load(), ended.Load(), &profile)
	}
}

func TestStressRunsEveryJobOnce(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for i, workers := range []int{1, 1, 2, 2, 3, 3, 8, 8, 21, 21, 64, 64} {
		runtime.GOMAXPROCS(1 + i%2)
		pool := jobs.NewPool(jobs.Config{Workers: workers})
		var added, ran atomic.Int64
		var spawn func(seed uint64, depth int)
		spawn = func(seed uint64, depth int) {
			r := rand.New(rand.NewPCG(seed, 0))
			barriers := []*jobs.Barrier{pool.NewBarrier(jobs.Options{}), pool.NewBarrier(jobs.Options{Priority: jobs.Low})}
			handles, runs := make([]jobs.Job, 2+r.IntN(6)), make([]atomic.Int32, 8)
			added.Add(int64(len(handles)))
			for k := range handles {
				next, nested := r.Uint64(), depth > 0 && (k == 0 || r.IntN(5) == 0)
				handles[k] = barriers[r.IntN(2)].AddGroup(1+r.IntN(3), 1, func(start, _ int) {
					if start == 0 {
						runs[k].Add(1)
						if ran.Add(1); nested {
							spawn(next, depth-1)
						}
					}
				}, handles[r.IntN(k+1)])
			}
			_, _ = barriers[0].Wait(), barriers[1].Wait()
			checkOnce(t, runs[:len(handles)])
		}
		var callers sync.WaitGroup
		for caller := range 3 {
			callers.Go(func() { spawn(uint64(10*i+caller), 6) })
		}
		callers.Wait()
		if pool.Close(); ran.Load() != added.Load() || ran.Load() < 100 {
			t.Errorf("%d workers: %d of %d jobs ran", workers, ran.Load(), added.Load())
		}
	}
}

// BenchmarkEightJobs times eight empty jobs and the wait for them.
func BenchmarkEightJobs(b *testing.B) {
	const count = 8
	pool, queue := jobs.NewPool(jobs.Config{Workers: 2}), make(chan func(), count)
	defer pool.Close()
	defer close(queue)
	for range 2 {
		go func() {
			for fn := range queue {
				fn()
			}
		}()
	}
	barrier, team := pool.NewBarrier(jobs.Options{}), jobs.NewTeam(pool)
	var wait sync.WaitGroup
	var group errgroup.Group
	done := wait.Done
	for _, way := range []struct {
		name      string
		add, join func()
	}{
		{"barrier", func() { barrier.Add(func() {}) }, func() { _ = barrier.Wait() }},
		{"team", func() {}, func() { team.For(count, 1, func(int, int, int) {}) }},
		{"executor", func() { wait.Add(1); pool.Go(done) }, wait.Wait},
		{"channel", func() { wait.Add(1); queue <- done }, wait.Wait},
		{"errgroup", func() { group.Go(func() error { return nil }) }, func() { _ = group.Wait() }},
	} {
		b.Run(way.name, func(b *testing.B) {
			for b.Loop() {
				for range count {
					way.add()
				}
				way.join()
			}
		})
	}
}
