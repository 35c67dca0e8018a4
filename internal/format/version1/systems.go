package version1

// Buoyancy is the state that was kept under the name "buoyancy".
type Buoyancy struct {
	Waters []struct {
		Key       uint64
		Water     water
		Amplitude float64
	}
	Floaters []struct {
		Key              uint64
		Moment           vec3
		Displaced, Speed float64
		Wet              bool
		Interior         *interior
	}
	Splashes []struct {
		Key   uint64
		Enter bool
		Speed float64
	}
	Swampings []struct {
		Key         uint64
		Compartment int
	}
}

type interior struct {
	Survey, Resurvey survey
	Min, Max         vec3
	Levels           []float64
}

type survey struct {
	Parts []struct {
		Key      uint64
		Position vec3
		Rotation [4]float64
		Shape    shape
	}
	Gap float64
	Age int
}

// Characters is the state that was kept under the name "character".
type Characters []struct {
	Key, GroundPart, GroundBody            uint64
	Normal                                 vec3
	Standing, Swimming, Crouched, Climbing bool
	Anchor, Carried                        vec3
}
