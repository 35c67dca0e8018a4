package jobs_test

import (
	"errors"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"github.com/clinker-physics/clinker/jobs"
)

func eachPool(t *testing.T, test func(t *testing.T, pool *jobs.Pool)) {
	for _, workers := range []int{1, 2, 7} {
		pool := jobs.NewPool(jobs.Config{Workers: workers})
		test(t, pool)
		pool.Close()
	}
}

func checkOnce(t *testing.T, runs []atomic.Int32) {
	t.Helper()
	for i := range runs {
		if n := runs[i].Swap(0); n != 1 {
			t.Fatalf("item %d of %d ran %d times", i, len(runs), n)
		}
	}
}

func TestJobRunsAfterItsDependencies(t *testing.T) {
	eachPool(t, func(t *testing.T, pool *jobs.Pool) {
		fibonacci, handles := make([]int, 40), make([]jobs.Job, 40)
		fibonacci[1] = 1
		barrier := pool.NewBarrier(jobs.Options{})
		for i := 2; i < len(fibonacci); i++ {
			handles[i] = barrier.Add(func() { fibonacci[i] = fibonacci[i-1] + fibonacci[i-2] }, handles[i-1], handles[i-2])
		}
		_ = barrier.Wait()
		if fibonacci[39] != 63245986 {
			t.Errorf("got %d", fibonacci[39])
		}
	})
}

func TestFullQueueLosesNothing(t *testing.T) {
	eachPool(t, func(t *testing.T, pool *jobs.Pool) {
		runs := make([]atomic.Int32, 20000)
		batch := make([]func(), len(runs))
		for i := range batch {
			batch[i] = func() { runs[i].Add(1) }
		}
		barrier := pool.NewBarrier(jobs.Options{})
		barrier.AddBatch(batch...)
		_ = barrier.Wait()
		checkOnce(t, runs)
	})
}

func TestLoopsCoverEveryIndexOnce(t *testing.T) {
	eachPool(t, func(t *testing.T, pool *jobs.Pool) {
		team := jobs.NewTeam(pool)
		inUse := make([]atomic.Bool, team.Workers())
		for count := range 300 {
			runs := make([]atomic.Int32, count)
			visit := func(start, end int) {
				for i := start; i < end; i++ {
					runs[i].Add(1)
				}
			}
			pool.For(count, count%5, visit)
			checkOnce(t, runs)
			team.For(count, count%5, func(worker, start, end int) {
				if inUse[worker].Swap(true) {
					t.Errorf("worker %d runs twice at once", worker)
				}
				visit(start, end)
				inUse[worker].Store(false)
			})
			checkOnce(t, runs)
		}
		team.Rest()
	})
}

func TestPanicReachesTheWaiter(t *testing.T) {
	cause := errors.New("broken plank")
	eachPool(t, func(t *testing.T, pool *jobs.Pool) {
		barrier, team := pool.NewBarrier(jobs.Options{}), jobs.NewTeam(pool)
		for name, wait := range map[string]func(){
			"barrier": func() { barrier.Add(func() { panic(cause) }); _ = barrier.Wait() },
			"for":     func() { pool.For(100, 1, func(int, int) { panic(cause) }) },
			"team":    func() { team.For(100, 1, func(int, int, int) { panic(cause) }) },
		} {
			func() {
				defer func() {
					if err, _ := recover().(error); !errors.Is(err, cause) {
						t.Errorf("%s: recovered %v", name, err)
					}
				}()
				wait()
			}()
		}
		_ = barrier.Wait() // The panic is delivered only once.
	})
}

func TestCloseDrainsAndLeaksNoGoroutine(t *testing.T) {
	before := runtime.NumGoroutine()
	pool := jobs.NewPool(jobs.Config{Workers: 8})
	runs := make([]atomic.Int32, 3000)
	for i := range len(runs) - 1 {
		pool.Go(func() { runs[i].Add(1) })
	}
	pool.Close()
	pool.Go(func() { runs[len(runs)-1].Add(1) })
	checkOnce(t, runs)
	for deadline := time.Now().Add(10 * time.Second); runtime.NumGoroutine() > before; runtime.Gosched() {
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines before, %d after", before, runtime.NumGoroutine())
		}
	}
}

func TestParkedWorkerWakesForAJob(t *testing.T) {
	pool := jobs.NewPool(jobs.Config{Workers: 2})
	defer pool.Close()
	for range 20 {
		time.Sleep(time.Millisecond)
		done := make(chan struct{})
		pool.Go(func() { close(done) })
		select {
		case <-done:
		case <-time.After(10 * time.Second):
			t.Fatal("the job never ran")
		}
	}
}

func TestWarmPoolAllocatesNothing(t *testing.T) {
	eachPool(t, func(t *testing.T, pool *jobs.Pool) {
		barrier, team := pool.NewBarrier(jobs.Options{}), jobs.NewTeam(pool)
		allocations := testing.AllocsPerRun(200, func() {
			barrier.Add(func() {}, barrier.Add(func() {}))
			_ = barrier.Wait()
			pool.For(64, 1, func(int, int) {})
			team.For(64, 1, func(int, int, int) {})
			team.Rest()
		})
		if allocations != 0 {
			t.Errorf("%v allocations a run", allocations)
		}
	})
}
