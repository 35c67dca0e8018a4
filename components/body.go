package components

import "github.com/go-gl/mathgl/mgl64"

// BodyKind says what moves a body.
type BodyKind uint8

// The kinds of body.
const (
	Dynamic   BodyKind = iota // Forces and contacts move it.
	Kinematic                 // It moves at its Velocity, and nothing can stop it.
	Static                    // It does not move.
)

// Locks is a set of world axes along or about which a body cannot move.
type Locks uint8

// The locks, which combine with |.
const (
	LockX Locks = 1 << iota
	LockY
	LockZ
	LockTurnX
	LockTurnY
	LockTurnZ

	LockTurning = LockTurnX | LockTurnY | LockTurnZ
)

// Body makes an entity with a [Transform] a rigid body. The zero value is dynamic.
type Body struct {
	Kind       BodyKind
	Locks      Locks
	NeverSleep bool
	// Bullet keeps a body from passing through dynamic bodies even in the tick in which it is
	// struck or rebounds. No body passes through static or kinematic ones.
	Bullet bool

	GravityScale   Optional[float64] // times gravity; the default is 1
	LinearDamping  float64           // 1/s
	AngularDamping float64           // 1/s

	// Substeps is the fewest that the body's island takes in a tick, up to 256. Zero leaves it to the engine.
	Substeps int
}

// Velocity is a body's motion in world axes. Each tick writes it, and a game may too.
// A body that lacks it moves all the same.
type Velocity struct {
	Linear  mgl64.Vec3 // m/s, of the centre of mass
	Angular mgl64.Vec3 // rad/s
}

// Mass makes a part weigh. A body's mass, centre of mass and inertia are the sums over
// such parts; where two overlap, both count in full.
type Mass struct {
	Density float64 // kg/m³; zero is 1000
	// Kilograms, if not zero, is the mass whatever the shape's size. With it an entity
	// that has no Shape is a point mass.
	Kilograms float64
}

// MassOverride, on a body, replaces some of what its parts sum to.
type MassOverride struct {
	// Kilograms, if not zero, is the whole mass, spread as the parts' is. If no part
	// weighs, it is spread evenly through their shapes.
	Kilograms float64
	Center    Optional[mgl64.Vec3] // m, in the body's axes
	Inertia   mgl64.Mat3           // kg·m², about the centre in the body's axes; zero is computed
}

// ConstantForce pushes a body on every tick until it is cleared. Unless it has a Point, on a body
// it acts at the centre of mass, and on any entity below a body at that entity's origin.
//
// While it is nonzero the body stays awake, because a sleeping body would ignore it.
type ConstantForce struct {
	Force  mgl64.Vec3 // N
	Torque mgl64.Vec3 // N·m
	Local  bool       // Force and Torque turn with the entity.
	// Acceleration reads Force as m/s² and Torque as rad/s², whatever the body's mass.
	Acceleration bool
	// AllowSleep lets the body sleep once it has come to rest under the force, as it
	// would under gravity.
	AllowSleep bool
	Point      Optional[mgl64.Vec3] // m, where it acts in the entity's own space
}
