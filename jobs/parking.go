package jobs

import (
	"sync"
	"sync/atomic"
)

// parking is where goroutines with nothing to do sleep. The count keeps the lock
// off the path of a busy pool.
type parking struct {
	parked atomic.Int32
	lock   sync.Mutex
	wake   sync.Cond
}

func (p *parking) parkUnless(busy func() bool) {
	p.lock.Lock()
	p.parked.Add(1)
	if !busy() {
		p.wake.Wait()
	}
	p.parked.Add(-1)
	p.lock.Unlock()
}

func (p *parking) wakeAll() {
	if p.parked.Load() > 0 {
		p.lock.Lock()
		p.wake.Broadcast()
		p.lock.Unlock()
	}
}
