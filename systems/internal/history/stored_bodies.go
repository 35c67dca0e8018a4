package history

import (
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/format"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/sim"
)

// The simulation's records are copied field by field, so that they can change as they please.

func storeVec(v kernel.Vec) format.Vec3f   { return format.Vec3f{v.X, v.Y, v.Z} }
func loadVec(v format.Vec3f) kernel.Vec    { return kernel.Vec{X: v[0], Y: v[1], Z: v[2]} }
func storeQuat(q kernel.Quat) format.Quatf { return format.Quatf{q.V.X, q.V.Y, q.V.Z, q.W} }
func loadQuat(q format.Quatf) kernel.Quat {
	return kernel.Quat{V: loadVec(format.Vec3f(q[:3])), W: q[3]}
}
func storeForm(f *body.Form) format.Form {
	return format.Form{Matrix: f.Matrix, Pull: f.Pull, Rest: f.Rest}
}
func loadForm(f *format.Form) body.Form {
	return body.Form{Matrix: f.Matrix, Pull: f.Pull, Rest: f.Rest}
}

func (s *Snapshot) storeBodies(stored *format.Snapshot) {
	caches := &stored.Caches
	for i, b := range s.sim.Bodies {
		b.State = b.Tamed()
		stored.Bodies = append(stored.Bodies, format.Body{
			Key: b.Key, Present: s.motions[i].present, Awake: b.Awake,
			Origin: b.Origin.Array(), PreviousOrigin: b.PreviousOrigin.Array(),
			Rotation: storeQuat(b.Rotation), PreviousRotation: storeQuat(b.PreviousRotation),
			Linear: storeVec(b.Linear), Angular: storeVec(b.Angular),
			Force: storeVec(b.Force), Torque: storeVec(b.Torque),
			RestTime: b.RestTime, Veto: uint8(b.Veto), HasTarget: b.HasTarget,
		})
		if !b.Unboxed {
			caches.Contacts.Boxes = append(caches.Contacts.Boxes, format.BoxCache{
				Key: b.Key, Min: storeVec(b.Fat.Min), Max: storeVec(b.Fat.Max), Searching: b.Searching,
			})
		}
		if b.Sag != 0 || b.Level != 0 || b.Crowding != body.Clear {
			caches.Bodies = append(caches.Bodies, format.BodyCache{Key: b.Key, Sag: b.Sag, Level: b.Level, Crowding: uint8(b.Crowding)})
		}
		if b.Medium != nil {
			caches.Media = append(caches.Media, storeMedium(b.Key, b.Medium))
		}
	}
}

func (s *Snapshot) loadBodies(stored *format.Snapshot) {
	for _, b := range stored.Bodies {
		s.motions = append(s.motions, motion{present: b.Present})
		s.sim.Bodies = append(s.sim.Bodies, sim.BodyState{Key: b.Key, Awake: b.Awake, Unboxed: true, State: body.State{
			Origin: geom.V(b.Origin), PreviousOrigin: geom.V(b.PreviousOrigin),
			Rotation: loadQuat(b.Rotation), PreviousRotation: loadQuat(b.PreviousRotation),
			Linear: loadVec(b.Linear), Angular: loadVec(b.Angular),
			Force: loadVec(b.Force), Torque: loadVec(b.Torque),
			RestTime: b.RestTime, Veto: body.SleepVeto(b.Veto), HasTarget: b.HasTarget,
		}})
	}
	for _, box := range stored.Caches.Contacts.Boxes {
		if i, found := s.sim.FindBody(box.Key); found {
			b := &s.sim.Bodies[i]
			b.Fat = bvh.Box{Min: loadVec(box.Min), Max: loadVec(box.Max)}
			b.Searching = box.Searching
			b.Unboxed = false
		}
	}
	for _, cache := range stored.Caches.Bodies {
		if i, found := s.sim.FindBody(cache.Key); found {
			b := &s.sim.Bodies[i]
			b.Sag = cache.Sag
			b.Level = cache.Level
			b.Crowding = body.Crowding(cache.Crowding)
		}
	}
	for k := range stored.Caches.Media {
		if i, found := s.sim.FindBody(stored.Caches.Media[k].Key); found {
			s.sim.Bodies[i].Medium = loadMedium(&stored.Caches.Media[k])
		}
	}
}

func storeMedium(key uint64, m *body.Medium) format.MediumCache {
	return format.MediumCache{
		Key: key, Active: m.Active, Force: m.Force.Array(), Torque: m.Torque.Array(),
		Lever:     [3]format.Vec3{m.Lever.X.Array(), m.Lever.Y.Array(), m.Lever.Z.Array()},
		Stiffness: storeForm(&m.Stiffness), Damping: storeForm(&m.Damping),
		Drag: storeForm(&m.Drag), Inertia: storeForm(&m.Inertia),
		Unseen: m.Unseen, Carried: m.Carried,
	}
}

func loadMedium(m *format.MediumCache) *body.Medium {
	return &body.Medium{Active: m.Active, Unseen: m.Unseen, Carried: m.Carried, MediumLoad: body.MediumLoad{
		Force: geom.V(m.Force), Torque: geom.V(m.Torque),
		Lever:     geom.Mat3{X: geom.V(m.Lever[0]), Y: geom.V(m.Lever[1]), Z: geom.V(m.Lever[2])},
		Stiffness: loadForm(&m.Stiffness), Damping: loadForm(&m.Damping),
		Drag: loadForm(&m.Drag), Inertia: loadForm(&m.Inertia),
	}}
}

func (s *Snapshot) storeJoints(stored *format.Snapshot) {
	for _, j := range s.sim.Joints {
		cache := format.JointCache{
			Key: j.Key, Impulse: storeVec(j.Impulse), Couple: storeVec(j.Couple),
			TotalImpulse: j.TotalImpulse, TotalCouple: j.TotalCouple,
			LockImpulse: storeVec(j.LockImpulse), LockCouple: storeVec(j.LockCouple), Positions: storeVec(j.Positions),
			MorePositions: storeVec(j.MorePositions), Length: j.Length,
		}
		for i, f := range j.FreedomImpulses {
			cache.Freedoms[i] = format.FreedomImpulses{Low: f.Low, High: f.High, Spring: f.Spring, Motor: f.Motor}
		}
		stored.Caches.Joints = append(stored.Caches.Joints, cache)
	}
}

func (s *Snapshot) loadJoints(stored *format.Snapshot) {
	for _, j := range stored.Caches.Joints {
		result := kernel.JointResult{
			Impulse: loadVec(j.Impulse), Couple: loadVec(j.Couple),
			TotalImpulse: j.TotalImpulse, TotalCouple: j.TotalCouple,
			LockImpulse: loadVec(j.LockImpulse), LockCouple: loadVec(j.LockCouple), Positions: loadVec(j.Positions),
			MorePositions: loadVec(j.MorePositions), Length: j.Length,
		}
		for i, f := range j.Freedoms {
			result.FreedomImpulses[i] = kernel.FreedomImpulses{Low: f.Low, High: f.High, Spring: f.Spring, Motor: f.Motor}
		}
		s.sim.Joints = append(s.sim.Joints, sim.JointState{Key: j.Key, JointResult: result})
	}
}
