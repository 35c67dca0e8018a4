package model

import (
	"cmp"
	"errors"
	"fmt"
	"sync"

	"github.com/clinker-physics/clinker/blueprint"
	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/internal/ballast"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/decompose"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/internal/soup"
	"github.com/clinker-physics/clinker/internal/survey"
	"github.com/clinker-physics/clinker/internal/voxel"
	"github.com/clinker-physics/clinker/internal/water"
)

// BodyOptions say how a model floats and collides. Set no more than one of Draft, Mass and Density. With none, it
// displaces a third of the most that it could.
type BodyOptions struct {
	// Draft is the height in metres of the waterline above the model's lowest point. The body gets the mass and the
	// ballast that float it there, level and upright.
	Draft float64
	// Mass is in kilograms. The body gets the ballast that floats it level and upright, unless it sinks.
	Mass float64
	// Density is that of the model's solid, in kg/m³. The body gets no ballast, so it may float at any angle.
	Density      float64
	WaterDensity float64 // kg/m³; zero is 1000

	Colliders int // the most convex hulls, up to MaxColliders; zero is 128
	// Tolerance is in metres. No collider is spent where the others are this near to the surface. Zero is a
	// four-hundredth of the model's length.
	Tolerance float64

	// Progress, if it is not nil, is told the share of the work that is done, from 0 to 1, on the caller's goroutine.
	Progress func(done float64)
}

const (
	latticeNodes   = 1 << 19
	solidTriangles = 2000 // few enough for the water to cut in each tick
)

// Body returns the model as a dynamic body that collides and floats. Its origin is on its waterline, in the middle of
// its length and breadth. The same model and options give the same blueprint on any machine.
//
// Its parts are a hidden mesh called "solid" that displaces and weighs, a point mass called "ballast", hidden convex
// colliders, and a group called "model" that stands at the file's origin and holds the model's parts, to be drawn.
func (m *Model) Body(options BodyOptions) (*blueprint.Blueprint, error) {
	design, err := m.body(options)
	if err != nil {
		return nil, fmt.Errorf("model: %s: %w", m.Name, err)
	}
	return design, nil
}

func (m *Model) body(o BodyOptions) (*blueprint.Blueprint, error) {
	err := cmp.Or(o.check(), m.check())
	if err != nil {
		return nil, err
	}
	surface := m.surface()
	bounds := surface.Bounds()
	err = checkSize(bounds)
	if err != nil {
		return nil, err
	}
	o = o.withDefaults(2 * bounds.Half().Greatest())
	keel := bounds.Center().With(1, bounds.Min.Y)
	surface = surface.Placed(geom.Pose{Position: keel.Neg(), Rotation: geom.Identity})
	lattice := voxel.New(&surface, latticeNodes)

	var afloat hull
	var floating sync.WaitGroup
	floating.Go(func() { afloat, err = floatSolid(lattice, o) })
	colliders := decompose.Decompose(&surface, lattice, decompose.Settings{Most: o.Colliders, Tolerance: o.Tolerance, Progress: o.Progress})
	floating.Wait()
	if err != nil {
		return nil, err
	}

	return assemble(m.Name, func(s *shop) []any {
		fromKeel := geom.Vec3{Y: -afloat.Waterline}
		values := afloat.values(s, fromKeel, o.WaterDensity)
		for _, points := range colliders {
			values = append(values, collider(s, points, fromKeel))
		}
		drawn := clinker.Child{at(fromKeel.Sub(keel)), components.Appearance{Name: components.NameOf("model")}}
		for _, part := range m.drawnParts() {
			drawn = append(drawn, clinker.Child{s.mesh(part.mesh()), part.appearance()})
		}
		return append(values, components.Body{}, drawn)
	})
}

func (o *BodyOptions) check() error {
	limits := []struct {
		field, unit string
		value, most float64
	}{
		{"Draft", "m", o.Draft, body.MaxSize},
		{"Mass", "kg", o.Mass, body.MaxMass},
		{"Density", "kg/m³", o.Density, 1e6},
		{"WaterDensity", "kg/m³", o.WaterDensity, 1e6},
		{"Tolerance", "m", o.Tolerance, body.MaxSize},
		{"Colliders", "hulls", float64(o.Colliders), MaxColliders},
	}
	for _, l := range limits {
		if !(l.value >= 0 && l.value <= l.most) {
			return fmt.Errorf("%s is %g; it must be from 0 to %g %s", l.field, l.value, l.most, l.unit)
		}
	}
	if o.Draft > 0 && o.Mass+o.Density > 0 || o.Mass > 0 && o.Density > 0 {
		return errors.New("the options Draft, Mass and Density each decide the others; give only one")
	}
	return nil
}

