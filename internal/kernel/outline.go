package kernel

// Outline is enough of a body to show that it stays clear of another in the coming tick. It fills one cache line.
type Outline struct {
	Center Vec     // of mass
	Reach  float32 // No contact is farther from there,
	Half   Vec     // nor outside this box about it, however the body turns in the tick.
	Step   Vec     // how far the centre will move
	Fat    Box     // the body's box in the broad phase
}

// Set measures a body, and leaves the fat box as it is.
func (o *Outline) Set(b *Body, e *Extent, tick float32) {
	own, margin := span(b, e), Speculative/2+rounding(b, e)
	swing := float32(b.Angular.length() * tick * e.lever())
	o.Center = b.High.add(b.Arm)
	o.Reach = e.Reach + margin
	o.Half = own.Max.sub(b.Arm).greatest(b.Arm.sub(own.Min)).add(splat(swing + margin))
	o.Step = b.Linear.scale(tick)
}

// Outlines is a batch of pairs of outlines.
type Outlines struct{ A, B [Width]*Outline }

// Clearances flags what comparing them has shown.
type Clearances struct {
	Clear  Measures // The two cannot have a contact in this tick.
	Parted Measures // Their fat boxes no longer overlap.
}

// compareOutlines reports whether a pair is anything but clear and not parted, which most are.
//
//kernel:export CompareOutlines
func compareOutlines(c *Outlines, out *Clearances, i lane) bool {
	a, b := c.A[i], c.B[i]
	apart, step := b.Center.sub(a.Center), b.Step.sub(a.Step)
	half := step.scale(0.5)
	boxGap := apart.add(half).abs().sub(half.abs()).sub(a.Half.add(b.Half))

	time := greater(lesser(-apart.dot(step)/(step.dot(step)+tiny), 1), 0)
	nearest, reach := apart.add(step.scale(time)), a.Reach+b.Reach
	isClear := boxGap.top() > 0 || nearest.dot(nearest) > reach*reach
	parted := a.Fat.Min.sub(b.Fat.Max).greatest(b.Fat.Min.sub(a.Fat.Max)).top() > 0

	out.Clear[i], out.Parted[i] = 0, 0
	if isClear {
		out.Clear[i] = 1
	}
	if parted {
		out.Parted[i] = 1
	}
	return parted || !isClear
}
