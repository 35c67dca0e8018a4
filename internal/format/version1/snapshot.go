// Package version1 reads snapshots of version 1. It is frozen: no type in it may ever change.
//
// Nothing in such a snapshot names a field, so the order of the fields here is the format. A number is
// little-endian at its own width, and an int takes 8 bytes. A bool is one byte. An array or a struct is
// its members in order. A slice or a string is a length of 4 bytes and then its elements, and a pointer
// is a slice of none or one. A field that is blank or has the tag `wire:"-"` takes no bytes.
package version1

type (
	vec3   = [3]float64
	vec3f  = [3]float32
	quatf  = [4]float32
	sixVec = [6]float64
)

type quat struct {
	W float64
	V vec3
}

// Snapshot is the whole payload.
type Snapshot struct {
	Geometry []geometry
	Entities []Entity
	World    struct {
		TimeStep       float64
		Ticks, LastKey uint64
		Gravity        vec3
	}
	Bodies  []Body
	Joints  []joint
	Pairs   []Pair
	Pending struct {
		Ended []ended
		Woke  []uint64
	}
	Motions  []Motion // by Bodies
	Events   Events
	Commands []Command
	Names    []uint64 // the keys of the entities of each event and each command, in that order
	Kept     []struct{ Name, Data string }
}

type geometry struct {
	Generation uint32
	Points     []vec3
	Triangles  [][3]int
	Heights    []float32
	Columns    int
	Spacing    float64
}

// Entity is an entity that has a key.
type Entity struct {
	Key            uint64
	Kinds          uint32 // a bit for each field of [Components] that it has
	Parent         uint64
	JointA, JointB uint64
	Components     string // those, one after another, with zeros for a body's motion
}

// Motion is what a body's Transform and Velocity held.
type Motion struct {
	Position        vec3
	Rotation        quat
	Linear, Angular vec3
	Present         bool
}

// Body is the state of a body.
type Body struct {
	Key                        uint64
	Origin, PreviousOrigin     vec3
	Rotation, PreviousRotation quatf
	Linear, Angular            vec3f
	Force, Torque              vec3f
	RestTime                   float32
	Min, Max                   vec3f
	Veto                       uint8
	HasTarget                  bool
	Medium                     *medium
	Awake, Searching           bool
}

type medium struct {
	Active                            bool
	Force, Torque                     vec3
	Lever                             [3]vec3
	Stiffness, Damping, Drag, Inertia form
	Unseen                            sixVec
	Carried                           float64
}

type form struct {
	Matrix [21]float64
	Pull   sixVec
	Rest   float64
}

type joint struct {
	Key                     uint64
	Impulse                 vec3f
	TotalImpulse            float32
	Couple                  vec3f
	TotalCouple             float32
	LockImpulse, LockCouple vec3f
	Positions               vec3f
	Freedoms                [3]struct{ Low, High, Spring, Motor float32 }
}

// Pair is two bodies whose boxes overlap.
type Pair struct {
	A, B                   uint64
	Position               vec3f
	Rotation               quatf
	Lever, Leeway          float32
	Hint                   vec3f
	Stale, Waiting, Driven bool
	Manifolds              []manifold
	Contacts               []contact
}

type manifold struct {
	Normal vec3f
	Radius float32
	Points [4]struct {
		Local  vec3f
		Offset float32
	}
	Friction, Restitution, Rolling float32
	Surface                        vec3f
	NormalImpulses                 [4]float32
	FrictionImpulse                vec3f
	TwistImpulse                   float32
	RollImpulse                    vec3f
	TotalImpulse                   float32
	Count                          int32
	Contacts                       [4]int32
}

type contact struct {
	A, B               uint64
	Normal             vec3f
	Gap                float32
	Manifold           int32
	Begun              bool
	Sensor             uint8
	Asked, Ignored     bool
	RemovedA, RemovedB bool
}

type ended struct {
	A, B struct {
		Part, Body uint64
		Removed    bool
	}
	Sensor uint8
}

// Events is the last tick's events without their entities.
type Events struct {
	Contacts []bool // Each has four entities, and is true for a begin.
	Hits     []struct {
		Point, Normal  vec3
		Speed, Impulse float64
	}
	Sensors             []bool
	Woke, Slept, Broken []struct{} // Each has one entity.
}

// Command is a call that waits for the next tick, without its entity.
type Command struct {
	Call          string
	Mode          uint8
	Vector, Point vec3
	Rotation      [4]float64
}
