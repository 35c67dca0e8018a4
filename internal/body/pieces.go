package body

import (
	"math"

	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/collide"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

// Pieces numbers the sets of parts whose shapes are connected to within gap, and returns the
// number of each part's. Piece 0 is the one that should stay on the body.
func (b *Body) Pieces(gap float64) (pieceOf []int, count int) {
	pieceOf, masses := b.connect(gap)
	stays := -1
	for piece, mass := range masses {
		if mass >= 0 && (stays < 0 || mass > masses[stays]) {
			stays = piece
		}
	}
	sound := func(i int) bool { return masses[pieceOf[i]] > 0 || masses[pieceOf[i]] == 0 && b.Kind != Dynamic }
	host := make([]int, len(b.Parts))
	for i, p := range b.Parts {
		host[i] = pieceOf[i]
		if p.Tag == b.Tag && sound(i) {
			stays = pieceOf[i]
		}
	}
	nearest := map[int]int{} // by piece that cannot be a body
	for i, p := range b.Parts {
		if sound(i) {
			continue
		}
		if _, found := nearest[pieceOf[i]]; !found {
			nearest[pieceOf[i]] = stays
			probe, least := bvh.Probe{Origin: p.Pose.Position}, math.Inf(1)
			for j, other := range b.Parts {
				if distance := probe.Reach(other.Bounds()); sound(j) && distance < least && p.Tag != b.Tag {
					nearest[pieceOf[i]], least = pieceOf[j], distance
				}
			}
		}
		host[i] = nearest[pieceOf[i]]
	}
	numbers := map[int]int{stays: 0}
	for i, piece := range host {
		if _, ok := numbers[piece]; !ok {
			numbers[piece] = len(numbers)
		}
		host[i] = numbers[piece]
	}
	return host, len(numbers)
}

// connect floods from part to part. It returns the mass of each piece, or −1 for a part with no shape.
func (b *Body) connect(gap float64) (pieceOf []int, masses []float64) {
	var tree bvh.Tree[int]
	var scratch collide.Scratch
	pieceOf = make([]int, len(b.Parts))
	for i, p := range b.Parts {
		pieceOf[i] = -1
		if p.Shape.Kind != shape.None {
			tree.Add(bvh.Round(p.Bounds()), i)
		}
	}
	tree.Settle()
	touch := func(p, q *Part) bool {
		first, second := p.Convex(geom.Pose{Rotation: geom.Identity}), q.Convex(geom.Pose{Rotation: geom.Identity})
		return !p.Shape.IsConvex() || !q.Shape.IsConvex() || scratch.Exact(&first, &second).Separation <= gap
	}
	for seed, p := range b.Parts {
		if pieceOf[seed] >= 0 {
			continue
		}
		piece := len(masses)
		pieceOf[seed] = piece
		masses = append(masses, 0)
		if p.Shape.Kind == shape.None {
			masses[piece] = -1
			continue
		}
		for queue := []int{seed}; len(queue) > 0; queue = queue[1:] {
			at := b.Parts[queue[0]]
			near := bvh.Round(at.Bounds().Grown(gap))
			for _, other := range tree.Overlapping(&near, nil) {
				if pieceOf[other] < 0 && touch(at, b.Parts[other]) {
					pieceOf[other], queue = piece, append(queue, other)
				}
			}
		}
	}
	for i, p := range b.Parts {
		if p.Shape.Kind != shape.None {
			masses[pieceOf[i]] += p.Mass
		}
	}
	return pieceOf, masses
}
