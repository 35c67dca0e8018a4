package format

// The names under which Clinker's own systems keep their state.
const (
	BuoyancyName   = "buoyancy"
	CharactersName = "character"
)

// Buoyancy is the state of the buoyancy system. Flood water is in components, as far as they have room for it.
type Buoyancy struct {
	Waters    []SeenWater
	Floaters  []Floater
	Splashes  []Splash
	Swampings []Swamping
	Wind      Vec3 // as the system last saw it
}

// SeenWater is a water as the system last saw it.
type SeenWater struct {
	Key       Key
	Water     Water
	Amplitude float64 // of all its waves, a game's own included
	River     *SeenRiver
}

// SeenRiver is a river after it was joined to its neighbours.
type SeenRiver struct {
	Points        []RiverPoint
	Depth         float64
	Before, After RiverPoint // the next points of those; zero at a free end
}

// Floater is how a body lay in the water when it was last awake.
type Floater struct {
	Key       Key
	Moment    Vec3    // of the displaced water, in the body's axes
	Displaced float64 // kg
	Speed     float64
	Wet       bool
	Baked     int // one more than the pieces whose baking has been paid for; zero is all
	Interior  *Interior
}

// Interior is the compartments of a body.
type Interior struct {
	Survey, Resurvey Survey // the last that was done, and the next
	Min, Max         Vec3   // around the hull, in the world
	Levels           []float64
}

// Survey is what it takes to search a hull for compartments again.
type Survey struct {
	Parts []SurveyedPart
	Gap   float64 // zero if there is no survey
	Up    Vec3    // zero is y
	Rough bool
	Age   int    // in steps
	Since uint64 // the tick in which it began to wait for them

	FitGap  bool    // The gap narrows for a small hull.
	Divide  bool    // Holds are cut into spaces, and over 16 are kept.
	Further []Bilge // of the compartments after the 16th
}

// SurveyedPart is a part as it was when a survey began.
type SurveyedPart struct {
	Key      Key // not used
	Position Vec3
	Rotation [4]float64 // x, y, z, w
	Shape    Shape
	// These are of a hull or a mesh that has been released since, and so has no handle.
	Points    []Vec3
	Triangles [][3]int
}

// Splash is an event of the last tick.
type Splash struct {
	Key   Key
	Enter bool
	Speed float64
}

// Swamping is an event of the last tick.
type Swamping struct {
	Key         Key
	Compartment int
}

// Character is what a character keeps from one tick to the next.
type Character struct {
	Key, GroundPart, GroundBody  Key
	Normal                       Vec3
	Standing, Swimming, Crouched bool
	Climbing                     bool // It was stepping up. Nothing reads it.
	Anchor, Carried              Vec3
	Material                     uint8

	Underwater, Holding, Seated, Unlocked, Buried, Carrying bool
	Footprint                                               float64
	Velocity, Heading                                       Vec3
	Load                                                    Key
	Events                                                  uint16 // a bit for each kind
	Landing                                                 float64
}
