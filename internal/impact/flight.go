package impact

import (
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// flight is a body's way through a tick, as far as its bounces are known.
//
// A bounce at time t changes the velocity by Δv. The solver is given the new velocity from the start of the
// tick, and so takes the body Δv·t too far. The flight holds the way back.
type flight struct {
	body  *body.Body
	fall  geom.Vec3 // its acceleration
	skew  geom.Vec3 // The solver's positions lie on a parabola whose velocity is this much more than its own.
	shift geom.Vec3
	turn  geom.Vec3
	last  float64 // s: the time of its last bounce
	round int     // 1 + the round of that; 0 if it has had none
	Waypoint
}

// at returns how far the body has moved and turned at a time after its last bounce.
func (f *flight) at(time float64) (shift, turn geom.Vec3) {
	mean := f.body.Linear.Geom().Add(f.skew).AddScaled(f.fall, float64(time*0.5))
	return f.shift.AddScaled(mean, time), f.turn.AddScaled(f.body.Angular.Geom(), time)
}

func (f *flight) moverAt(time float64) Mover {
	m := MoverOf(&f.body.Body)
	m.Linear = m.Linear.Add(f.skew).AddScaled(f.fall, time)
	return m
}

func (f *flight) poseAt(time float64) geom.Pose {
	shift, turn := f.at(time)
	return displaced(f.body, f.body.Pose(), shift, turn)
}

// displaced moves a pose of a body, and turns it about the centre of mass.
func displaced(b *body.Body, pose geom.Pose, shift, turn geom.Vec3) geom.Pose {
	center := pose.Apply(b.Center.Geom()).Add(shift)
	if turn != (geom.Vec3{}) {
		pose.Rotation = geom.Turn(turn).Mul(pose.Rotation).Unit()
	}
	pose.Position = center.Sub(pose.Rotation.Rotate(b.Center.Geom()))
	return pose
}

// bounce takes the body's velocity just after a bounce.
func (f *flight) bounce(after *Mover, time float64, round int) {
	b, before := f.body, f.moverAt(time)
	linear, angular := after.Linear.Sub(before.Linear), after.Angular.Sub(before.Angular)
	f.Pose = f.poseAt(time)
	f.Bounced = true
	b.SetVelocity(b.Linear.Geom().Add(linear), after.Angular)
	f.last = time
	f.round = round + 1
	if len(b.Joints) == 0 { // Joints share the change out, and moving one body back would open them.
		f.shift = f.shift.AddScaled(linear, -time)
		f.turn = f.turn.AddScaled(angular, -time)
	}
}

// land takes the way back, once the solver has moved the body.
func (f *flight) land(motion *kernel.State) {
	b := f.body
	pose := displaced(b, b.Pose(), f.shift, f.turn)
	spin := pose.Rotation.Rotate(b.UnitPose().Rotation.Unrotate(b.Angular.Geom())) // Its energy stays the same.
	b.Place(pose.Position, kernel.ToQuat(pose.Rotation))
	b.SetVelocity(b.Linear.Geom(), spin)
	motion.Shift = kernel.ToVec(motion.Shift.Geom().Add(f.shift))
	motion.Turn = kernel.ToQuat(geom.Turn(f.turn).Mul(motion.Turn.Geom()))
}
