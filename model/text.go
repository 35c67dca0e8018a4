package model

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

var axisNames = []string{YUp: "y", ZUp: "z", XUp: "x"}

// ParseAxis returns the axis called x, y or z.
func ParseAxis(name string) (Axis, error) {
	axis := slices.Index(axisNames, strings.ToLower(name))
	if axis < 0 {
		return 0, fmt.Errorf("the up axis %q is not x, y or z", name)
	}
	return Axis(axis), nil
}

var units = map[string]float64{"m": 1, "dm": 0.1, "cm": 0.01, "mm": 0.001, "km": 1000, "in": 0.0254, "ft": 0.3048}

// ParseUnit returns the metres in mm, cm, dm, m, km, in or ft, or in a unit that is given as a number of metres.
func ParseUnit(name string) (float64, error) {
	metres, known := units[strings.ToLower(name)]
	if known {
		return metres, nil
	}
	metres, err := strconv.ParseFloat(name, 64)
	if err != nil || !(metres > 0 && metres <= math.MaxFloat64) {
		return 0, fmt.Errorf("the unit %q is not mm, cm, dm, m, km, in, ft or a number of metres above zero", name)
	}
	return metres, nil
}
