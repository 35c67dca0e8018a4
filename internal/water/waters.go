package water

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/geom"
)

// Waters finds which of some waters counts where. The zero value has none.
type Waters struct {
	list  []Water
	order []int // by rank
	tree  bvh.Ranked
}

// Set ranks a list of waters: pools before seas, and then the higher level first. It keeps the list.
func (all *Waters) Set(list []Water) {
	all.list = list
	all.order = all.order[:0]
	for i := range list {
		all.order = append(all.order, i)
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
	all.tree.Build(len(list), func(rank int) geom.Box { return all.ranked(rank).reach() })
}

// Move is Set for a list that has the same specs as the last.
func (all *Waters) Move(list []Water) { all.list = list }

func (all *Waters) ranked(rank int) *Water { return &all.list[all.order[rank]] }

// first returns the water that counts first among those that any of a box is in or over, or nil.
func (all *Waters) first(box geom.Box) *Water {
	if len(all.list) == 1 && !all.list[0].bounded() {
		return &all.list[0]
	}
	if rank := all.tree.First(box, func(int) bool { return true }); rank >= 0 {
		return all.ranked(rank)
	}
	return nil
}

// at returns the water that counts at a point, or nil.
func (all *Waters) at(point geom.Vec3) *Water { return all.first(geom.Box{Min: point, Max: point}) }

// flatOver reports whether all of a box is in or over one water that has no waves.
func (all *Waters) flatOver(box geom.Box) bool {
	w := all.first(box)
	return w != nil && w.count == 0 && w.Custom == nil && (!w.bounded() || w.reach().Contains(box))
}

// Meet reports whether any of a box may be under the surface of any water.
func (all *Waters) Meet(box geom.Box) bool {
	return all.tree.Any(box, len(all.list), func(rank int) bool {
		w := all.ranked(rank)
		return box.Min.Y < w.Level+w.Amplitude
	})
}
