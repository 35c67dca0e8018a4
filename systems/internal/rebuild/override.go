package rebuild

import (
	"math"
	"slices"

	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/systems/internal/fold"
	"github.com/clinker-physics/clinker/systems/internal/store"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// weightsOf returns how each of a body's parts counts toward its mass: by its own mass or, if none has any and an
// override gives the whole, by its volume. They sum to the body's mass.
func weightsOf(b *body.Body, override *body.Override) []shape.Moments {
	overridden := override != nil && override.Mass > 0
	byVolume := overridden && !slices.ContainsFunc(b.Parts, func(p *body.Part) bool { return p.Mass > 0 })
	weights := make([]shape.Moments, len(b.Parts))
	var total float64
	for i, p := range b.Parts {
		weights[i] = p.Moments()
		if byVolume {
			weights[i] = p.Shape.Moments().Placed(new(p.Pose.Frame()))
		}
		total += weights[i].Amount
	}
	for i := 0; i < len(weights) && overridden && total > 0; i++ {
		weights[i] = weights[i].Scaled(override.Mass / total)
	}
	return weights
}

// componentOf returns an override in the axes of a pose.
func componentOf(o body.Override, pose geom.Pose) (c components.MassOverride) {
	c.Kilograms = o.Mass
	if o.HasCenter {
		c.Center = components.Some(mgl64.Vec3(pose.Unapply(o.Center).Array()))
	}
	m := o.Inertia.Rotated(new(pose.Rotation.Inverse().Mat())).Mat()
	c.Inertia = mgl64.Mat3FromCols(m.X.Array(), m.Y.Array(), m.Z.Array())
	return c
}

// shareOverride gives each piece of a body an override, so that together they have the mass, the centre and as
// far as may be the inertia that it had. within is the pose of the new ones in its axes.
func (r *Rebuilder) shareOverride(was *former, pieceOf []int, roots []ecs.Entity, within geom.Pose) {
	pieces := make([]shape.Moments, len(roots))
	var whole shape.Moments
	for i, weight := range weightsOf(&was.Body, was.override) {
		pieces[pieceOf[i]].Add(&weight)
		whole.Add(&weight)
	}
	if whole.Amount == 0 { // The override is all the mass there is, and it stays.
		return
	}
	shares := make([]body.Override, len(pieces))
	for i := range pieces {
		shares[i].Center = pieces[i].Center()
		if was.override.Mass > 0 {
			shares[i].Mass = pieces[i].Amount
		}
	}
	if was.override.HasCenter {
		shareOffset(was.override.Center.Sub(whole.Center()), pieces, shares)
	}
	if was.override.Inertia != (geom.Sym3{}) {
		shareInertia(was.override.Inertia, whole.Inertia(), pieces, shares)
	}
	r.set(roots[0], componentOf(shares[0], atOrigin))
	for i, root := range roots[1:] {
		r.set(root, componentOf(shares[i+1], within))
	}
}

// shareOffset moves each piece's centre in proportion to its size, so that a chip's does not end up far outside it.
func shareOffset(offset geom.Vec3, pieces []shape.Moments, shares []body.Override) {
	sizes := make([]float64, len(pieces))
	var mass, sum float64
	for i, m := range pieces {
		if m.Amount > 0 {
			sizes[i] = math.Sqrt(max(0, m.Spread().Trace()/m.Amount)) + body.MinSize
		}
		mass += m.Amount
		sum += float64(m.Amount * sizes[i])
	}
	for i := range shares {
		shares[i].HasCenter = pieces[i].Amount > 0
		shares[i].Center = shares[i].Center.AddScaled(offset, sizes[i]*mass/sum)
	}
}

// shareInertia scales each piece's own as the whole's was scaled. The heaviest then takes whatever makes the sum
// right, if a body could have that.
func shareInertia(stated, natural geom.Sym3, pieces []shape.Moments, shares []body.Override) {
	scale := stated.Trace() / natural.Trace()
	var points shape.Moments
	rest, heaviest := stated, 0
	for i, m := range pieces {
		points.Add(new(pointMass(m.Amount, shares[i].Center)))
		if own := m.Inertia().Scale(scale); possible(own) {
			shares[i].Inertia = own
		}
		rest = rest.AddScaled(shares[i].Inertia, -1)
		if m.Amount > pieces[heaviest].Amount {
			heaviest = i
		}
	}
	rest = rest.AddScaled(points.Inertia(), -1).AddScaled(shares[heaviest].Inertia, 1)
	if possible(rest) {
		shares[heaviest].Inertia = rest
	}
}

func possible(inertia geom.Sym3) bool {
	_, definite := inertia.Inverse()
	return definite && inertia.Diagonal.Within(fold.MaxInertia)
}

// mergeOverrides makes a's override stand for both bodies. b's pose in its axes is given.
func (r *Rebuilder) mergeOverrides(a, b *body.Body, within geom.Pose) {
	overrides := [...]*body.Override{r.Sim.Bodies.OverrideOf(a), r.Sim.Bodies.OverrideOf(b)}
	if overrides[0] == nil && overrides[1] == nil {
		return
	}
	var sum body.Override
	var points shape.Moments
	var statesInertia bool
	for i, from := range [...]*body.Body{a, b} {
		frame := [...]geom.Pose{atOrigin, within}[i].Frame()
		points.Add(new(pointMass(from.Mass, frame.Apply(from.Center.Geom()))))
		sum.Inertia = sum.Inertia.AddScaled(from.LocalInertia.Geom().Rotated(&frame.Axes), 1)
		if o := overrides[i]; o != nil {
			r.weighParts(from)
			sum.HasCenter = sum.HasCenter || o.HasCenter
			statesInertia = statesInertia || o.Inertia != geom.Sym3{}
		}
	}
	sum.Center = points.Center()
	sum.HasCenter = sum.HasCenter && sum.Center.Within(body.MaxSize)
	sum.Inertia = sum.Inertia.AddScaled(points.Inertia(), 1)
	if !statesInertia || !possible(sum.Inertia) {
		sum.Inertia = geom.Sym3{}
	}
	if overrides[0] != nil && overrides[0].Mass > 0 {
		sum.Mass = min(points.Amount, body.MaxMass)
	}
	if sum.Mass > 0 || sum.HasCenter || sum.Inertia != (geom.Sym3{}) {
		r.set(entityOf(a), componentOf(sum, atOrigin))
	}
	clinker.Remove[components.MassOverride](r.world, entityOf(b))
}

// weighParts writes a body's overridden mass into its parts, where it stays apart from another body's.
func (r *Rebuilder) weighParts(b *body.Body) {
	const rounding = 1e-12
	var total float64
	for i, weight := range weightsOf(b, r.Sim.Bodies.OverrideOf(b)) {
		total += weight.Amount
		if p := b.Parts[i]; math.Abs(weight.Amount-p.Mass) > rounding*p.Mass {
			r.set(store.EntityOf(p.Tag), components.Mass{Kilograms: max(weight.Amount, math.SmallestNonzeroFloat32)})
		}
	}
	if total == 0 && b.Mass > 0 {
		r.set(entityOf(b), components.Mass{Kilograms: b.Mass})
	}
}
