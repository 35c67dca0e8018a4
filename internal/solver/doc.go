// Package solver advances bodies under their constraints by one tick.
//
// The method is Erin Catto's soft step, from Box2D v3: collide once, then in each
// substep apply forces and the warm start, solve the constraints as stiff springs,
// move the bodies, and solve again rigidly to take back the speed that the springs
// added. This package lays constraints out in batches and orders the sweeps; the
// arithmetic is in package kernel.
//
// Each kind of constraint between two bodies is a family, with its own prepare, solve, relax and
// store. What needs a whole island at once is an [IslandPass].
package solver
