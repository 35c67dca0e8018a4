package reader

import "fmt"

// The limits that package model publishes.
const (
	MaxFileSize  = 1 << 30
	MaxTriangles = 1 << 23
	MaxParts     = 1 << 18
)

// These limits stop a file that has few triangles from costing more than one that has the most.
const (
	maxVertices      = 3 * MaxTriangles
	maxEarTests      = 1 << 29 // of a corner against an ear, in all of a file's concave polygons
	maxMaterialFiles = 1 << 12
	maxJSONObjects   = 1 << 21
	maxJSONValues    = 1 << 24
	maxMorphTargets  = 64 // that have a weight, on one mesh
	maxInfluenceSets = 16 // of four joints, on one vertex
)

var (
	errTriangles = fmt.Errorf("the model has more than %d triangles, which is the most; simplify or split it", MaxTriangles)
	errVertices  = fmt.Errorf("the model has more than %d vertices, which is the most; simplify or split it", maxVertices)
	errParts     = fmt.Errorf("the model has more than %d parts, which is the most; join some of its objects", MaxParts)
)
