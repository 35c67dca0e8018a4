package kernel

// Body is what the kernels know of a rigid body from one tick to the next. All
// but the last group is in world axes.
type Body struct {
	// Constraints read these.
	Rotation       Quat
	High           Vec // The origin is High + Low, good to 48 bits.
	GravityScale   float32
	Low            Vec
	Gyroscopic     float32 // 1 if a free spin changes by itself, else 0
	Arm            Vec     // from the origin to the centre of mass
	LinearDamping  float32 // 1/s
	InverseMass    Vec     // along each axis; 0 where that axis is locked
	AngularDamping float32 // 1/s
	InverseInertia Sym
	Linear         Vec // m/s, of the centre of mass
	Angular        Vec // rad/s

	Force    Vec // N
	Torque   Vec // N·m
	SpinLock Vec // 1 for each axis about which the body cannot turn

	// In body space.
	Center              Vec
	LocalInertia        Sym
	LocalInverseInertia Sym
}

// Orient sets the rotation and all that follows from it.
func (b *Body) Orient(q Quat) {
	r := q.mat()
	b.Rotation = q
	b.Arm = r.apply(b.Center)

	// A lock is a constraint, so it leaves the Schur complement: W − W·e·eᵀ·W / eᵀ·W·e.
	w := b.LocalInverseInertia.project(r)
	w = w.add(outer(w.mat().x).scale(-reciprocal(w.Diagonal.X) * b.SpinLock.X))
	w = w.add(outer(w.mat().y).scale(-reciprocal(w.Diagonal.Y) * b.SpinLock.Y))
	w = w.add(outer(w.mat().z).scale(-reciprocal(w.Diagonal.Z) * b.SpinLock.Z))
	free := outer(Vec{1, 1, 1}.sub(b.SpinLock))
	b.InverseInertia = Sym{w.Diagonal.mul(free.Diagonal), w.Off.mul(free.Off)}
}

// offsetTo returns the vector from b's origin to other's.
func (b *Body) offsetTo(other *Body) Vec { return other.High.sub(b.High).add(other.Low.sub(b.Low)) }

// State is what the substeps change. It fills one cache line.
type State struct {
	Linear    Vec     // m/s
	Sag       float32 // m: the most that any of its contacts gave under a load that lasted for the whole tick
	Angular   Vec     // rad/s
	Depth     float32 // m: the deepest that it is sunk in a body that cannot yield
	Shift     Vec     // how far the centre of mass has moved in this tick
	Precessed float32 // 1 if its spin is followed within the substeps, else 0
	Turn      Quat    // how the body has turned in this tick
}

// Start begins a tick at the given velocity.
func (s *State) Start(linear, angular Vec) {
	s.Linear, s.Angular = linear, angular
	s.Shift = Vec{}
	s.Turn = Quat{W: 1}
	s.Sag, s.Depth = 0, 0
	s.Precessed = 0
}

func (s *State) bear(sag, depth float32) {
	s.Sag = greater(sag, s.Sag)
	s.Depth = greater(depth, s.Depth)
}

// Advance moves s for h seconds.
func (s *State) Advance(h float32) {
	s.Shift = s.Shift.add(s.Linear.scale(h))
	s.Turn = turn(s.Angular.scale(h)).mul(s.Turn).unit()
}
