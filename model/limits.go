package model

import "github.com/clinker-physics/clinker/model/internal/reader"

// The limits of what is loaded. A file beyond one is refused before its triangles or pixels are stored.
const (
	MaxFileSize       = reader.MaxFileSize  // 1 GiB, of a file together with the files that it names
	MaxTriangles      = reader.MaxTriangles // 8,388,608 in a model, with a mesh counted each time that it is used
	MaxParts          = reader.MaxParts     // 262,144 in a model
	MaxHeightMapCells = 4096 * 4096         // squares between pixels, as in an image of 4,097 × 4,097
)

// MaxColliders is the most that [BodyOptions] may ask for.
const MaxColliders = 4096
