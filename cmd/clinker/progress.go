package main

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

// progress prints a line each second for as long as some work lasts, so quick work prints nothing.
type progress struct {
	percent atomic.Int64
	stopped chan struct{}
	printer sync.WaitGroup
}

func newProgress(log io.Writer, name string) *progress {
	p := &progress{stopped: make(chan struct{})}
	p.printer.Go(func() {
		seconds := time.Tick(time.Second)
		for {
			select {
			case <-p.stopped:
				return
			case <-seconds:
				_, _ = fmt.Fprintf(log, "importing %s: %d%%\n", name, p.percent.Load())
			}
		}
	})
	return p
}

func (p *progress) set(done float64) { p.percent.Store(int64(100 * done)) }

func (p *progress) stop() {
	close(p.stopped)
	p.printer.Wait()
}
