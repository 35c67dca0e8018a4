package kernel_test

import (
	"math/rand/v2"
	"testing"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// Two boxes are made to share a corner at some moment of the tick, near the origin or far from it.
func TestOutlinesOfBodiesThatWillMeetAreNeverClear(t *testing.T) {
	r := rand.New(rand.NewPCG(8, 8))
	isClear := func(a, b *kernel.Outline) bool {
		var batch kernel.Outlines
		var found kernel.Clearances
		for lane := range kernel.Width {
			batch.A[lane], batch.B[lane] = a, b
		}
		kernel.CompareOutlines(&batch, &found, 1)
		return found.Clear[0] > 0
	}
	for trial := range 3000 {
		meeting, time := randomVec(r, []float64{1, 1e3, 1e6}[trial%3]), tick*r.Float64()
		var outlines [2]kernel.Outline
		for i := range outlines {
			half, turned := randomVec(r, 1).Abs(), randomRotation(r)
			linear, angular := randomVec(r, 30), randomVec(r, 20)
			corner := geom.Turn(angular.Scale(time)).Mul(turned).Rotate(half)
			b := kernel.Body{Rotation: kernel.ToQuat(turned), Linear: kernel.ToVec(linear), Angular: kernel.ToVec(angular)}
			b.High = kernel.ToVec(meeting.Sub(corner).AddScaled(linear, -time))
			reach := float32(half.Len())
			extent := kernel.Extent{Core: kernel.Box{Min: kernel.ToVec(half.Neg()), Max: kernel.ToVec(half)}, Radius: reach, Reach: reach}
			outlines[i].Set(&b, &extent, tick)
		}
		if isClear(&outlines[0], &outlines[1]) {
			t.Fatalf("trial %d: %+v are clear", trial, outlines)
		}
		outlines[1].Center.Y += 100
		if !isClear(&outlines[0], &outlines[1]) {
			t.Fatalf("trial %d: 100 m apart, %+v are not clear", trial, outlines)
		}
	}
}
