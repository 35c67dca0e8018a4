// Package physics simulates rigid bodies on an arche world.
//
// An [Engine] holds the simulation of one world. Three systems drive it, in this order:
//
//   - [Fold] reads what the game spawned, edited and removed, and folds parts into bodies.
//   - [ConstantForces] applies ConstantForce components. Other force systems, such as
//     buoyancy or a game's own, run beside it and work through [Body].
//   - [Solve] collides and moves the bodies, and writes their Transform and Velocity.
//
// [Engine.Save] and [Engine.Restore] roll the world back, and a [Snapshot] can be stored or sent.
//
// Bad data never stops a tick. The one entity is set aside and reported as a [Problem]
// until it is mended.
//
// An engine belongs to the goroutine that ticks it, except where a method says otherwise.
package physics
