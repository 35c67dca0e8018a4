// Package plan lists the constraints of the awake bodies, finds their islands and lays them out for the solver.
package plan

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/contact"
	"github.com/clinker-physics/clinker/internal/island"
	"github.com/clinker-physics/clinker/internal/joint"
	"github.com/clinker-physics/clinker/internal/mechanism"
	"github.com/clinker-physics/clinker/internal/sleep"
	"github.com/clinker-physics/clinker/internal/solver"
	"github.com/clinker-physics/clinker/jobs"
)

// Sources are what a plan is made from.
type Sources struct {
	Awake     *sleep.List
	Contacts  *contact.Set
	Joints    *joint.Set
	Splitting island.Splitting
}

// Plan is how the solver's work is divided. It follows from the awake bodies and
// their constraints in order of keys, and from nothing else in the world's history.
type Plan struct {
	sources  Sources
	solver   *solver.Solver
	outdated bool
	regrade  bool
	ownSag   float64 // m

	graph       island.Graph
	grader      grader
	asks        []ask
	constraints solver.Constraints
	joints      []*body.Joint // They come first.
	manifolds   []source      // of the constraints after those
	mechanisms  mechanism.Set
	passes      [][]solver.IslandPass // by bundle
	regions     island.Regions

	// Bound once, so that a tick does not allocate.
	packSome, packRegions func(worker, start, end int)
	placeOf               func(index int32) [3]float32
}

type source struct {
	pair     *contact.Pair
	manifold int
}

// New returns a plan that has yet to be made.
func New(sources Sources, s *solver.Solver) *Plan {
	p := &Plan{sources: sources, solver: s, outdated: true}
	p.packSome, p.packRegions = p.pack, p.packRegionRange
	p.placeOf = func(index int32) [3]float32 {
		at := sources.Awake.Dynamic()[index].High
		return [...]float32{at.X, at.Y, at.Z}
	}
	return p
}

// Invalidate has the plan made again, whatever its sources say.
func (p *Plan) Invalidate() { p.outdated = true }

// Regrade has the next update look at the levels. If no body has come or gone, and none is one that the plan
// [Plan.MayRefine], they are all 0 without it.
func (p *Plan) Regrade() {
	p.regrade = true
	p.ownSag = p.solver.OwnSag()
}

func (p *Plan) bodiesChanged() bool {
	return p.outdated || p.sources.Awake.Changed || p.sources.Joints.Changed
}

// Update makes the plan anew if a body or a constraint has come or gone, or an island needs another level.
func (p *Plan) Update(team *jobs.Team) {
	awake := p.sources.Awake
	awake.Update()
	changed := p.bodiesChanged() || p.sources.Contacts.Changed
	if changed {
		reconnect := p.bodiesChanged()
		p.regrade = p.regrade || reconnect
		p.outdated = false
		awake.Changed = false
		p.sources.Joints.Changed = false
		p.sources.Contacts.Changed = false

		if reconnect {
			p.regions.Invalidate()
			p.listJoints()
			p.mechanisms.Connect(awake.Dynamic(), p.joints)
		}
		p.listManifolds()
		p.graph.Connect(len(awake.Dynamic()), p.constraints.Ends)
	}
	p.mechanisms.Down = p.solver.Gravity.Unit()
	chosen := p.mechanisms.Choose(team, p.solver.Tick)
	p.listAsks()
	regraded := (p.regrade || len(p.asks) > 0) && p.grader.grade(&p.graph, awake.Dynamic(), p.asks, &p.solver.Tuning)
	p.regrade = false
	if changed || regraded || chosen {
		p.layOut(team)
	}
}

func (p *Plan) listAsks() {
	p.asks = p.asks[:0]
	for _, b := range p.sources.Contacts.Hammered {
		if b.Index >= 0 {
			p.asks = append(p.asks, ask{b, p.solver.Substeps << hammeredLevel, structureEdges})
		}
	}
	for b, substeps := range p.mechanisms.Hurried(p.solver.Tick, p.solver.Substeps) {
		p.asks = append(p.asks, ask{b, substeps, affordableEdges * p.solver.Substeps / substeps / 4})
	}
}

func (p *Plan) layOut(team *jobs.Team) {
	awake := p.sources.Awake
	p.graph.Bundle(p.sources.Splitting, team.Workers())
	p.regions.Resize(&p.graph, team.Workers())
	p.assignPasses()
	regions := len(p.regions.List)
	p.solver.Reset(awake.Bodies(), len(awake.Dynamic()), &p.constraints, regions, regions+len(p.graph.Bundles)-1)

	const worthSharing = 512
	grain := 1
	if len(p.constraints.Ends) < worthSharing {
		grain = len(p.graph.Bundles)
	}
	team.For(len(p.graph.Bundles), grain, p.packSome)
	team.For(regions, 1, p.packRegions)
}

func (p *Plan) assignPasses() {
	p.mechanisms.Build(&p.constraints)
	for len(p.passes) < len(p.graph.Bundles) {
		p.passes = append(p.passes, nil)
	}
	for i := range p.passes {
		p.passes[i] = p.passes[i][:0]
	}
	for body, pass := range p.mechanisms.Passes {
		bundle := p.graph.Islands[p.graph.Of(body)].Bundle()
		p.passes[bundle] = append(p.passes[bundle], pass)
	}
}

