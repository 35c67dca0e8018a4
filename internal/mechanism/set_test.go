package mechanism

import (
	"testing"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/solver"
	"github.com/clinker-physics/clinker/jobs"
)

// chain is some bodies of 1 kg on ball joints.
type chain struct {
	bodies []*body.Body
	joints []*body.Joint
}

func newChain(links int) *chain {
	c := &chain{}
	for i := range links {
		b := &body.Body{}
		b.Kind, b.Index, b.Mass = body.Dynamic, int32(i), 1
		b.LocalInertia.Diagonal = kernel.Vec{X: 1, Y: 1, Z: 1}
		c.bodies = append(c.bodies, b)
		if i > 0 {
			c.join(c.bodies[i-1], b)
		}
	}
	return c
}

func (c *chain) join(a, b *body.Body) {
	j := &body.Joint{JointOptions: body.JointOptions{A: a, B: b, Pin: true}}
	j.Ball = 1
	c.joints = append(c.joints, j)
}

func TestOnlyLimpAndDenseMachinesAreLeftToTheWideKernels(t *testing.T) {
	ground := &body.Body{}
	ground.Kind = body.Static
	for name, test := range map[string]struct {
		links  int
		change func(c *chain)
		direct bool
	}{
		"short and loose": {10, func(*chain) {}, false},
		"long":            {mostLimpBodies + 1, func(*chain) {}, true},
		"hung up":         {10, func(c *chain) { c.join(ground, c.bodies[0]) }, true},
		"in a ring":       {10, func(c *chain) { c.join(c.bodies[9], c.bodies[0]) }, true},
		"loaded":          {10, func(c *chain) { c.bodies[9].Mass = 2 * heavy }, true},
		"pulled":          {10, func(c *chain) { c.bodies[9].Force = kernel.Vec{X: 2 * heavy * gravity} }, true},
		"breakable":       {10, func(c *chain) { c.joints[4].BreakForce = 100 }, true},
		"each to all": {40, func(c *chain) {
			for i, a := range c.bodies {
				for _, b := range c.bodies[:i] {
					c.join(a, b)
				}
			}
		}, false},
	} {
		c := newChain(test.links)
		test.change(c)
		var s Set
		s.Connect(c.bodies, c.joints)
		s.Choose(teamOfOne(t), 1.0/60)
		if len(s.machines) != 1 || s.machines[0].direct != test.direct {
			t.Errorf("a chain that is %s gives %+v", name, s.machines)
		}
	}
}

func TestALimpMachineDoesNotStartFromTheImpulsesOfAWedge(t *testing.T) {
	ground := &body.Body{}
	ground.Kind = body.Static
	const weight, wedge = 0.1, 1000 // N·s
	for name, test := range map[string]struct {
		links          int
		joint, contact float32
		kept           bool
	}{
		"at rest":           {10, weight, weight, true},
		"wedged at a joint": {10, wedge, weight, false},
		"pinched":           {10, weight, wedge, false},
		"solved directly":   {mostLimpBodies + 1, wedge, wedge, true},
	} {
		c := newChain(test.links)
		c.joints[3].Impulse.X = test.joint
		var inner, floor kernel.Manifold
		inner.Impulses.Normal[0] = test.contact
		floor.Impulses.Normal[0] = weight

		var s Set
		s.Connect(c.bodies, c.joints)
		s.Offer(Contact{A: c.bodies[2], B: c.bodies[5], Ends: solver.Ends{A: 2, B: 5}, Manifold: &inner})
		s.Offer(Contact{A: ground, B: c.bodies[0], Ends: solver.Ends{A: none}, Manifold: &floor})
		s.Choose(teamOfOne(t), 1.0/60)

		var want [3]float32
		if test.kept {
			want = [3]float32{test.joint, test.contact, weight}
		}
		if got := [3]float32{c.joints[3].Impulse.X, inner.Impulses.Normal[0], floor.Impulses.Normal[0]}; got != want {
			t.Errorf("a chain that is %s starts from %v, want %v", name, got, want)
		}
	}
}

func teamOfOne(t *testing.T) *jobs.Team {
	pool := jobs.NewPool(jobs.Config{Workers: 1})
	t.Cleanup(pool.Close)
	return jobs.NewTeam(pool)
}
