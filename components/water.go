package components

import "github.com/go-gl/mathgl/mgl64"

// Buoyant makes a part displace water. Where parts of one body overlap, the overlap
// counts once.
type Buoyant struct{}

// Water is an endless sea, or with a Pool a bounded body of water, or with a [River] a stream. There may be
// several. Where they overlap a pool counts before a sea, and then the one with the higher level.
type Water struct {
	Level   float64    // m, the height of the calm surface
	Density float64    // kg/m³; zero is 1000
	Current mgl64.Vec3 // m/s
	Pool    Pool
	Waves   [MaxWaves]Wave
}

// Pool bounds a [Water]. The zero value is no bounds.
type Pool struct {
	Min, Max mgl64.Vec2 // m, the corners in the world's x and z
	Depth    float64    // m below the level; zero is bottomless
}

// MaxWaves is the number of wave trains in a [Water].
const MaxWaves = 8

// Wave is a train of deep-water waves. At time t it raises the surface at (x, z) by
//
//	Amplitude · sin(k·(x·cos(Heading) + z·sin(Heading)) − ω·t + Phase)
//
// where k = 2π/Length and ω = √(g·k), which is all that a shader needs to match it.
type Wave struct {
	Amplitude float64 // m, half the height from trough to crest; zero is no wave
	Length    float64 // m
	Heading   float64 // rad, from +x toward +z
	Phase     float64 // rad
}
