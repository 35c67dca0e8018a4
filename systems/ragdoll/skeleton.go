package ragdoll

import (
	"fmt"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/geom"
)

// maxBones bounds a skeleton, every pair of whose bones is tested for overlap.
const maxBones = 4096

// skeleton is a list of bones that has been checked.
type skeleton struct {
	bones   []Bone
	parents []int // the index of each bone's; −1 for the root
	order   []int // each parent before its children
}

// newSkeleton copies the bones.
func newSkeleton(bones []Bone) (*skeleton, error) {
	if len(bones) == 0 || len(bones) > maxBones {
		return nil, fmt.Errorf("there are %d bones; a skeleton has from 1 to %d, such as those of ragdoll.Human", len(bones), maxBones)
	}
	s := &skeleton{bones: slices.Clone(bones)}
	if err := s.checkBones(); err != nil {
		return nil, err
	}
	if err := s.link(); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *skeleton) root() int { return s.order[0] }

func (s *skeleton) fault(i int, format string, args ...any) error {
	return fmt.Errorf("bone %d, %.60q: %w", i, s.bones[i].Name, fmt.Errorf(format, args...))
}

func (s *skeleton) checkBones() error {
	for i := range s.bones {
		if err := s.bones[i].check(); err != nil {
			return s.fault(i, "%w", err)
		}
	}
	return nil
}

// link finds the parents and the order.
func (s *skeleton) link() error {
	indices := map[string]int{"": -1}
	for i, b := range s.bones {
		if first, taken := indices[b.Name]; taken {
			return s.fault(i, "Name: bone %d has it already", first)
		}
		indices[b.Name] = i
	}
	children := make([][]int, len(s.bones))
	for i, b := range s.bones {
		parent, known := indices[b.Parent]
		switch {
		case !known:
			return s.fault(i, "Parent: no bone is called %.60q", b.Parent)
		case parent >= 0:
			children[parent] = append(children[parent], i)
		case len(s.order) > 0:
			return s.fault(i, "Parent: it is empty, and %q is the root already", s.bones[s.root()].Name)
		default:
			s.order = append(s.order, i)
		}
		s.parents = append(s.parents, parent)
	}
	for next := 0; next < len(s.order); next++ {
		s.order = append(s.order, children[s.order[next]]...)
	}
	if len(s.order) < len(s.bones) {
		return s.fault(s.inCycle(), "Parent: the bone is its own ancestor; the parents must lead to one root")
	}
	return nil
}

// inCycle returns a bone of a cycle, to which any bone that the root does not reach must lead.
func (s *skeleton) inCycle() int {
	i := 0
	for slices.Contains(s.order, i) {
		i++
	}
	for range s.bones {
		i = s.parents[i]
	}
	return i
}

// scale makes it some times as long and as heavy.
func (s *skeleton) scale(length, mass float64) error {
	for i := range s.bones {
		s.bones[i].scale(length, mass)
	}
	if err := s.checkBones(); err != nil {
		return fmt.Errorf("after scaling: %w", err)
	}
	return nil
}

func (s *skeleton) mass() (total float64) {
	for i := range s.bones {
		total += s.bones[i].Mass
	}
	return total
}

// posture holds the pose of each bone, whose origin is its From.
type posture []geom.Pose

// crouched returns the posture that is a share of the way from rest to the deepest crouch. The root stays put.
func (s *skeleton) crouched(share float64) posture {
	p := make(posture, len(s.bones))
	for _, i := range s.order {
		b := &s.bones[i]
		p[i] = geom.Pose{Position: geom.V(b.From), Rotation: geom.Identity.Blend(readRotation(b.Crouch), share)}
		if parent := s.parents[i]; parent >= 0 {
			p[i].Position = s.anchor(i)
			p[i] = p[parent].Mul(p[i])
		}
	}
	return p
}

// anchor returns where a bone's joint is in the space of its parent.
func (s *skeleton) anchor(i int) geom.Vec3 {
	return geom.V(s.bones[i].From).Sub(geom.V(s.bones[s.parents[i]].From))
}

// move takes a posture from the inner space of a pose to the outer.
func (p posture) move(by geom.Pose) {
	for i := range p {
		p[i] = by.Mul(p[i])
	}
}

// extent returns the least and the greatest y of the capsules.
func (s *skeleton) extent(p posture) (bottom, top float64) {
	bottom, top = math.Inf(1), math.Inf(-1)
	for i := range s.bones {
		b := &s.bones[i]
		from, to := p[i].Position.Y, p[i].Apply(b.span()).Y
		bottom = min(bottom, min(from, to)-b.Radius)
		top = max(top, max(from, to)+b.Radius)
	}
	return bottom, top
}

// middle returns a bone's centre of mass.
func (s *skeleton) middle(p posture, i int) geom.Vec3 {
	return p[i].Apply(s.bones[i].span().Scale(0.5))
}

func (s *skeleton) centerOfMass(p posture) geom.Vec3 {
	var moment geom.Vec3
	for i := range s.bones {
		moment = moment.AddScaled(s.middle(p, i), s.bones[i].Mass)
	}
	return moment.Scale(1 / s.mass())
}

// capsule returns a bone's shape, placed by the bone's pose.
func (s *skeleton) capsule(i int, pose geom.Pose) probe {
	span := s.bones[i].span()
	along := geom.Pose{Position: span.Scale(0.5), Rotation: geom.Between(yAxis, span.Unit())}
	return probe{components.Capsule(s.bones[i].Radius, span.Len()/2), pose.Mul(along)}
}

func (s *skeleton) capsules(p posture) []probe {
	all := make([]probe, len(p))
	for i := range p {
		all[i] = s.capsule(i, p[i])
	}
	return all
}
