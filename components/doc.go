// Package components is the plain data that a game reads and writes. Writing to a
// component is all it takes to change the simulation.
//
// A [Body] moves. A [Shape] on the body's entity, or on any entity below it by way
// of [Parent], is one of its parts. A part has three roles, each given by its own
// component and independent of the others: with a [Collider] it collides, with a
// [Mass] it weighs, and with [Buoyant] it displaces water.
//
// Units are SI, y is up and angles are radians. Every zero value is usable.
//
// No component holds a pointer, slice, string, map or interface. arche moves
// components as raw bytes, unseen by the garbage collector, which can then free
// what they point to. A game's own components are safest kept the same way.
package components
