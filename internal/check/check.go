// Package check tests the numbers that a game gives, and words the faults.
package check

import (
	"fmt"

	"github.com/clinker-physics/clinker/internal/geom"
)

// First keeps the first fault that it finds in a series of values.
type First struct {
	Field string
	Err   error
}

// Fail records a fault, unless there is one already.
func (c *First) Fail(field string, err error) {
	if c.Err == nil {
		c.Field, c.Err = field, err
	}
}

// Between returns the value, which must lie from low to high.
func (c *First) Between(field string, value, low, high float64, unit string) float64 {
	if !(value >= low && value <= high) {
		c.Fail(field, fmt.Errorf("it is %g; it must be from %g to %g%s", value, low, high, unit))
	}
	return value
}

// Vector returns the value, none of whose components may exceed limit.
func (c *First) Vector(field string, value geom.Vec3, limit float64, unit string) geom.Vec3 {
	if !value.Within(limit) {
		c.Fail(field, fmt.Errorf("it is %v; each component must be a number within ±%g%s", value.Array(), limit, unit))
	}
	return value
}

// Choice checks that an enumeration is one of its named values.
func (c *First) Choice(field string, value, last uint8) {
	if value > last {
		c.Fail(field, fmt.Errorf("it is %d, which is none of the named values", value))
	}
}
