package jobs

import (
	"sync"
	"sync/atomic"
)

// Job names a function that was added to a [Barrier], so that later jobs can
// depend on it. It stays valid for ever; the zero Job counts as finished.
type Job struct {
	record     *job
	generation uint64
}

type job struct {
	fn       func()
	barrier  *Barrier // nil if nobody waits
	label    *label
	priority Priority
	blocked  atomic.Int32 // unfinished dependencies

	lock       sync.Mutex
	generation uint64 // how many times this record has finished
	dependents []*job
}

func (p *Pool) newJob(fn func(), barrier *Barrier, name *label) *job {
	j := p.jobs.get()
	j.fn = fn
	j.barrier = barrier
	j.label = name
	j.priority = High
	if barrier != nil {
		j.priority = barrier.options.Priority
	}
	return j
}

// dependOn makes j wait for earlier, unless that has finished.
func (j *job) dependOn(earlier Job) {
	e := earlier.record
	if e == nil {
		return
	}
	e.lock.Lock()
	if e.generation == earlier.generation {
		if e.barrier != j.barrier { // That job may be of low priority, or follow one that is.
			j.barrier.needsLow.Store(true)
		}
		j.blocked.Add(1)
		e.dependents = append(e.dependents, j)
	}
	e.lock.Unlock()
}

func (p *Pool) unblock(j *job) {
	if j.blocked.Add(-1) == 0 {
		p.enqueue(j)
	}
}

func (p *Pool) run(j *job) {
	barrier := j.barrier
	if barrier == nil {
		j.fn()
	} else {
		barrier.call(j.fn, j.label)
	}

	j.lock.Lock()
	j.generation++
	j.lock.Unlock()
	for _, dependent := range j.dependents {
		p.unblock(dependent)
	}
	j.fn = nil
	j.barrier = nil
	j.dependents = j.dependents[:0]
	p.jobs.put(j)

	if barrier != nil && barrier.pending.Add(-1) == 0 {
		p.parking.wakeAll()
	}
}
