// Package ragdoll makes jointed figures that fall, float and can be driven toward a pose, and swaps a character
// for one and back.
//
// A skeleton is a list of [Bone] values, such as [Human] returns. A [Factory] makes a body of each bone and joins
// it to its parent. The root bone's entity owns all the others. A ragdoll has no system and no state but its
// entities' components, so a [Ragdoll] is only a handle, which [Factory.Of] gives again at any time.
//
// Call the package between ticks, from one goroutine.
package ragdoll
