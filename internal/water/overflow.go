package water

import "github.com/clinker-physics/clinker/internal/hydro"

// overflow moves the water that found compartments have no room for into the others of their holds. A game, or a
// save from before a hold was divided, may put all of its water in one. It reports whether it moved any.
func overflow(found []*hydro.Compartment, water func(i int) *float64) (moved bool) {
	for i, c := range found {
		from := water(i)
		for k := 0; k < len(found) && *from > c.Capacity; k++ {
			to := water(k)
			if room := found[k].Capacity - *to; found[k].Hold == c.Hold && room > 0 {
				volume := min(room, *from-c.Capacity)
				*to += volume
				*from -= volume
				moved = true
			}
		}
	}
	return moved
}
