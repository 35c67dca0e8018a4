package reader

import "github.com/clinker-physics/clinker/internal/geom"

// affine is a transform that may stretch, shear, mirror or flatten.
type affine struct {
	linear      geom.Mat3
	translation geom.Vec3
	// mirrors is kept apart, because the determinant of a product with a zero scale in it is only rounding.
	mirrors bool
}

// affineOfTRS returns the transform that scales, then rotates, then translates.
func affineOfTRS(translation geom.Vec3, rotation geom.Quat, scale geom.Vec3) affine {
	axes := rotation.Unit().Mat()
	t := affine{translation: translation}
	t.linear = geom.Mat3{X: axes.X.Scale(scale.X), Y: axes.Y.Scale(scale.Y), Z: axes.Z.Scale(scale.Z)}
	for _, factor := range scale.Array() {
		if factor < 0 {
			t.mirrors = !t.mirrors
		}
	}
	return t
}

// affineOfMatrix returns the transform of a 4 × 4 matrix that is stored by columns.
func affineOfMatrix(m [16]float64) affine {
	linear := geom.Mat3{X: vectorOf(m[0:]), Y: vectorOf(m[4:]), Z: vectorOf(m[8:])}
	determinant := linear.X.Dot(linear.Y.Cross(linear.Z))
	return affine{linear: linear, translation: vectorOf(m[12:]), mirrors: determinant < 0}
}

func (t *affine) apply(point geom.Vec3) geom.Vec3 { return t.linear.Apply(point).Add(t.translation) }

// mul returns the transform that applies child and then t.
func (t *affine) mul(child affine) affine {
	return affine{
		linear:      geom.Mat3{X: t.linear.Apply(child.linear.X), Y: t.linear.Apply(child.linear.Y), Z: t.linear.Apply(child.linear.Z)},
		translation: t.apply(child.translation),
		mirrors:     t.mirrors != child.mirrors,
	}
}
