// Package ecs adds to arche what a game needs around the physics systems: an
// ordered schedule, a fixed-step clock, and helpers for entities and their hierarchy.
//
// It shares its name with arche's own package. A file that needs both can import
// this one as clinker.
package ecs
