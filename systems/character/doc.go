// Package character is the force system for players and others that walk.
//
// A character is a dynamic capsule with real mass. It walks and climbs by friction, which the solver works out
// together with every other contact, so it heels a raft, rides a moving deck, pushes with bounded force, and cannot
// move the boat that it stands on by leaning on a wall.
//
// What legs would do is done by moving the capsule, with no change of velocity: up onto a step, down onto the next, and out
// of whatever it is put inside. So none of those can launch it, and none changes any momentum.
package character
