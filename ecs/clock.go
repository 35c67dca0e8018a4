package ecs

import (
	"cmp"
	"fmt"
	"time"

	"github.com/clinker-physics/clinker/components"
)

// Clock turns frames of any length into ticks of one length. The zero value runs at 60 ticks a second.
type Clock struct {
	TimeStep float64                      // s, the same as the engine's; zero is 1/60
	Scale    components.Optional[float64] // simulated seconds per real one; the default is 1
	Paused   bool
	// MaxTicks is the most that one frame may catch up; zero is 8. Time beyond that is dropped, or a
	// machine that has fallen behind would fall ever further.
	MaxTicks int
	Dropped  float64 // s of simulated time that have been dropped

	owed float64 // in ticks, below 1
}

// Advance adds the time that a frame took, and returns how many ticks are due.
func (c *Clock) Advance(frame time.Duration) (ticks int, err error) {
	step := cmp.Or(c.TimeStep, 1.0/60)
	scale := c.Scale.Or(1)
	if !(step >= 1e-5 && step <= 1 && scale >= 0 && scale <= 1e6) || frame < 0 || c.MaxTicks < 0 {
		return 0, fmt.Errorf("clock: TimeStep %g, Scale %g, MaxTicks %d and a frame of %v: none may be negative or out of range",
			step, scale, c.MaxTicks, frame)
	}
	if c.Paused {
		return 0, nil
	}
	const rounding = 1e-6 // A frame of 1/60 s, in whole nanoseconds, is still a tick.
	c.owed += frame.Seconds() * scale / step
	due := int64(c.owed + rounding)
	ticks = int(min(due, int64(cmp.Or(c.MaxTicks, 8))))
	c.owed = max(0, c.owed-float64(due))
	dropped := due - int64(ticks)
	c.Dropped += float64(float64(dropped) * step)
	return ticks, nil
}

// Alpha returns how far, from 0 to 1, the present is from the last tick toward the next. It is what
// the engine's RenderTransform takes.
func (c *Clock) Alpha() float64 { return c.owed }
