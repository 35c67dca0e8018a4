// Package contact keeps the manifolds between bodies that are near each other.
//
// While two bodies hardly move against each other their manifolds are used again
// as they are, an idea from Box3D, which calls it contact recycling.
package contact
