package geom

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func randomVec(r *rand.Rand) Vec3 { return Vec3{r.NormFloat64(), r.NormFloat64(), r.NormFloat64()} }

func TestElementaryFunctionsAgreeWithPackageMath(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 10000 {
		x, y := r.NormFloat64()*100, r.NormFloat64()*100
		sin, cos := SinCos(x)
		for name, off := range map[string]float64{
			"sin":   sin - math.Sin(x),
			"cos":   cos - math.Cos(x),
			"atan2": Atan2(y, x) - math.Atan2(y, x),
			"decay": Decay(math.Abs(x))/math.Exp(-math.Abs(x)) - 1,
			"cbrt":  Cbrt(x*x)/math.Cbrt(x*x) - 1,
		} {
			if !(math.Abs(off) < 1e-12) {
				t.Fatalf("%s at (%g, %g) is off by %g", name, x, y, off)
			}
		}
	}
}

func TestRotationsAgreeWithMathgl(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 1000 {
		a, b, v := randomVec(r).Unit().Scale(3*r.Float64()), randomVec(r), randomVec(r)
		want := V(mgl64.QuatRotate(a.Len(), a.Unit().Array()).Mul(mgl64.QuatRotate(b.Len(), b.Unit().Array())).Rotate(v.Array()))
		q := Turn(a).Mul(Turn(b))
		m := q.Mat()
		u, w := a.Unit().Tangents()
		for name, off := range map[string]Vec3{
			"quaternion": q.Rotate(v).Sub(want),
			"matrix":     m.Apply(v).Sub(want),
			"inverse":    q.Unrotate(want).Sub(v),
			"log":        Turn(a).Log().Sub(a),
			"between":    Between(a.Unit(), b.Unit()).Rotate(a.Unit()).Sub(b.Unit()),
			"tangents":   u.Cross(w).Sub(a.Unit()),
			"tensor":     new(Outer(v).Rotated(&m)).Apply(b).Sub(want.Scale(want.Dot(b))),
		} {
			if !off.Within(1e-9) {
				t.Fatalf("%s is off by %v", name, off)
			}
		}
	}
}

func TestInverseOfATinyTensor(t *testing.T) {
	s := Sym3{Splat(1e-9), Vec3{}}.AddScaled(Outer(Vec3{1, 2, 3}), 1e-10)
	inverse, ok := s.Inverse()
	if v := (Vec3{3, -1, 2}); !ok || !inverse.Apply(s.Apply(v)).Sub(v).Within(1e-12) {
		t.Errorf("inverse is %v, %v", inverse, ok)
	}
	if _, ok := (Sym3{Diagonal: Vec3{1, -1, -1}}).Inverse(); ok {
		t.Error("an indefinite matrix passed as positive definite")
	}
}

func TestLogAgreesWithTheStandardOne(t *testing.T) {
	for x := 1e-30; x < 1e30; x *= 1.37 {
		if got, want := Log(x), math.Log(x); !(math.Abs(got-want) < 1e-14*(1+math.Abs(want))) {
			t.Fatalf("Log(%g) is %g, want %g", x, got, want)
		}
	}
}
