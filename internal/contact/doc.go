// Package contact keeps the manifolds between bodies that are near each other.
//
// An update has four stages. It collects the pairs that have moved enough to matter, groups them by
// their shapes, collides them, and then lets the filter and any [Adjuster] change the result. Plain pairs
// are collided by kernels, a batch at a time, and all others one by one.
//
// While two bodies hardly move against each other their manifolds are used again
// as they are, an idea from Box3D, which calls it contact recycling.
package contact
