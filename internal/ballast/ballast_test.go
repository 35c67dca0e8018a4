package ballast_test

import (
	"math"
	"strings"
	"testing"

	"github.com/clinker-physics/clinker/internal/ballast"
	"github.com/clinker-physics/clinker/internal/figure"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/soup"
	"github.com/clinker-physics/clinker/internal/survey"
)

type vec = geom.Vec3

var settings = survey.Settings{Gap: 0.02, Up: vec{Y: 1}, Most: 16, Divide: true}

func load(t *testing.T, s soup.Soup, wish ballast.Wish) ballast.Loading {
	t.Helper()
	loading, err := ballast.Load(s.Mesh(), wish, settings)
	if err != nil {
		t.Fatal(err)
	}
	return loading
}

func want(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 0.005*math.Abs(want)+1e-9) {
		t.Errorf("%s is %g; want %g", what, got, want)
	}
}

// block is 4 m long, 2 m high and 1 m wide, so it lies on its side unless it has ballast.
var block = figure.Box(vec{Y: 1}, vec{X: 2, Y: 1, Z: 0.5})

func TestDraftAndDisplacementDecideEachOther(t *testing.T) {
	want(t, "displacement", load(t, block, ballast.Wish{Waterline: 0.5}).Displacement, 2)
	want(t, "waterline", load(t, block, ballast.Wish{Displacement: 2}).Waterline, 0.5)
	want(t, "waterline by density", load(t, block, ballast.Wish{Share: 0.25}).Waterline, 0.5)
	want(t, "waterline by default", load(t, block, ballast.Wish{}).Waterline, 2.0/3)
}

func TestCenterOfMassIsUnderTheMetacenterAtAnyHeading(t *testing.T) {
	const draft, beam = 0.5, 1
	metacenter := draft/2 + beam*beam/(12*draft)
	for _, heading := range []float64{0, 0.6, math.Pi / 2} {
		turned := block.Placed(geom.Pose{Rotation: geom.Turn(vec{Y: heading})})
		want(t, "GM", metacenter-load(t, turned, ballast.Wish{Waterline: draft}).Center.Y, 0.15*beam)
	}
	want(t, "the centre of an even solid", load(t, block, ballast.Wish{Share: 0.25}).Center.Y, 1)
}

func TestCenterOfMassIsOverThatOfBuoyancy(t *testing.T) {
	overhung := soup.Join(block, figure.Box(vec{X: 2, Y: 3}, geom.Splat(0.5)))
	loading := load(t, overhung, ballast.Wish{Waterline: 0.5})
	want(t, "the solid's centroid", loading.Centroid.X, 2.0/9)
	want(t, "the centre of mass", loading.Center.X, 0)
}

func TestDryAirDisplacesUpToTheRim(t *testing.T) {
	tub := figure.Tub(vec{X: 4, Y: 1, Z: 2}, 0.1)
	loading := load(t, tub, ballast.Wish{Waterline: 0.6})
	want(t, "displacement", loading.Displacement, 4.8)
	if !loading.Hollow {
		t.Error("a tub is not hollow")
	}
	masted := soup.Join(tub, figure.Box(vec{Y: 1.2}, vec{X: 0.1, Y: 1, Z: 0.1}))
	_, err := ballast.Load(masted.Mesh(), ballast.Wish{Waterline: 1.2}, settings)
	if err == nil || !strings.Contains(err.Error(), "no deeper than 1.0") {
		t.Errorf("for water over the rim the error is %v", err)
	}
}

func TestMoonPoolIsPartOfTheSea(t *testing.T) {
	square := func(half, y float64) []vec {
		return []vec{{X: -half, Y: y, Z: -half}, {X: -half, Y: y, Z: half}, {X: half, Y: y, Z: half}, {X: half, Y: y, Z: -half}}
	}
	frame := figure.Tube(square(2, 0), square(2, 1), square(1, 1), square(1, 0), square(2, 0))
	loading := load(t, frame, ballast.Wish{Waterline: 0.5})
	want(t, "displacement", loading.Displacement, 6)
	if loading.Hollow {
		t.Error("it is hollow")
	}
}

func TestWhatSinksHasNoBallast(t *testing.T) {
	loading := load(t, block, ballast.Wish{Displacement: 20})
	if loading.Center != loading.Centroid || loading.Displacement != 20 {
		t.Errorf("its loading is %+v", loading)
	}
}
