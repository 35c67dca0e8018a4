package mover

import "github.com/clinker-physics/clinker/internal/body"

// Lengths in metres. The capsule has no skin: it stops where it touches.
const (
	// arrived is the gap at which a cast has reached a surface.
	arrived = 1e-8
	// graze is how deep a cast may dip into a surface without being stopped, so that it passes over flush seams.
	graze = 2e-6
	// touching is the gap within which a surface can hold the capsule up.
	touching = 5 * graze
	// groundReach is how far above the ground a move may begin, and still begin on it.
	groundReach = body.Slop
	// stepMargin lets it take a step of exactly StepHeight, however that was rounded.
	stepMargin = body.Slop / 10
	// ledgeWidth is the narrowest ledge that it can stand on. Anything less is a seam in a wall.
	ledgeWidth = 2 * body.Slop
	// longestStride is the most that it goes between two looks at the ground: less than the tread of a stair.
	longestStride = 0.15
)

// Angles in radians. Bodies hold their rotations in single precision.
const (
	// angleMargin is how far off a path may be and count as level or plumb, and a slope count as MaxSlope.
	angleMargin = 1e-6
	// sheer is how far a wall may lean and count as vertical.
	sheer = 1e-4
)

// rounds bounds how often one stride may be turned aside or lifted.
const rounds = 12
