// Package mechanism solves the joints of a machine all at once, so that they are rigid whatever its masses.
//
// In a substep, the new velocities v are those nearest the free ones, by kinetic energy, that satisfy the
// constraints. Each constraint is a row: an impulse λ = clamp(c − K·(J·v − b)) along a Jacobian J. K is so much
// more than the mass of the machine that a row within its bounds is rigid. The rows that hold give the system
//
//	(M + Σ K·JᵀJ)·Δv = Σ Jᵀλ − M·(v − v*)
//
// which is positive definite even if joints are redundant, and has the pattern of the machine itself, so that
// package sparse factors a tree in linear time. Which stops, motors and contacts hold is found by Newton's method.
//
// The substeps are those of RATTLE (Andersen, 1983): solve for a velocity that keeps the joints shut along the
// curved path, move, and solve again to take out what the joints no longer allow. A taut chain's light links
// are kept from whipping by geometric stiffness (Tournier and others, 2015; Andrews and others, 2017).
package mechanism
