package kernel

// Twist is a body's velocity.
type Twist struct {
	Linear  Vec
	_       float32
	Angular Vec
	_       float32
}

// Appraised is a batch of bodies that a tick has just moved.
type Appraised struct {
	Body     [Width]*Body
	State    [Width]*State
	Extent   [Width]*Extent
	Foreseen [Width]*Twist // the velocity with which it began
	Outline  [Width]*Outline
}

// Appraisals is what the stages after the solver ask of each.
type Appraisals struct {
	Speed   Measures // m/s: no less than that of any point of the colliders, along its normal
	Unrest  Measures // m/s: that of its farthest point, or half of how fast that has been pushed if that is more
	Angle   Measures // rad: how far it has turned, or would at its new spin
	Travel  Measures // m: the most that any point has moved along its normal
	Strayed Measures // m: how far that is from where its first velocity led
}

// appraise also renews the outline. It reports whether the fat box may be due for a refit.
//
//kernel:export Appraise
func appraise(c *Appraised, out *Appraisals, step *Step, i lane) bool {
	b, s, e := c.Body[i], c.State[i], c.Extent[i]
	linear, spin := b.Linear.length(), b.Angular.length()
	shift, turn := s.Shift.length(), float32(2*s.Turn.V.length())
	out.Speed[i] = (linear + float32(spin*e.lever())) * (1 + 1e-6)
	out.Unrest[i] = greater(linear+float32(spin*e.Reach), (shift+float32(turn*e.Reach))/(2*step.Tick))
	out.Angle[i] = greater(turn, spin*step.Tick)
	out.Travel[i] = shift + float32(out.Angle[i]*e.lever())

	was := c.Foreseen[i]
	turnedOff := s.Turn.V.add(s.Turn.V).sub(was.Angular.scale(step.Tick)).length()
	struckLate := float32(b.Angular.sub(was.Angular).length() * step.Tick)
	out.Strayed[i] = s.Shift.sub(was.Linear.scale(step.Tick)).length() + float32((turnedOff+struckLate)*e.lever())

	c.Outline[i].Set(b, e, step.Tick)
	return !fits(b, e, c.Outline[i].Fat, step.Tick)
}

// span returns a box around a body's colliders, from its origin.
func span(b *Body, e *Extent) Box {
	axes := b.Rotation.mat()
	size := e.Core.Max.sub(e.Core.Min).scale(0.5)
	center := axes.apply(e.Core.Min.add(size))
	half := mat{axes.x.abs(), axes.y.abs(), axes.z.abs()}.apply(size).add(splat(e.Round))
	return Box{center.sub(half).greatest(splat(-e.Radius)), center.add(half).least(splat(e.Radius))}
}

func splat(x float32) Vec { return Vec{x, x, x} }

// rounding returns more than single precision can lose in measuring a body.
func rounding(b *Body, e *Extent) float32 {
	return float32(1e-6 * (b.High.abs().dot(splat(1)) + e.Radius + e.Reach))
}

// The fat box of a body has this padding, in metres, and room for so many ticks at its velocity.
const (
	Padding    = 10 * Slop
	TicksAhead = 4
)

// fits reports whether a fat box is sure to hold a body for a tick, and not to be much too large.
func fits(b *Body, e *Extent, fat Box, tick float32) bool {
	step, spin := b.Linear.scale(tick), float32(b.Angular.length()*tick)
	own := span(b, e)
	margin := float32(Speculative / 2)
	haste := step.length() + float32(spin*e.lever()) - float32(e.Thinnest*0.5)
	if haste > 0 {
		margin += float32(lesser(spin, 1) * e.lever())
		own = Box{own.Min.add(step.least(Vec{})), own.Max.add(step.greatest(Vec{}))}
	}
	below := own.Min.sub(fat.Min.sub(b.High)).sub(splat(margin))
	above := fat.Max.sub(b.High).sub(own.Max).sub(splat(margin))
	size := own.Max.sub(own.Min).dot(splat(1))
	allowed := 12*Padding + float32(3*TicksAhead*step.length()) + float32(size*(1.0/16))
	sure := abs(haste) > 1e-4*e.Thinnest // The exact test must agree whether it is fast.
	return sure && below.least(above).bottom() > rounding(b, e) && below.add(above).dot(splat(1)) < allowed
}
