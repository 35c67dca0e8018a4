package mechanism

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// contact is a manifold within a tick. As in the wide kernels, its Jacobians stay fixed, and friction acts at its centre.
// Its rows are those of its points, two of sliding, one of twisting, and two of rolling if that is resisted.
type contact struct {
	link
	Contact

	points   int32
	reach    [kernel.MaxPoints]float64 // m from the centre to each point
	approach kernel.Approach
	fastest  float64 // m/s, of the approach
	total    float64
}

const (
	slideRows = 2
	twistRows = 1
	// pushOut is the share of an overlap that a substep removes.
	pushOut = 0.15
	// wedgedPushOut is how fast wedged bodies part, as a share of the fastest that any do.
	wedgedPushOut = 0.03
)

// place finds the arms, and returns the normal and each point's offset and separation.
func (c *contact) place(points *[kernel.MaxPoints]coordinate) (normal geom.Vec3) {
	m, a, b := c.Manifold, c.A, c.B
	normal = a.Rotation.Geom().Rotate(m.Normal.Geom())
	height := normal.Dot(b.Origin.Sub(a.Origin))
	if m.Base != (kernel.Vec{}) {
		height = normal.Dot(b.Origin.Sub(m.Base.Geom()))
	}
	c.points = int32(m.Count)
	least := math.Inf(1)
	for i, point := range m.Points[:m.Count] {
		points[i].linear = b.Rotation.Geom().Rotate(point.Local.Geom())
		points[i].position = points[i].linear.Dot(normal) + height - float64(point.Offset)
		least = min(least, points[i].position)
	}

	// Points count for less the farther they are from touching.
	var center geom.Vec3
	var weights float64
	for i := range m.Count {
		weight := geom.Clamp(2-(points[i].position-max(least, 0))/float64(m.Slop), 1e-3, 1)
		center = center.AddScaled(points[i].linear, weight)
		weights += weight
	}
	center = center.Scale(1 / weights)
	for i := range m.Count {
		offset := points[i].linear.Sub(center).Reject(normal)
		c.reach[i] = offset.Len()
		points[i].linear, points[i].angular = normal, offset.Cross(normal)
	}
	center = center.AddScaled(normal, -float64(m.Radius))
	lead := b.Linear.Geom().Sub(a.Linear.Geom()).Scale(float64(m.Delay)) // A is struck where B will be.
	c.armA = center.Add(b.Origin.Sub(a.WorldCenter())).Add(lead)
	c.armB = center.Sub(b.Arm.Geom())
	return normal
}

// begin adds the axes and rows of the points that [contact.place] found.
func (c *contact) begin(p *problem, normal geom.Vec3, points *[kernel.MaxPoints]coordinate, firm firmness, cuts float64) {
	m := c.Manifold
	c.axes.first, c.rows.first = int32(len(p.axes)), int32(len(p.rows))
	for i, point := range points[:c.points] {
		x := p.addAxis(axis{coordinate: point, scale: firm.linear})
		p.addRow(x, touch, firm.linear.stop, 0, unbounded, float64(m.Impulses.Normal[i])/cuts)
	}
	resist := func(x axis, impulse float64) {
		p.addRow(p.addAxis(x), friction, 0, -unbounded, unbounded, impulse/cuts)
	}
	surface := c.A.Rotation.Geom().Rotate(m.Surface.Geom())
	u, v := normal.Tangents()
	for _, along := range [...]geom.Vec3{u, v} {
		resist(axis{coordinate: coordinate{linear: along}, scale: firm.linear}, m.Impulses.Friction.Geom().Dot(along))
		p.rows[len(p.rows)-1].target = surface.Dot(along)
	}
	resist(axis{coordinate: coordinate{angular: normal}, turning: true, scale: firm.angular}, float64(m.Impulses.Twist))
	if m.Rolling > 0 {
		for _, about := range [...]geom.Vec3{u, v} {
			resist(axis{coordinate: coordinate{angular: about}, turning: true, scale: firm.angular}, m.Impulses.Roll.Geom().Dot(about))
		}
	}
	c.axes.end, c.rows.end = int32(len(p.axes)), int32(len(p.rows))
	c.total = 0
}