func (o BodyOptions) withDefaults(length float64) BodyOptions {
	o.WaterDensity = cmp.Or(o.WaterDensity, 1000)
	o.Colliders = cmp.Or(o.Colliders, 128)
	o.Tolerance = cmp.Or(o.Tolerance, length/400)
	if o.Progress == nil {
		o.Progress = func(float64) {}
	}
	return o
}

func checkSize(bounds geom.Box) error {
	const shortest, longest = 0.02, 5000 // m
	length := 2 * bounds.Half().Greatest()
	if length < shortest || length > longest {
		return fmt.Errorf("it is %.4g m long, and a body must be from %g to %g m; give the unit that the file is in",
			length, shortest, float64(longest))
	}
	return nil
}

// hull is what a model is to the water, with the model's lowest point at y = 0.
type hull struct {
	solid soup.Soup
	gap   float64 // m, for its Hollow; zero is the default
	ballast.Loading
}

func floatSolid(lattice *voxel.Lattice, o BodyOptions) (hull, error) {
	const unseen = 0.01 // spacings
	if o.Density == 0 { // Otherwise the masts weigh too.
		lattice = lattice.WithoutRig(latticeNodes, o.Draft)
	}
	solid := lattice.Solid()
	if len(solid.Triangles) > 0 {
		solid = solid.Simplified(solidTriangles, unseen*lattice.Spacing)
	}
	mesh := solid.Mesh()
	if mesh.Len() == 0 || mesh.Closure() != shape.Closed {
		return hull{}, errors.New("it encloses nothing and holds no water, so it cannot weigh or float; give it some thickness")
	}
	wish := ballast.Wish{Waterline: o.Draft, Displacement: o.Mass / o.WaterDensity, Share: o.Density / o.WaterDensity}
	settings := survey.Settings{Gap: components.DefaultGap, FitGap: true, Up: geom.Axis(1), Most: water.MaxFound, Divide: true}
	loading, err := ballast.Load(mesh, wish, settings)
	if err != nil {
		return hull{}, fmt.Errorf("the Draft is %g m, at which %w; check the unit and the up axis too", o.Draft, err)
	}
	// To seal gaps the survey swells the walls, which overstates the air of a narrow, round hull by up to 1%. Most have none to seal.
	const narrow = 1.0 / 200 // of the beam
	half := solid.Bounds().Half()
	settings.Gap = narrow * 2 * min(half.X, half.Z)
	settings.FitGap = false
	if loading.Hollow && settings.Gap < components.DefaultGap/2 {
		finer, err := ballast.Load(mesh, wish, settings)
		if err == nil && finer.Hollow && finer.Leaks <= loading.Leaks {
			return hull{solid: solid, gap: settings.Gap, Loading: finer}, nil
		}
	}
	return hull{solid: solid, Loading: loading}, nil
}

// values returns what makes a body weigh and float. Its ballast is a part and no MassOverride, so that whatever a
// player builds onto it shifts its balance.
func (h *hull) values(s *shop, offset geom.Vec3, waterDensity float64) (values []any) {
	if h.Hollow {
		values = append(values, components.Hollow{Gap: h.gap})
	}
	mass := components.Mass{Kilograms: h.Displacement * waterDensity}
	if h.Center != h.Centroid {
		mass.Kilograms /= 2
		opposite := h.Centroid.Lerp(h.Center, 2)
		values = append(values, clinker.Child{at(opposite.Add(offset)), mass, components.Appearance{Name: components.NameOf("ballast")}})
	}
	look := components.Appearance{Name: components.NameOf("solid"), Hidden: true}
	return append(values, clinker.Child{at(offset), s.mesh(meshOf(h.solid)), mass, components.Buoyant{}, look})
}

func collider(s *shop, points []geom.Vec3, offset geom.Vec3) clinker.Child {
	middle := geom.Enclose(points).Center()
	centred := soup.Soup{Vertices: points}.Placed(geom.Pose{Position: middle.Neg(), Rotation: geom.Identity})
	return clinker.Child{at(middle.Add(offset)), s.hull(centred.Vertices), components.Collider{}, components.Appearance{Hidden: true}}
}

func at(position geom.Vec3) components.Transform {
	return components.Transform{Position: position.Array()}
}
