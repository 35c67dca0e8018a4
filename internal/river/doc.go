// Package river is the shape and the steady flow of rivers.
//
// Seen from above, the middle of a river is a curve C(t) through its points, with a continuous tangent and
// curvature. The height h, half width w and speed V follow it as cubics that never overshoot. With N the level
// direction to the right, the water that is a share λ of the way to the right bank moves along the streamline
//
//	P(t) = C(t) + λ·w(t)·N(t) + h(t)·y
//
// at the speed V(t). So it stays on the surface and between the banks, and its acceleration is that of a point on P.
//
// Heights here are above the level of the river's own water, so a flood changes no [River].
package river
