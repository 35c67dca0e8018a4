//go:build unix

package jobs_test

import (
	"syscall"
	"testing"
	"time"

	"github.com/clinker-physics/clinker/jobs"
)

// BenchmarkIdlePool reports the share of one core that the whole process uses while a pool has nothing to do.
func BenchmarkIdlePool(b *testing.B) {
	pool := jobs.NewPool(jobs.Config{Workers: 8})
	defer pool.Close()
	pool.For(100, 1, func(int, int) {})
	used := func() float64 {
		var usage syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
		return float64(usage.Utime.Nano() + usage.Stime.Nano())
	}
	before := used()
	for b.Loop() {
		time.Sleep(100 * time.Millisecond)
	}
	b.ReportMetric(100*(used()-before)/float64(b.Elapsed()), "%-cpu")
}
