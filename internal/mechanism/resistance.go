package mechanism

import "math"

// resistance is some rows at right angles, and the most that they can give together.
type resistance struct {
	rows    []row
	limit   float64
	leeway  float64 // the share by which they may miss it
	firmest float64 // their K where nothing slips
}

// viscosity returns the K that gives a limit at the slip that there is. That has no grip to find, and can only ever
// resist the slip. What the row was holding beyond its limit would move even the whole bulk, and so adds to the slip.
func viscosity(limit, slip, impulse, bulk float64) float64 {
	return limit / (slip + max(impulse-limit, 0)/bulk + 1e-100)
}

// measure returns the lengths of the slip and of the impulse.
func (r *resistance) measure(axes []axis) (slip, impulse float64) {
	for i := range r.rows {
		row := &r.rows[i]
		rate := axes[row.axis].rate - row.target
		slip += float64(rate * rate)
		impulse += float64(row.impulse * row.impulse)
	}
	return math.Sqrt(slip), math.Sqrt(impulse)
}

// wrong reports whether the impulse is too far from Coulomb's.
func (r *resistance) wrong(axes []axis) bool {
	const negligible = 5e-3 // m/s or rad/s
	if len(r.rows) == 0 {
		return false
	}
	slip, impulse := r.measure(axes)
	margin := float64(r.leeway*r.limit) + float64(negligible*axes[r.rows[0].axis].least)
	return impulse > r.limit+margin || impulse < r.limit-margin && slip > negligible
}

// thicken makes the rows a viscosity for the present slip.
func (r *resistance) thicken(axes []axis) {
	if len(r.rows) == 0 {
		return
	}
	slip, impulse := r.measure(axes)
	stiffness := min(viscosity(r.limit, slip, impulse, axes[r.rows[0].axis].bulk), r.firmest)
	for i := range r.rows {
		r.rows[i].stiffness = stiffness
	}
}

// resistances yields those of the drives and of the contacts, under their present loads.
func (s *system) resistances(yield func(resistance) bool) {
	for i := range s.joints {
		if j := &s.joints[i]; j.driven() && !yield(j.drive(&s.problem, s.h)) {
			return
		}
	}
	for i := range s.contacts {
		for _, r := range s.contacts[i].resistances(&s.problem) {
			if !yield(r) {
				return
			}
		}
	}
}

func (s *system) thicken() {
	for r := range s.resistances {
		r.thicken(s.axes)
		s.factored = false
	}
}

// rebound thickens them all if any is wrong, and reports whether one was.
func (s *system) rebound() (wrong bool) {
	for r := range s.resistances {
		wrong = r.wrong(s.axes)
		if wrong {
			s.thicken()
			break
		}
	}
	return wrong
}
