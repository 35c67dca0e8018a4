package water

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
)

// Flood is the water of one found compartment, and where in the world it lies. That outlasts the compartment.
type Flood struct {
	Bilge
	wet, room []parcel // the water, and all of the compartment
}

type parcel struct {
	center geom.Vec3
	volume float64
}

// Flooded reports whether there is any water in the bilges that the component has.
func (h *Hollow) Flooded() bool {
	return slices.ContainsFunc(h.Bilges[:], func(b *Bilge) bool { return b.Water > 0 })
}

// Flooded reports whether there is any water in the further bilges.
func (s *Survey) Flooded() bool {
	return slices.ContainsFunc(s.Further, func(b Bilge) bool { return b.Water > 0 })
}

// Hold is the found compartments of a body at one moment.
type Hold struct {
	Pose   geom.Pose
	Found  *hydro.Found
	Bilges []Bilge // by compartment
}

// Hold returns a copy of the water aboard a body at a pose.
func (h *Hollow) Hold(pose geom.Pose, found *hydro.Found, further []Bilge) Hold {
	hold := Hold{Pose: pose, Found: found, Bilges: make([]Bilge, max(MaxBilges, len(found.Compartments)))}
	for i, bilge := range &h.Bilges {
		hold.Bilges[i] = *bilge
	}
	copy(hold.Bilges[MaxBilges:], further)
	overflow(found.Compartments, func(i int) *float64 { return &hold.Bilges[i].Water })
	return hold
}

// Floods returns the water in each compartment that has any, or whose air is under pressure.
func (h *Hold) Floods() (floods []Flood) {
	frame := h.Pose.Frame()
	under := func(c *hydro.Compartment, volume float64) (parcels []parcel) {
		for center, volume := range c.Under(hydro.Fill(c, upIn(&frame), volume, c.Capacity, new(hydro.Cut))) {
			parcels = append(parcels, parcel{frame.Apply(center), volume})
		}
		return parcels
	}
	for i, c := range h.Found.Compartments {
		if bilge := h.Bilges[i]; bilge.Water > 0 || bilge.Pressure != 0 {
			floods = append(floods, Flood{bilge, under(c, bilge.Water), under(c, c.Capacity)})
		}
	}
	return floods
}

// berth is a found compartment that water can be poured into.
type berth struct {
	*hydro.Compartment
	frame geom.Frame
	bilge *Bilge
	share float64 // of the flood at hand
}

// Pour replaces the water aboard some surveyed bodies. Each flood is shared among the compartments that now hold its
// place. If there are none, it has run out to sea.
func Pour(floods []Flood, into ...*Floater) {
	var berths []berth
	for _, f := range into {
		for _, bilge := range &f.Hollow.Bilges {
			*bilge = Bilge{}
		}
		clear(f.Survey.Further)
		for i, c := range f.Survey.Found.Compartments {
			berths = append(berths, berth{Compartment: c, frame: f.Body.Pose().Frame(), bilge: f.foundBilge(i)})
		}
	}
	var tree bvh.Ranked
	tree.Build(len(berths), func(i int) geom.Box { return berths[i].frame.Bound(berths[i].Bounds()) })
	weigh := func(parcels []parcel) (total float64) {
		for _, p := range parcels {
			holds := func(i int) bool { return berths[i].Holds(berths[i].frame.Unapply(p.center)) }
			if i := tree.First(geom.Box{Min: p.center, Max: p.center}, holds); i >= 0 {
				berths[i].share += p.volume
				total += p.volume
			}
		}
		return total
	}
	for _, flood := range floods {
		total := weigh(flood.wet)
		if total == 0 { // A new floor may cover it all.
			total = weigh(flood.room)
		}
		for i := range berths {
			if b := &berths[i]; b.share > 0 {
				b.bilge.Water += float64(flood.Water * (b.share / total))
				b.bilge.Swamped = b.bilge.Swamped || flood.Swamped
				b.bilge.Pressure = cmp.Or(b.bilge.Pressure, flood.Pressure)
				b.share = 0
			}
		}
	}
}
