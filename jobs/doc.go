// Package jobs runs work on persistent goroutines. It knows nothing of physics,
// and a game can use the same [Pool] for its own work.
//
// There are three ways to cut work up:
//
//   - A [Job] runs once, after the jobs it depends on. A [Barrier] waits for a
//     set of jobs, and the goroutine that waits runs jobs too. A [Graph] is such
//     a set that is stated once and run on every tick.
//   - [Pool.For] splits a range of indices among the workers.
//   - A [Team] runs many short stages in a row, with a barrier between them that
//     costs a fraction of a microsecond.
//
// Workers spin briefly, yield, and then park, so an idle pool uses no CPU. The
// waiting goroutine can always finish alone, so nothing depends on a worker
// being free. Running a job allocates nothing once the pool is warm.
package jobs
