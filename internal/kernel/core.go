package kernel

// Core is a convex shape, less its radius, as the kernels take it. A sphere's is a point and a capsule's a segment.
type Core struct {
	Vertices []Block
	Fans     []*Block // by vertex: the normals of the faces that meet there, or nil if they are too many
	Faces    []*Face  // nil for one with too many corners
	Edges    []EdgeBlock
}

// BlockSize is the number of vectors in a block.
const BlockSize = 8

// Block is some vertices or normals. Unused places repeat the last.
type Block [BlockSize]Numbered

// Numbered is a vertex or a normal, with its place among those of its core.
type Numbered struct {
	Vec    Vec
	Number float32
}

// Face is the corners of a face, counter-clockwise seen from outside. Fewer than four repeat the last.
type Face [4]Vec

// Blocks is a block for each lane.
type Blocks [Width]*Block

// BlockRows is the same blocks, laid out to be searched many times.
type BlockRows struct {
	vectors [BlockSize]vecLanes
	numbers [BlockSize]lanes
}

//kernel:export GatherBlocks
func gatherBlocks(blocks *Blocks, r *BlockRows, i lane) {
	for k := range BlockSize {
		r.vectors[k].set(i, blocks[i][k].Vec)
		r.numbers[k][i] = blocks[i][k].Number
	}
}

// CoreRows is one of the two shapes of each pair in a batch, in its own space.
type CoreRows struct {
	size   vecLanes // by which the core is stretched
	radius lanes

	// The search for the farthest vertex.
	direction vecLanes
	height    lanes
	vertex    vecLanes // not stretched
	Vertex    Measures // its number

	normal vecLanes // of the face there that best faces the direction, or zero
	Face   Measures // its number
}

// SetShape takes the stretch and the radius of a lane's core.
func (c *CoreRows) SetShape(i int, size Vec, radius float32) {
	c.size.set(lane(i), size)
	c.radius[i] = radius
}

// huge is beyond any length, or the square of one.
const huge = 1e30

func (c *CoreRows) aim(direction Vec, i lane) {
	c.direction.set(i, direction)
	c.height[i] = -huge
	c.Vertex[i] = 0 // No vertex wins along a direction that is not a number.
}

// support returns the farthest vertex.
func (c *CoreRows) support(i lane) Vec { return c.vertex.at(i).mul(c.size.at(i)) }

// searchVertices takes the search for the farthest vertex through one block. The first of equals wins.
//
//kernel:export SearchVertices
func searchVertices(block *BlockRows, c *CoreRows, i lane) {
	direction := c.direction.at(i).mul(c.size.at(i))
	best, most := Numbered{c.vertex.at(i), c.Vertex[i]}, c.height[i]
	for k := range BlockSize {
		vertex := block.vectors[k].at(i)
		height := vertex.dot(direction)
		if height > most {
			best = Numbered{vertex, block.numbers[k][i]}
		}
		most = greater(height, most)
	}
	c.vertex.set(i, best.Vec)
	c.Vertex[i] = best.Number
	c.height[i] = most
}

// chooseFace takes the faces around the farthest vertex, so that the one that it chooses holds the deepest point.
//
//kernel:export ChooseFace
func chooseFace(fans *Blocks, c *CoreRows, i lane) {
	size, direction := c.size.at(i), c.direction.at(i)
	stretch := size.cycled().mul(size.cycled().cycled()) // Normals go by the cofactors.
	var best Numbered
	var most float32 = -huge
	for k := range BlockSize {
		normal := fans[i][k].Vec.mul(stretch).unit()
		alignment := normal.dot(direction)
		if alignment > most {
			best = Numbered{normal, fans[i][k].Number}
		}
		most = greater(alignment, most)
	}
	c.normal.set(i, best.Vec)
	c.Face[i] = best.Number
}
