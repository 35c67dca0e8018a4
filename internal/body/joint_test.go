package body_test

import (
	"testing"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

func TestAMotorRunsWhileItHasForceAndSomewhereToGo(t *testing.T) {
	const position = 0.5
	for name, c := range map[string]struct {
		freedom kernel.Freedom
		want    bool
	}{
		"no motor":            {kernel.Freedom{}, false},
		"a brake":             {kernel.Freedom{MaxForce: 1}, false},
		"a drive":             {kernel.Freedom{MaxForce: 1, Speed: -1}, true},
		"a drive of no force": {kernel.Freedom{Speed: 1}, false},
		"a servo on its way":  {kernel.Freedom{MaxForce: 1, Gain: 20, Target: position + 0.1}, true},
		"a servo that is in":  {kernel.Freedom{MaxForce: 1, Gain: 20, Target: position}, false},
	} {
		for i := range 3 {
			var j body.Joint
			j.Freedoms[i] = c.freedom
			j.Positions = kernel.ToVec(geom.Axis(i).Scale(position))
			if j.Running() != c.want {
				t.Errorf("%s on freedom %d: Running is %v", name, i, j.Running())
			}
		}
	}
}
