// Package joint keeps the joints of a world: which bodies they tie, which of them keep those awake,
// and which have broken.
package joint

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/contact"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/sleep"
)

// Set is all the joints of a world.
type Set struct {
	// Changed is set whenever a joint comes or goes, or needs solving in another way. The owner clears it.
	Changed bool
	// Broken lists those that have broken, by key. The owner removes them and empties it.
	Broken []*body.Joint

	contacts *contact.Set
	awake    *sleep.List
	watched  []*body.Joint // by key: those that have a motor or can break
	count    int
}

// NewSet returns an empty set.
func NewSet(contacts *contact.Set, awake *sleep.List) *Set {
	return &Set{contacts: contacts, awake: awake}
}

// Len returns the number of joints.
func (s *Set) Len() int { return s.count }

// Anchor returns a fixed body, in no stage, for one joint to hold on to.
func Anchor(at geom.Vec3) *body.Body {
	b := &body.Body{ID: -1, Index: body.Unlisted, Present: true, Options: body.Options{Kind: body.Static}}
	b.Place(at, kernel.Quat{W: 1})
	return b
}

// Put adds a joint or changes it. It keeps its impulses unless its bodies or its locks change, and
// what it has counted of turns and rope even then.
func (s *Set) Put(j *body.Joint, options body.JointOptions, spec *kernel.JointSpec, extras *body.JointExtras) {
	var had body.JointExtras
	if j.Extras != nil {
		had = *j.Extras
	}
	if j.JointOptions == options && j.JointSpec == *spec && had == *extras {
		return
	}
	sameLocks := j.LinearLocks == spec.LinearLocks && j.AngularLocks == spec.AngularLocks
	sameLocks = sameLocks && had.Six == extras.Six && had.Coupled == extras.Coupled
	if j.JointOptions != options || !sameLocks {
		var counted kernel.JointResult
		if j.A != nil && sameLocks && j.Extras != nil {
			counted = kernel.JointResult{Positions: j.Positions, MorePositions: j.MorePositions, Length: j.Length}
		}
		s.Remove(j)
		j.JointOptions = options
		j.JointResult = counted
		j.A.Joints = insert(j.A.Joints, j)
		j.B.Joints = insert(j.B.Joints, j)
		s.count++
		s.updatePair(j)
	}
	was := j.Loose()
	j.JointSpec = *spec
	s.setExtras(j, extras)
	s.Changed = s.Changed || j.Loose() != was
	s.watched = remove(s.watched, j)
	if j.HasMotor() || j.BreakForce > 0 || j.BreakTorque > 0 {
		s.watched = insert(s.watched, j)
	}
	s.awake.Wake(j.A)
	s.awake.Wake(j.B)
}

func (s *Set) setExtras(j *body.Joint, extras *body.JointExtras) {
	plain := *extras == body.JointExtras{}
	s.Changed = s.Changed || plain != (j.Extras == nil) // That decides what solves it.
	switch {
	case plain:
		j.Extras = nil
	case j.Extras == nil:
		j.Extras = new(*extras)
	default:
		*j.Extras = *extras
	}
}

// Remove takes a joint out, if it is in.
func (s *Set) Remove(j *body.Joint) {
	if j.A == nil {
		return
	}
	for _, b := range [...]*body.Body{j.A, j.B} {
		b.Joints = remove(b.Joints, j)
		s.awake.Wake(b)
	}
	s.count--
	s.updatePair(j)
	s.watched = remove(s.watched, j)
	j.JointOptions = body.JointOptions{}
}

func find(list []*body.Joint, j *body.Joint) (int, bool) {
	return slices.BinarySearchFunc(list, j.Key, func(other *body.Joint, key uint64) int { return cmp.Compare(other.Key, key) })
}

func insert(list []*body.Joint, j *body.Joint) []*body.Joint {
	i, _ := find(list, j)
	return slices.Insert(list, i, j)
}

func remove(list []*body.Joint, j *body.Joint) []*body.Joint {
	if i, found := find(list, j); found {
		return slices.Delete(list, i, i+1)
	}
	return list
}

// updatePair follows a change in the joints between two bodies.
func (s *Set) updatePair(j *body.Joint) {
	s.Changed = true
	if j.A.Removed || j.B.Removed {
		return // Another body may have its ID by now.
	}
	if p := s.contacts.Find(j.A, j.B); p != nil {
		p.Muted = body.Muted(j.A, j.B)
		s.contacts.Invalidate(p)
	}
}

// WakeDriven keeps awake the bodies of every joint whose motor runs.
func (s *Set) WakeDriven() {
	for _, j := range s.watched {
		for _, b := range [...]*body.Body{j.A, j.B} {
			if b.Kind == body.Dynamic && j.A.Present && j.B.Present && j.Running() {
				s.awake.WakeIsland(b)
				b.Veto = body.ByMotor
			}
		}
	}
}

// FindBroken lists the joints whose mean force or torque over a tick passed their limit.
func (s *Set) FindBroken(tick float64) {
	exceeds := func(impulse float32, limit float64) bool { return limit > 0 && float64(impulse) > limit*tick }
	for _, j := range s.watched {
		if exceeds(j.TotalImpulse, j.BreakForce) || exceeds(j.TotalCouple, j.BreakTorque) {
			s.Broken = append(s.Broken, j)
		}
	}
}
