package survey

import (
	"fmt"
	"math"
	"testing"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
	"github.com/clinker-physics/clinker/internal/shape"
)

var usual = Settings{Gap: 0.02, Up: geom.Axis(1), Most: 16}

func vec(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func box(center, half geom.Vec3) hydro.Piece {
	return hydro.Piece{Pose: geom.Pose{Position: center, Rotation: geom.Identity}, Shape: shape.NewBox(half)}
}

// tub has a room of the given size, whose floor is centred on a point.
func tub(floor, room geom.Vec3, thick float64) []hydro.Piece {
	half, t := room.Scale(0.5), thick/2
	pieces := []hydro.Piece{box(floor.Sub(vec(0, t, 0)), vec(half.X+thick, t, half.Z+thick))}
	for _, side := range []float64{-1, 1} {
		pieces = append(pieces,
			box(floor.Add(vec(side*(half.X+t), half.Y, 0)), vec(t, half.Y, half.Z+thick)),
			box(floor.Add(vec(0, half.Y, side*(half.Z+t))), vec(half.X, half.Y, t)))
	}
	return pieces
}

// trough is half a cylinder of unit radius along x, of staves, with its axis at the origin.
func trough(length float64, staves int) []hydro.Piece {
	const t = 0.01
	pieces := []hydro.Piece{box(vec(-length/2-t, -0.5, 0), vec(t, 0.5, 1)), box(vec(length/2+t, -0.5, 0), vec(t, 0.5, 1))}
	angle := math.Pi / float64(staves)
	for i := range staves {
		turn := geom.Turn(vec((float64(i)+0.5)*angle-math.Pi/2, 0, 0))
		stave := box(turn.Rotate(vec(0, -1-t, 0)), vec(length/2, t, math.Tan(angle/2)))
		stave.Pose.Rotation = turn
		pieces = append(pieces, stave)
	}
	return pieces
}

func wantCapacities(t *testing.T, name string, found *hydro.Found, tolerance float64, want ...float64) {
	t.Helper()
	if len(found.Compartments) != len(want) {
		t.Fatalf("%s: %d compartments, want %d", name, len(found.Compartments), len(want))
	}
	for i, c := range found.Compartments {
		if !(math.Abs(c.Capacity/want[i]-1) < tolerance) {
			t.Errorf("%s: compartment %d holds %g m³, want %g", name, i, c.Capacity, want[i])
		}
	}
}

func TestTubHasItsVolumeAtAnySizeAndWhateverLiesFarFromIt(t *testing.T) {
	room := vec(8, 1, 2.5)
	for name, extra := range map[string][]hydro.Piece{
		"alone":      nil,
		"stray part": {box(vec(300, 0.9, 300), geom.Splat(0.02))},
		"far rock":   {box(vec(-9e4, -500, 40), geom.Splat(3))},
		"mast":       {box(vec(0, 16, 0), vec(0.05, 15, 0.05))},
		"boom":       {box(vec(204.1, 0.5, 0), vec(200, 0.05, 0.05))},
		"far pole":   {box(vec(0, 0.5, 90), vec(300, 0.05, 0.05))},
		"far slab":   {box(vec(200, 0.5, 0), vec(40, 0.1, 40))},
	} {
		for _, rough := range []bool{false, true} {
			settings := usual
			settings.Rough = rough
			wantCapacities(t, name, New(append(tub(geom.Vec3{}, room, 0.03), extra...), settings).Finish().Found, 0.002, 20)
		}
	}
	for _, scale := range []float64{0.03, 40} {
		found := New(tub(vec(5, 6, 7), room.Scale(scale), 0.03*scale), usual).Finish().Found
		wantCapacities(t, "scaled", found, 0.002, 20*scale*scale*scale)
	}
}

// Round numbers put nodes right on faces.
func TestTubOfAnyRoundSizeHasItsVolume(t *testing.T) {
	for i := range 60 {
		thick := 0.01 * float64(1+i%6)
		room := vec(float64(4+i%5), 0.6+0.2*float64(i/6), 2.4).Sub(vec(2*thick, thick, 2*thick))
		wantCapacities(t, fmt.Sprint(room), New(tub(vec(0, thick-0.6, 0), room, thick), usual).Finish().Found, 0.001, room.X*room.Y*room.Z)
	}
}

func TestScatteredTubsAreEachFoundInOrderOfSize(t *testing.T) {
	var pieces []hydro.Piece
	var want []float64
	for i := range 12 {
		depth := 3 - 0.2*float64(i)
		pieces = append(pieces, tub(vec(50*float64(i), 0, 31*float64(i*i%13)), vec(4, depth, 2), 0.05)...)
		want = append(want, 8*depth)
	}
	wantCapacities(t, "tubs", New(pieces, usual).Finish().Found, 0.002, want...)
	few := New(pieces, Settings{Gap: 0.02, Up: geom.Axis(1), Most: 5}).Finish()
	if len(few.Found.Compartments) != 5 || few.Omitted != 7 {
		t.Errorf("it kept %d and left out %d", len(few.Found.Compartments), few.Omitted)
	}
}

func TestRoundHullHasTheWaterplaneOfACircle(t *testing.T) {
	const staves = 40
	for _, length := range []float64{3, 40} {
		found := New(trough(length, staves), usual).Finish().Found
		wantCapacities(t, "trough", found, 0.003, length*staves*math.Tan(math.Pi/2/staves))
		// The waterplane is that of the middle of a layer, at most 2.5 cm away, and inertia goes with the cube of the beam.
		for _, depth := range []float64{0.2, 0.5, 0.7} {
			slack := 0.02 + 3*0.025*depth/(1-depth*depth)
			var cut hydro.Cut
			found.Compartments[0].Cut(geom.Plane{Normal: geom.Axis(1), Offset: -depth}, &cut)
			beam := 2 * math.Sqrt(1-depth*depth)
			volume, inertia := length*(math.Acos(depth)-depth*beam/2), length*beam*beam*beam/12
			levelError := math.Abs(cut.Volume-volume) / (length * beam)
			if got := cut.Waterplane.Spread().Diagonal.Z; levelError > 0.005 || math.Abs(got/inertia-1) > slack {
				t.Errorf("%g m long and %g m down: volume %g and inertia %g, want %g and %g", length, depth, cut.Volume, got, volume, inertia)
			}
		}
	}
}

func TestUpMayBeAnyDirection(t *testing.T) {
	turn := geom.Pose{Rotation: geom.Between(geom.Axis(1), vec(1, -2, 3).Unit())}
	pieces := tub(geom.Vec3{}, vec(4, 1, 2), 0.05)
	for i := range pieces {
		pieces[i].Pose = turn.Mul(pieces[i].Pose)
	}
	found := New(pieces, Settings{Gap: 0.02, Up: turn.Apply(geom.Axis(1)), Most: 1}).Finish().Found
	wantCapacities(t, "turned", found, 0.002, 8)
	var rim float64
	for _, o := range found.Compartments[0].Openings {
		if height := turn.Unapply(o.Point).Y; !o.Rim || math.Abs(height-1) > 1e-6 {
			t.Fatalf("there is an opening at a height of %g: %+v", height, o)
		}
		rim += o.Area
	}
	if math.Abs(rim/8-1) > 0.05 || !found.Compartments[0].Holds(turn.Apply(vec(1.9, 0.1, 0.9))) {
		t.Errorf("the rim has %g m², or a corner is not inside", rim)
	}
}

func TestCompartmentEndsAtItsWalls(t *testing.T) {
	found := New(tub(geom.Vec3{}, vec(30, 3, 8), 0.01), usual).Finish().Found
	for point, want := range map[geom.Vec3]bool{
		vec(14.999, 0.001, 3.999): true, vec(-14.999, 2.99, 0): true,
		vec(15.011, 1, 0): false, vec(0, -0.011, 0): false, vec(0, 1, -4.011): false, vec(0, 3.01, 0): false, vec(1e9, 0, 0): false,
	} {
		if found.Compartments[0].Holds(point) != want {
			t.Errorf("whether it holds %v is not %v", point, want)
		}
	}
	if !found.Shelters(vec(15, 1, 0), vec(-1, 0, 0)) || found.Shelters(vec(15.01, 1, 0), vec(1, 0, 0)) {
		t.Error("the inside of a wall is wet, or the outside dry")
	}
}

func BenchmarkSurvey(b *testing.B) {
	for name, pieces := range map[string][]hydro.Piece{"tub": tub(geom.Vec3{}, vec(4, 1, 2), 0.05), "trough": trough(8, 40)} {
		for level, rough := range map[string]bool{"fine": false, "rough": true} {
			b.Run(name+"/"+level, func(b *testing.B) {
				settings := usual
				settings.Rough = rough
				for b.Loop() {
					b.ReportMetric(float64(New(pieces, settings).Finish().Steps), "steps")
				}
			})
		}
	}
}
