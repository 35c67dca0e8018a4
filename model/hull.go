package model

import (
	"errors"
	"fmt"

	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/internal/ballast"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/internal/soup"
	"github.com/clinker-physics/clinker/internal/survey"
	"github.com/clinker-physics/clinker/internal/voxel"
	"github.com/clinker-physics/clinker/internal/water"
)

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
	// To seal gaps the survey swells the walls, which overstates the air of a narrow, round hull by up to 1%.
	// Most have no gap to seal.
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
		values = append(values, clinker.Child{at(opposite.Add(offset)), mass, named("ballast")})
	}
	look := components.Appearance{Name: components.NameOf("solid"), Hidden: true}
	return append(values, clinker.Child{at(offset), s.mesh(meshOf(h.solid)), mass, components.Buoyant{}, look})
}
