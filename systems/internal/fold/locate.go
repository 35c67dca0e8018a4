package fold

import (
	"errors"
	"fmt"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
)

// MaxDepth is the most ancestors that an entity may have.
const MaxDepth = 256

// Placement is where an entity is.
type Placement struct {
	Owner *body.Body // nil if no body is above it
	Pose  geom.Pose  // in the owner's space, or else in the world
	Scale float64
}

var origin = geom.Pose{Rotation: geom.Identity}

// InWorld returns the pose in the world.
func (p Placement) InWorld() geom.Pose {
	if p.Owner == nil {
		return p.Pose
	}
	return p.Owner.UnitPose().Mul(p.Pose)
}

// locate walks up to the nearest body, composing transforms. It reports false if the entity has no place.
//
// A fault is blamed only on the entity that has it. An ancestor's is reported when that ancestor is
// resolved, so here it only makes the walk fail.
func (f *Folder) locate(n *node, fault *check.First) (Placement, bool) {
	place := Placement{Pose: origin, Scale: 1}
	var ofAncestors check.First
	at, blame := n, fault
	for depth := 0; ; depth++ {
		if place.Owner == nil {
			f.enter(&place, at, blame)
		}
		// A part is done at its body. A body is in the world already, and goes on up only to see that
		// it is not its own ancestor.
		if blame.Err != nil || at.parent.IsZero() || at.declared && !n.declared {
			return place, blame.Err == nil
		}
		parent := f.find(at.parent)
		switch {
		case parent == nil || !f.world.Alive(at.parent):
			if at == n {
				fault.Fail("Parent.Entity", fmt.Errorf("entity %d is not alive", at.parent.ID()))
			}
			return place, at != n && n.declared
		case parent == n:
			fault.Fail("Parent.Entity", errors.New("the entity is its own ancestor"))
			return place, false
		case depth == MaxDepth:
			fault.Fail("Parent.Entity", fmt.Errorf("its ancestors form a cycle or are more than %d deep", MaxDepth))
			return place, false
		}
		at, blame = parent, &ofAncestors
	}
}

// enter takes a placement from within an entity to the space around it. Of a body, only the scale counts.
func (f *Folder) enter(place *Placement, n *node, fault *check.First) {
	var transform components.Transform
	if t := f.store.Transform.Of(n.entity); t != nil {
		transform = *t
	}
	scale := readScale(&transform, fault)
	place.Pose.Position = place.Pose.Position.Scale(scale)
	place.Scale *= scale
	if n.declared {
		place.Owner = n.body
	} else if pose := readPose(&transform, fault); pose != origin {
		place.Pose = pose.Mul(place.Pose)
	}
}
