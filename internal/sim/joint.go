package sim

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// Anchor returns a fixed body, in no stage, for one joint to hold on to.
func Anchor(at geom.Vec3) *body.Body {
	b := &body.Body{ID: -1, Index: unlisted, Present: true, Options: body.Options{Kind: body.Static}}
	b.Place(at, kernel.Quat{W: 1})
	return b
}

// SetJoint adds a joint or changes it.
func (s *Sim) SetJoint(j *body.Joint, options body.JointOptions, spec *kernel.JointSpec) {
	if j.JointOptions == options && j.JointSpec == *spec {
		return
	}
	if j.JointOptions != options || j.LinearLocks != spec.LinearLocks || j.AngularLocks != spec.AngularLocks {
		s.RemoveJoint(j)
		j.JointOptions, j.JointResult = options, kernel.JointResult{}
		for _, b := range [...]*body.Body{j.A, j.B} {
			b.Joints = insertJoint(b.Joints, j)
		}
		s.jointCount++
		s.rejoin(j)
	}
	j.JointSpec = *spec
	if s.watched = removeJoint(s.watched, j); j.BreakForce > 0 || j.BreakTorque > 0 || slices.ContainsFunc(j.Freedoms[:], func(f kernel.Freedom) bool { return f.MaxForce > 0 }) {
		s.watched = insertJoint(s.watched, j)
	}
	s.Wake(j.A)
	s.Wake(j.B)
}

// RemoveJoint takes a joint out, if it is in.
func (s *Sim) RemoveJoint(j *body.Joint) {
	if j.A == nil {
		return
	}
	for _, b := range [...]*body.Body{j.A, j.B} {
		b.Joints = removeJoint(b.Joints, j)
		s.Wake(b)
	}
	s.jointCount--
	s.rejoin(j)
	s.watched, j.JointOptions = removeJoint(s.watched, j), body.JointOptions{}
}

func findJoint(list []*body.Joint, j *body.Joint) (int, bool) {
	return slices.BinarySearchFunc(list, j.Key, func(other *body.Joint, key uint64) int { return cmp.Compare(other.Key, key) })
}

func insertJoint(list []*body.Joint, j *body.Joint) []*body.Joint {
	i, _ := findJoint(list, j)
	return slices.Insert(list, i, j)
}

func removeJoint(list []*body.Joint, j *body.Joint) []*body.Joint {
	if i, found := findJoint(list, j); found {
		return slices.Delete(list, i, i+1)
	}
	return list
}

// rejoin follows a change in the joints between two bodies.
func (s *Sim) rejoin(j *body.Joint) {
	if s.outdated = true; !s.Holds(j.A) || !s.Holds(j.B) {
		return
	}
	if p := s.contacts.Find(j.A, j.B); p != nil {
		p.Muted = muted(j.A, j.B)
		s.contacts.Invalidate(p)
	}
}

func muted(a, b *body.Body) bool {
	if len(b.Joints) < len(a.Joints) {
		a, b = b, a
	}
	return slices.ContainsFunc(a.Joints, func(j *body.Joint) bool { return j.Other(a) == b && !j.Collide })
}

func (s *Sim) runMotors() {
	for _, j := range s.watched {
		for _, b := range [...]*body.Body{j.A, j.B} {
			if b.Kind == body.Dynamic && j.A.Present && j.B.Present && j.Running() {
				s.rouse(b)
				b.Veto = body.ByMotor
			}
		}
	}
}

func (s *Sim) breakJoints() {
	exceeds := func(impulse float32, limit float64) bool { return limit > 0 && float64(impulse) > limit*s.Tick }
	for _, j := range s.watched {
		if exceeds(j.TotalImpulse, j.BreakForce) || exceeds(j.TotalCouple, j.BreakTorque) {
			s.Broken = append(s.Broken, j)
			for _, b := range [...]*body.Body{j.A, j.B} {
				if b.Index >= 0 {
					s.ready[b.Index] = false // It must not fall asleep in mid-air.
				}
			}
		}
	}
}

// Footing is how a body grips what it stands on in this tick.
type Footing struct {
	Body     *body.Body
	Velocity geom.Vec3 // over the ground
	Grip     float64
	Upright  float64 // the least y of a normal that is ground
}

// Walk overrides the friction of a body's contacts in the next step.
func (s *Sim) Walk(f Footing) { s.footings = append(s.footings, f) }

func (s *Sim) findFootings() {
	for _, f := range s.footings {
		if !f.Body.Present {
			continue
		}
		for p := range s.contacts.Of(f.Body) {
			side, rotation := 1.0, p.A.Rotation.Geom()
			if p.A == f.Body {
				side = -1
			}
			for i := range p.Manifolds {
				m := &p.Manifolds[i]
				touch := &p.Touches[m.Touches[0]]
				belt := touch.A.Surface.Geom().Sub(rotation.Unrotate(p.B.Rotation.Geom().Rotate(touch.B.Surface.Geom())))
				if m.Friction, m.Surface = 0, kernel.ToVec(belt.AddScaled(rotation.Unrotate(f.Velocity), side)); side*rotation.Rotate(m.Normal.Geom()).Y >= f.Upright {
					m.Friction = float32(f.Grip)
				}
			}
		}
	}
	s.footings = s.footings[:0]
}
