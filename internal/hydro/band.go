package hydro

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// Band is the panels of some regions, laid out for the kernels with one region in each lane.
type Band struct {
	Regions [kernel.Width]int32 // A lane that is left over repeats the last region, and has no panels.
	Rows    []kernel.HullPanels // about the middle of the hull's bounds
}

// bandsOf lays out the panels of each region. Regions with about as many share a band, so that few lanes are empty, and
// each has its lowest panels first, so that the last rows of an upright hull tend to be dry.
func bandsOf(panels [][]Panel, origin geom.Vec3) []Band {
	order := make([]int32, 0, len(panels))
	for region, own := range panels {
		if len(own) > 0 {
			order = append(order, int32(region))
		}
		slices.SortStableFunc(own, func(a, b Panel) int { return cmp.Compare(a.Center.Y, b.Center.Y) })
	}
	slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(len(panels[b]), len(panels[a])) })

	count := 0
	for first := 0; first < len(order); first += kernel.Width {
		count += len(panels[order[first]])
	}
	rows := make([]kernel.HullPanels, count) // in one array, which a tick reads from end to end
	bands := make([]Band, 0, (len(order)+kernel.Width-1)/kernel.Width)
	for regions := range slices.Chunk(order, kernel.Width) {
		longest := len(panels[regions[0]])
		band := Band{Rows: rows[:longest]}
		rows = rows[longest:]
		for lane := range band.Regions {
			band.Regions[lane] = regions[min(lane, len(regions)-1)]
		}
		for lane, region := range regions {
			for row := range panels[region] {
				panels[region][row].put(&band.Rows[row], lane, origin)
			}
		}
		bands = append(bands, band)
	}
	return bands
}

func (p *Panel) put(row *kernel.HullPanels, lane int, origin geom.Vec3) {
	row.Set(lane, &kernel.HullPanel{
		Center: kernel.ToVec(p.Center.Sub(origin)),
		Normal: kernel.ToVec(p.Normal),
		Area:   float32(p.Area),
		Foil:   float32(p.Foil),
		Spread: kernel.ToSym(p.spread),
	})
}
