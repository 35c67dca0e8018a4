// Package buoyancy is the force system that floats bodies.
//
// On each tick it lifts every awake body at the centre of the water that its Buoyant
// parts displace, and resists the motion of its wet faces. Draft, trim, righting and
// capsizing follow from those forces. It reads parts' poses and shapes and never their
// colliders.
package buoyancy