// listJoints lists each joint under the later of its dynamic bodies.
func (p *Plan) listJoints() {
	p.joints = p.joints[:0]
	p.constraints.Truncate(0)
	if p.sources.Joints.Len() == 0 {
		return
	}
	for _, b := range p.sources.Awake.Dynamic() {
		for _, j := range b.Joints {
			ends := solver.Ends{A: p.sources.Awake.Node(j.A.ID), B: p.sources.Awake.Node(j.B.ID)}
			if b.Index == max(ends.A, ends.B) && j.Acts() {
				p.constraints.AddJoint(j, ends)
				p.joints = append(p.joints, j)
			}
		}
	}
}

func (p *Plan) listManifolds() {
	p.manifolds = p.manifolds[:0]
	p.constraints.Truncate(len(p.joints))
	p.mechanisms.ClearContacts()
	for e := range p.sources.Contacts.Touching {
		ends := solver.Ends{A: p.sources.Awake.Node(e.A), B: p.sources.Awake.Node(e.B)}
		if max(ends.A, ends.B) == island.None {
			continue
		}
		offer := p.mechanisms.Concerns(ends)
		a, b := p.sources.Contacts.Body(e.A), p.sources.Contacts.Body(e.B)
		for i := range e.Count {
			m := e.First
			if i > 0 {
				m = &e.Pair.Manifolds[i].Manifold
			}
			if offer {
				number := int32(len(p.constraints.Ends))
				p.mechanisms.Offer(mechanism.Contact{A: a, B: b, Ends: ends, Manifold: m, Constraint: number})
			}
			p.constraints.AddManifold(a, b, m, ends)
			p.manifolds = append(p.manifolds, source{e.Pair, i})
		}
	}
}

func (p *Plan) pack(_, start, end int) {
	for i := start; i < end; i++ {
		b := &p.graph.Bundles[i]
		p.graph.Colour(b)
		if b.Split {
			p.regions.Cut(&p.graph, p.placeOf)
			continue
		}
		p.solver.Pack(len(p.regions.List)+i-1, &solver.Work{Bodies: b.Bodies, Constraints: b.Edges, Passes: p.passes[i], Level: b.Level})
	}
}

func (p *Plan) packRegionRange(_, start, end int) {
	passes, count := p.passes[0], len(p.regions.List)
	for i := start; i < end; i++ {
		r := p.regions.Fill(&p.graph, i)
		p.solver.Pack(i, &solver.Work{
			Bodies: r.Bodies, Border: r.Border, Constraints: r.Edges, Groups: r.Groups, Serial: p.graph.Bundles[0].Serial() > 0,
			Passes: passes[len(passes)*i/count : len(passes)*(i+1)/count],
		})
	}
}

// Mechanisms returns the machines of the last update.
func (p *Plan) Mechanisms() *mechanism.Set { return &p.mechanisms }

// Islands returns the islands of the awake dynamic bodies.
func (p *Plan) Islands() []island.Island { return p.graph.Islands }

// IslandOf returns, by Index, the bodies of the island that b was in at the last update. It is nil if there
// is none, or if bodies or joints have come or gone since.
func (p *Plan) IslandOf(b *body.Body) []int32 {
	if p.bodiesChanged() || b.Index < 0 || int(b.Index) >= len(p.sources.Awake.Dynamic()) {
		return nil
	}
	return p.graph.Islands[p.graph.Of(b.Index)].Bodies
}

// Manifold returns what one of the solver's contact constraints stands for.
func (p *Plan) Manifold(constraint int32) (pair *contact.Pair, manifold int) {
	from := p.manifolds[int(constraint)-len(p.joints)]
	return from.pair, from.manifold
}

// Solved yields the manifolds of the last step, each with its group if its island was split, or
// else −1. It yields nothing once an edit has changed them.
func (p *Plan) Solved(yield func(pair *contact.Pair, m *contact.Manifold, group int) bool) {
	if p.sources.Contacts.Changed {
		return
	}
	for i := range p.graph.Bundles {
		b := &p.graph.Bundles[i]
		for place, constraint := range b.Edges {
			if int(constraint) < len(p.joints) {
				continue
			}
			group := -1
			if b.Split {
				group, _ = slices.BinarySearch(b.Groups, int32(place+1))
			}
			if pair, m := p.Manifold(constraint); !yield(pair, &pair.Manifolds[m], group) {
				return
			}
		}
	}
}

// Counts describes a plan.
type Counts struct {
	Contacts, Joints, Islands int
	Split                     int // constraints in split islands
	Serial                    int // those of them that one worker solves alone
	Groups                    int // that workers share
	Substeps                  int // of the island that has most
}

// Count describes the plan of the last step.
func (p *Plan) Count() Counts {
	c := Counts{Contacts: len(p.manifolds), Joints: len(p.joints), Islands: len(p.graph.Islands)}
	if len(p.graph.Bundles) == 0 {
		return c
	}
	for i := range p.graph.Bundles {
		c.Substeps = max(c.Substeps, p.solver.Substeps<<p.graph.Bundles[i].Level)
	}
	split := &p.graph.Bundles[0]
	c.Split = len(split.Edges)
	c.Groups = len(split.Groups)
	c.Serial = split.Serial()
	return c
}
