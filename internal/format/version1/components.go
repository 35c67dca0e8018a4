package version1

// Components has a field for each kind of component, in the order of their bits. Fields that name entities
// are left out.
type Components struct {
	Transform struct {
		Position vec3
		Rotation quat
		Scale    float64
	}
	Velocity struct{ Linear, Angular vec3 }
	Parent   struct{}
	Key      struct{ Value uint64 }
	Body     struct {
		Kind, Locks                   uint8
		NeverSleep, Bullet            bool
		GravityScale                  optional[float64]
		LinearDamping, AngularDamping float64
	}
	MassOverride struct {
		Kilograms float64
		Center    optional[vec3]
		Inertia   [9]float64
	}
	Joint struct {
		Kind                         uint8
		InWorld, Collide, Broken     bool
		AnchorA, AnchorB, Axis, Axle vec3
		Rest                         optional[quat]
		BreakForce, BreakTorque      float64
		Slide, Twist, Swing          freedom
	}
	Shape    shape
	Collider struct {
		Friction                       optional[float64]
		Restitution, RollingResistance float64
		SurfaceVelocity                vec3
		Layers, Mask                   uint32
		FrictionRule, RestitutionRule  uint8
		Sensor                         bool
	}
	Mass          struct{ Density, Kilograms float64 }
	Buoyant       struct{}
	ConstantForce struct {
		Force, Torque                   vec3
		Local, Acceleration, AllowSleep bool
	}
	Water     water
	Character struct {
		Velocity                     vec3
		Jump                         float64
		Crouch                       bool
		Radius, Height, CrouchHeight float64
		StepHeight                   optional[float64]
		MaxSlope, Grip               float64
		AirControl                   optional[float64]
	}
	Wind          struct{ Velocity vec3 }
	Hydrodynamics struct{ PressureDrag, SkinFriction, Lift, Damping, AddedMass optional[float64] }
	Hollow        struct {
		Gap, Pump float64
		Bilges    [16]bilge
	}
	Compartment struct {
		Open  bool
		Pump  float64
		Bilge bilge
	}
	Leak      struct{ Area, Discharge float64 }
	Propeller struct {
		Thrust vec3
		Radius float64
	}
	Sail       struct{ Area float64 }
	Appearance struct {
		Name   [48]byte
		Color  optional[uint32]
		Hidden bool
	}
}

type optional[T any] struct {
	Value T
	Set   bool
}

type freedom struct {
	Limit  optional[struct{ Min, Max float64 }]
	Spring struct{ Rest, Stiffness, Damping float64 }
	Motor  struct {
		MaxForce, Speed float64
		Target          optional[float64]
	}
}

type shape struct {
	Kind   uint8
	Size   vec3
	Handle struct{ Index, Generation uint32 }
}

type water struct {
	Level, Density float64
	Current        vec3
	Pool           struct {
		Min, Max [2]float64
		Depth    float64
	}
	Waves [8]struct{ Amplitude, Length, Heading, Phase float64 }
}

type bilge struct {
	Water   float64
	Swamped bool
}
