package geom

// Pose places one space in another: a rotation, then a translation.
type Pose struct {
	Position Vec3
	Rotation Quat
}

// Apply takes a point from the inner space to the outer.
func (p Pose) Apply(v Vec3) Vec3 { return p.Rotation.Rotate(v).Add(p.Position) }

// Unapply takes a point from the outer space to the inner.
func (p Pose) Unapply(v Vec3) Vec3 { return p.Rotation.Unrotate(v.Sub(p.Position)) }

// Mul returns the pose of child, which is given within p.
func (p Pose) Mul(child Pose) Pose {
	return Pose{p.Apply(child.Position), p.Rotation.Mul(child.Rotation)}
}

// Relative returns other as seen from p; it is the inverse of [Pose.Mul].
func (p Pose) Relative(other Pose) Pose {
	return Pose{p.Unapply(other.Position), p.Rotation.Inverse().Mul(other.Rotation)}
}

// Inverse returns the outer space as seen from the inner.
func (p Pose) Inverse() Pose { return p.Relative(Pose{Rotation: Identity}) }

// Frame returns p with its rotation as a matrix.
func (p Pose) Frame() Frame { return Frame{p.Rotation.Mat(), p.Position} }

// Frame is a [Pose] in the form that is cheaper to apply to many points.
type Frame struct {
	Axes   Mat3
	Origin Vec3
}

// Apply takes a point from the inner space to the outer.
func (f *Frame) Apply(v Vec3) Vec3 { return f.Axes.Apply(v).Add(f.Origin) }

// Unapply takes a point from the outer space to the inner.
func (f *Frame) Unapply(v Vec3) Vec3 { return f.Axes.Unapply(v.Sub(f.Origin)) }

// Bound returns the outer box around the inner box b.
func (f *Frame) Bound(b Box) Box {
	low, high := b.Min, b.Max // A Box is too large for registers, and its methods would copy it.
	half := high.Sub(low).Scale(0.5)
	center := f.Axes.Apply(low.Add(high).Scale(0.5)).Add(f.Origin)
	reach := f.Axes.X.Abs().Scale(half.X).AddScaled(f.Axes.Y.Abs(), half.Y).AddScaled(f.Axes.Z.Abs(), half.Z)
	return Box{center.Sub(reach), center.Add(reach)}
}

// Plane is the set of points x with Normal·x = Offset.
type Plane struct {
	Normal Vec3
	Offset float64
}

// Height returns how far v lies in front of the plane.
func (p Plane) Height(v Vec3) float64 { return p.Normal.Dot(v) - p.Offset }

// Flipped returns the same plane facing the other way.
func (p Plane) Flipped() Plane { return Plane{p.Normal.Neg(), -p.Offset} }

// Through returns the plane with the given normal that holds point.
func Through(point, normal Vec3) Plane { return Plane{normal, normal.Dot(point)} }

// Clip appends to out the part of the convex polygon that lies behind p.
func (p Plane) Clip(polygon, out []Vec3) []Vec3 {
	if len(polygon) == 0 {
		return out
	}
	from := polygon[len(polygon)-1]
	fromHeight := p.Height(from)
	for _, to := range polygon {
		height := p.Height(to)
		if fromHeight < 0 && height > 0 || fromHeight > 0 && height < 0 {
			out = append(out, from.Lerp(to, fromHeight/(fromHeight-height)))
		}
		if height <= 0 {
			out = append(out, to)
		}
		from, fromHeight = to, height
	}
	return out
}