// noteApproach runs once the rates are known, before anything has changed them.
func (c *contact) noteApproach(p *problem) {
	normal := p.axes[c.axes.first].linear
	linear, angular := c.relative(&p.nodes[c.a].velocity, &p.nodes[c.b].velocity)
	c.approach = kernel.Approach{
		Arm: kernel.ToVec(c.armB), Speed: float32(-linear.Dot(normal)), Slope: kernel.ToVec(angular.Cross(normal)),
	}
	c.fastest = 0
	for i := range c.points {
		c.fastest = max(c.fastest, -p.axes[c.axes.first+i].rate)
	}
}

// aim sets the targets of the points. fastest is the speed at which overlap is removed, per metre of slop.
func (c *contact) aim(p *problem, at stage, fastest float64) {
	for i := range c.points {
		r := &p.rows[c.rows.first+i]
		switch gap := p.axes[r.axis].position; {
		case gap > 0: // It may close, but no more.
			r.target = -gap / at.h
		case at.relaxing:
			r.target = 0
		default:
			r.target = min(-gap*pushOut/at.h, fastest*float64(c.Manifold.Slop))
		}
	}
}

// ease slows the parting of the bodies if that takes twice what it would to move the whole system, and reports whether
// it did. They are then wedged: the other constraints allow it only by flinging some limb, or not at all.
func (c *contact) ease(p *problem, fastest float64) (eased bool) {
	impulse, _ := c.load(p)
	slow := wedgedPushOut * fastest * float64(c.Manifold.Slop)
	for i := range c.points {
		if r := &p.rows[c.rows.first+i]; r.target > slow && impulse > 2*p.axes[r.axis].bulk*r.target {
			r.target = slow
			eased = true
		}
	}
	return eased
}

// advance opens the points by a substep at their rates.
func (c *contact) advance(p *problem, h float64) {
	for i := range c.points {
		x := &p.axes[c.axes.first+i]
		x.position += float64(x.rate * h)
	}
}

// load returns the sum of the points' impulses, and that of their moments about the centre.
func (c *contact) load(p *problem) (impulse, moment float64) {
	for i := range c.points {
		impulse += p.rows[c.rows.first+i].impulse
		moment += float64(p.rows[c.rows.first+i].impulse * c.reach[i])
	}
	return max(impulse, 0), max(moment, 0)
}

// resistances returns those to sliding, twisting and rolling under the present load.
func (c *contact) resistances(p *problem) [3]resistance {
	m := c.Manifold
	impulse, moment := c.load(p)
	grip, rolling := float64(m.Friction), float64(m.Rolling)
	patch := float64(0.01*float64(m.Radius)) + float64(0.5*float64(m.Slop)) // No real contact is a point.
	rows := p.rowsOf(&c.link)[c.points:]
	along := func(rows []row, limit float64) resistance {
		r := resistance{rows: rows, limit: limit, leeway: leeway}
		if len(rows) > 0 {
			x := &p.axes[rows[0].axis]
			r.firmest = min(x.stop*(loopFirmness/contactFirmness), loopFirmness*x.bulk)
		}
		return r
	}
	return [3]resistance{
		along(rows[:slideRows], grip*impulse),
		along(rows[slideRows:][:twistRows], max(grip*moment, (rolling+float64(patch*grip))*impulse)),
		along(rows[slideRows+twistRows:], rolling*impulse),
	}
}

func (c *contact) store(p *problem, cuts float64) {
	kept := kernel.Impulses{Total: float32(c.total)}
	axes := p.axesOf(&c.link)
	var depth float64
	for i := range c.points {
		kept.Normal[i] = float32(max(axes[i].impulse, 0) * cuts)
		depth = max(depth, -axes[i].position)
	}
	sliding, _ := wrench(axes[c.points:][:slideRows])
	_, rolling := wrench(axes[c.points+slideRows+twistRows:])
	kept.Friction = kernel.ToVec(sliding.Scale(cuts))
	kept.Twist = float32(axes[c.points+slideRows].impulse * cuts)
	kept.Roll = kernel.ToVec(rolling.Scale(cuts))
	c.Manifold.Impulses = kept

	if max(c.a, c.b) >= p.dynamic {
		state := p.nodes[min(c.a, c.b)].state
		state.Depth = max(state.Depth, float32(depth))
	}
}
