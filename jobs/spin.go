package jobs

import (
	"runtime"
	"time"
)

// patience is how long a goroutine looks for work before it parks. Waking a
// parked one takes tens of microseconds, which is longer than most of a tick's
// stages.
const patience = 100 * time.Microsecond

// spinner paces a goroutine that polls.
type spinner struct {
	polls int
	since time.Time
}

// pause waits for a moment, and reports false once patience has run out.
func (s *spinner) pause() bool {
	const pollsPerYield = 512
	s.polls++
	if s.polls%pollsPerYield != 0 {
		return true
	}
	if s.polls == pollsPerYield {
		s.since = time.Now()
	}
	runtime.Gosched()
	return time.Since(s.since) < patience
}

func (s *spinner) reset() { s.polls = 0 }
