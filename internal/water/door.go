package water

import (
	"math"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
)

// Door is a passage that the game opens and shuts. Its Area is zero while it is shut.
type Door struct {
	hydro.Passage
	Tag       body.Tag
	Discharge float64

	sides [2]int  // the compartments behind it and before it, or −1
	reach float64 // how far from it they were looked for
}

// NewDoor returns a door in the xy plane of a part. open is the share of its area that is.
func NewDoor(part *body.Part, width, height, open, discharge float64) Door {
	frame := part.Pose.Frame()
	half := [2]geom.Vec3{frame.Axes.X.Scale(width / 2), frame.Axes.Y.Scale(height / 2)}
	return Door{Passage: hydro.Passage{Center: frame.Origin, Half: half, Area: width * height * open}, Tag: part.Tag, Discharge: discharge}
}

// Hung reports whether the door has a different compartment on each side.
func (d *Door) Hung() bool { return min(d.sides[0], d.sides[1]) >= 0 && d.sides[0] != d.sides[1] }

// hang looks ever farther to either side, since the wall has some thickness, and where two found spaces meet is
// known only to within the spacing of the survey.
func (d *Door) hang(hull *hydro.Hull) {
	const doublings = 6
	normal := d.Half[0].Cross(d.Half[1]).Unit()
	d.reach = max(d.Half[0].Len(), d.Half[1].Len(), hull.Bounds().Half().Len()/10)
	d.sides = [2]int{-1, -1}
	for i := doublings; i >= 0 && !d.Hung(); i-- {
		distance := d.reach / float64(int(1)<<i)
		same := d.sides[0] == d.sides[1]
		for side, sign := range [...]float64{-1, 1} {
			if same || d.sides[side] < 0 {
				d.sides[side] = hull.CompartmentAt(d.Center.AddScaled(normal, sign*distance))
			}
		}
	}
}

// hasDoor reports whether a door stands in a found passage between two compartments, and so takes its place.
func hasDoor(doors []Door, from, to int, p *hydro.Passage) bool {
	for i := range doors {
		d := &doors[i]
		if (d.sides == [2]int{from, to} || d.sides == [2]int{to, from}) && d.covers(p.Center) {
			return true
		}
	}
	return false
}

func (d *Door) covers(point geom.Vec3) bool {
	const slack = 1.1
	offset := point.Sub(d.Center)
	for _, half := range d.Half {
		if math.Abs(offset.Dot(half)) > slack*half.LenSq() {
			return false
		}
	}
	return math.Abs(offset.Dot(d.Half[0].Cross(d.Half[1]).Unit())) <= d.reach
}
