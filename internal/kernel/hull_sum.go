package kernel

import "github.com/clinker-physics/clinker/internal/geom"

// The water's kernels integrate over a hull. Each lane keeps a sum of its own through many batches, and the lanes are
// totalled at the end, in double precision and in a fixed order. These kernels always run all their lanes, so that both
// paths sum the same terms. A lane that holds nothing adds zero.

func (l *lanes) accrue(i lane, x float32) { l[i] += float32(x) }

func (v *vecLanes) accrue(i lane, a Vec) { v.set(i, v.at(i).add(a)) }

func (s *symLanes) accrue(i lane, a Sym) {
	s.diagonal.accrue(i, a.Diagonal)
	s.off.accrue(i, a.Off)
}

// accrueOuter adds the symmetric matrix a·bᵀ, where a and b are parallel.
func (s *symLanes) accrueOuter(i lane, a, b Vec) { s.accrue(i, lowerOuter(a, b)) }

// lowerOuter returns half of a·bᵀ: the diagonal, and the entries yz, zx and xy.
func lowerOuter(a, b Vec) Sym { return Sym{a.mul(b), Vec{a.Y, a.Z, a.X}.mul(Vec{b.Z, b.X, b.Y})} }

func (l *lanes) tally() float64 {
	low := (float64(l[0]) + float64(l[1])) + (float64(l[2]) + float64(l[3]))
	high := (float64(l[4]) + float64(l[5])) + (float64(l[6]) + float64(l[7]))
	return low + high
}

func (v *vecLanes) tally() geom.Vec3 {
	return geom.Vec3{X: v.x.tally(), Y: v.y.tally(), Z: v.z.tally()}
}

func (s *symLanes) tally() geom.Sym3 {
	return geom.Sym3{Diagonal: s.diagonal.tally(), Off: s.off.tally()}
}

// asShare clamps x between 0 and 1, and makes 0 of what is not a number.
func asShare(x float32) float32 { return lesser(greater(x, 0), 1) }
