package capsule

import (
	"math"
	"testing"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/check"
)

func TestDefaultsFitTheSizeThatIsGiven(t *testing.T) {
	const slope = 50 * math.Pi / 180
	for stated, want := range map[Stated]Size{
		{}:                          {0.3, 1.8, 1.2, 0.35, slope},
		{Radius: 0.25, Height: 0.5}: {0.25, 0.5, 0.5, 0.25, slope}, // A ball cannot crouch.
		{CrouchHeight: 1, StepHeight: components.Some(0.0), MaxSlope: 1}: {0.3, 1.8, 1, 0, 1},
	} {
		var fault check.First
		if got := stated.Read("Walker", &fault); got != want || fault.Err != nil {
			t.Errorf("%+v gives %+v and the fault %v; want %+v", stated, got, fault.Err, want)
		}
	}
}

func TestFaultNamesTheOwnerAndTheField(t *testing.T) {
	for field, c := range map[string]components.Character{
		"Character.Radius":       {Radius: math.NaN()},
		"Character.Height":       {Height: 0.5},
		"Character.CrouchHeight": {CrouchHeight: 2},
		"Character.StepHeight":   {StepHeight: components.Some(-1.0)},
		"Character.MaxSlope":     {MaxSlope: 50},
	} {
		var fault check.First
		OfCharacter(&c, &fault)
		if fault.Field != field {
			t.Errorf("the fault is in %q; want %q", fault.Field, field)
		}
	}
}
