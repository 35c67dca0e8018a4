package water

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/geom"
)

// Waters finds which of some waters counts where. The zero value has none.
type Waters struct {
	list   []Water
	order  []int // of the seas and pools, by rank
	tree   bvh.Ranked
	rivers rivers
}

// Set ranks a list of waters: pools before seas, and then the higher level first. It keeps the list.
func (all *Waters) Set(list []Water) {
	all.list = list
	all.order = all.order[:0]
	for i := range list {
		if list[i].River == nil {
			all.order = append(all.order, i)
		}
	}
	slices.SortFunc(all.order, func(i, j int) int {
		a, b := &list[i], &list[j]
		switch {
		case a.bounded() == b.bounded():
			return cmp.Or(cmp.Compare(b.Level, a.Level), cmp.Compare(i, j))
		case a.bounded():
			return -1
		}
		return 1
	})
	all.tree.Build(len(all.order), func(rank int) geom.Box { return all.ranked(rank).reach() })
	all.rivers.gather(list)
	all.rivers.index()
}

// Move is Set for a list that has the same specs as the last.
func (all *Waters) Move(list []Water) {
	all.list = list
	if len(all.rivers.list) > 0 {
		all.rivers.gather(list)
	}
}

func (all *Waters) ranked(rank int) *Water { return &all.list[all.order[rank]] }

// first returns the sea or pool that counts first among those that any of a box is in or over, or nil.
func (all *Waters) first(box geom.Box) *Water {
	if len(all.order) == 1 && !all.ranked(0).bounded() {
		return all.ranked(0)
	}
	if rank := all.tree.First(box, func(int) bool { return true }); rank >= 0 {
		return all.ranked(rank)
	}
	return nil
}

// at returns the water that counts at a point, or nil. A river counts first, unless it runs under the bed of a pool.
func (all *Waters) at(point geom.Vec3) *Water {
	standing := all.first(geom.Box{Min: point, Max: point})
	if len(all.rivers.list) == 0 {
		return standing
	}
	running, surface := all.rivers.at(point)
	if running == nil || standing != nil && standing.reach().Min.Y > surface {
		return standing
	}
	return running
}

// flatOver reports whether all of a box is in or over one water that has no waves, and clear of every river.
func (all *Waters) flatOver(box geom.Box) bool {
	if all.rivers.under(box) {
		return false
	}
	w := all.first(box)
	return w != nil && w.count == 0 && w.Custom == nil && (!w.bounded() || w.reach().Contains(box))
}

// Disturb reports whether some waters that have changed may matter to a box, among those that there now are.
// A river counts before a higher sea, so it also matters to what floats on that.
func (all *Waters) Disturb(box geom.Box, now *Waters) bool {
	return all.Meet(box) || all.rivers.under(box) && now.Meet(box)
}

// Meet reports whether any of a box may be under the surface of any water.
func (all *Waters) Meet(box geom.Box) bool {
	return all.rivers.meet(box) || all.tree.Any(box, len(all.order), func(rank int) bool {
		w := all.ranked(rank)
		return box.Min.Y < w.Level+w.Amplitude
	})
}
