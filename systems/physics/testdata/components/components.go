// Package components stands for a game's own.
package components

// Velocity has the name of one of Clinker's.
type Velocity struct{ X, Y float64 }
