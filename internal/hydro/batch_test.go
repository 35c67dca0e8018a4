package hydro

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/internal/solid"
)

// loosePlanks returns boxes that do not touch, each turned by about some angle, in a grid of a given pitch.
func loosePlanks(r *rand.Rand, corner geom.Vec3, pitch, lean float64) (pieces []Piece) {
	for i := range 800 {
		at := geom.Vec3{X: float64(i % 20), Y: float64(i / 400), Z: float64(i / 20 % 20)}
		half := geom.Vec3{X: 0.05 + 0.2*r.Float64(), Y: 0.01 + 0.2*r.Float64(), Z: 0.05 + 0.2*r.Float64()}
		pose := geom.Pose{Position: corner.AddScaled(at, pitch), Rotation: geom.Turn(randomVec(r).Scale(lean))}
		pieces = append(pieces, Piece{Pose: pose, Shape: shape.NewBox(half.Scale(pitch))})
	}
	return pieces
}

// The reference clips each face of each plank in double precision, which has nothing in common with the kernel.
func TestBatchesAreCutAsTheirFacesAre(t *testing.T) {
	const tolerance = 3e-6 // of the hull's volume, with lengths in units of its size
	r := rand.New(rand.NewPCG(6, 6))
	leans := []float64{0, 1e-7, 1e-4, 0.03, 2}
	for trial := range 3 * len(leans) {
		pitch, lean := []float64{0.05, 1, 15}[trial%3], leans[trial%len(leans)]
		size := 20 * pitch
		pieces := loosePlanks(r, randomVec(r).Scale(20*size), pitch, lean)
		hull := bake(pieces)
		if len(hull.batches) == 0 {
			t.Fatalf("trial %d: no plank is in a batch", trial)
		}
		for _, tilt := range leans {
			normal := geom.Turn(randomVec(r).Scale(tilt)).Rotate(geom.Axis(1))
			plane := geom.Through(pieces[r.IntN(len(pieces))].Pose.Position.AddScaled(randomVec(r), pitch/20), normal)
			var got, want Cut
			hull.QuickCut(hull.Regions, plane, new(kernel.HullCutSums), &got)
			for _, p := range pieces {
				newPolyhedron(solid.Of(&p.Shape, new(p.Pose.Frame()))).cut(plane, &want)
			}
			moved := got.Moment.Sub(want.Moment).AddScaled(hull.Middle, want.Volume-got.Volume)
			if off := math.Abs(got.Volume-want.Volume) + moved.Len()/size; !(off < tolerance*hull.Volume) {
				t.Fatalf("trial %d, tilt %g: got %+v, want %+v", trial, tilt, got, want)
			}
		}
	}
}

func TestBatchHasTheWaterplaneOfItsFaces(t *testing.T) {
	const tolerance = 2e-5
	r := rand.New(rand.NewPCG(7, 7))
	for trial := range 3000 {
		// Each axis of the block lies nearly in the plane in some trials.
		steepness := func() float64 { return math.Pow(10, -float64(r.IntN(4)*r.IntN(3))) }
		normal := randomVec(r).Mul(geom.Vec3{X: steepness(), Y: steepness(), Z: steepness()}).Unit()
		box := shape.NewBox(geom.Vec3{X: 0.2 + r.Float64(), Y: 0.2 + r.Float64(), Z: 0.2 + r.Float64()})
		frame := geom.Pose{Position: randomVec(r), Rotation: geom.Turn(randomVec(r))}.Frame()
		plane := geom.Through(frame.Apply(randomVec(r).Scale(0.5)), frame.Axes.Apply(normal))
		var got, want Cut
		newPolyhedron(solid.Of(&box, &frame)).cut(plane, &want)

		var batch kernel.HullBlocks
		var sums kernel.HullCutSums
		b := boxBlock(box.Size, &frame)
		batch.Set(trial%kernel.Width, b.center, &b.half, b.volume)
		kernel.CutBlocks(&batch, &sums, &kernel.WaterPlane{Normal: kernel.ToVec(plane.Normal), Offset: float32(plane.Offset)}, kernel.Width)
		got.addAbout(new(sums.Total()), geom.Vec3{})

		got.Waterplane.AddScaled(&want.Waterplane, -1)
		off, far := &got.Waterplane, 1+frame.Origin.Len()
		sum := math.Abs(off.Amount) + off.First.Len()/far + (off.Second.Diagonal.Len()+off.Second.Off.Len())/(far*far)
		if !(sum < tolerance*(1+want.Waterplane.Amount)) {
			t.Fatalf("trial %d: the waterplane %+v is off by %+v", trial, want.Waterplane, off)
		}
	}
}
