package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// ring is a circle around the y axis, on the surface of a round shape.
type ring struct {
	radius, y float64 // m
	out, up   float64 // the normal, away from the axis and along it
}

// cylinderOutline has each rim twice, once with each normal.
func cylinderOutline(radius, half float64) []ring {
	return []ring{
		{y: -half, up: -1},
		{radius: radius, y: -half, up: -1},
		{radius: radius, y: -half, out: 1},
		{radius: radius, y: half, out: 1},
		{radius: radius, y: half, up: 1},
		{y: half, up: 1},
	}
}

// capsuleOutline spaces its rings about as far apart as its sides are at the equator.
func capsuleOutline(radius, half float64, sides int) []ring {
	bands := (sides + 3) / 4 // in each cap
	outline := make([]ring, 2*(bands+1))
	for i := range bands + 1 {
		out, up := math.Sincos(math.Pi / 2 * float64(i) / float64(bands)) // from the pole, where out is exactly 0
		if i == bands {
			up = 0 // So that a sphere's two equators are one.
		}
		y := half + radius*up
		outline[i] = ring{radius: radius * out, y: -y, out: out, up: -up}
		outline[len(outline)-1-i] = ring{radius: radius * out, y: y, out: out, up: up}
	}
	return outline
}

// lathe turns an outline, which runs from the bottom up, around the y axis.
func lathe(outline []ring, sides int) Mesh {
	var mesh Mesh
	below := mesh.addRing(outline[0], sides)
	for i := 1; i < len(outline); i++ {
		above := mesh.addRing(outline[i], sides)
		if outline[i].radius != outline[i-1].radius || outline[i].y != outline[i-1].y {
			mesh.addBand(below, above)
		}
		below = above
	}
	return mesh
}

// addRing returns the index of the ring's vertex at each side. A pole has the same for all.
func (m *Mesh) addRing(r ring, sides int) []uint32 {
	indices := make([]uint32, sides)
	for side := range indices {
		if side > 0 && r.radius == 0 {
			indices[side] = indices[0]
			continue
		}
		sin, cos := math.Sincos(2 * math.Pi * float64(side) / float64(sides))
		position := mgl64.Vec3{r.radius * sin, r.y, r.radius * cos}
		normal := mgl64.Vec3{r.out * sin, r.up, r.out * cos}
		indices[side] = m.addVertex(position, normal)
	}
	return indices
}

// addBand joins two rings, with no triangle that has two corners at a pole.
func (m *Mesh) addBand(below, above []uint32) {
	for side := range below {
		next := (side + 1) % len(below)
		if below[side] != below[next] {
			m.Indices = append(m.Indices, below[side], below[next], above[next])
		}
		if above[side] != above[next] {
			m.Indices = append(m.Indices, below[side], above[next], above[side])
		}
	}
}
