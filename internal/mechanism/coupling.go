package mechanism

import (
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// coupling is a gear or a pulley: one freedom, which is a weighted sum of those of two joints. Since those are
// relative motions, it holds on any moving frame, and the frame takes the reaction.
type coupling struct {
	mix
	source *body.Joint
	parts  [2]coupled
	rows   span

	totalImpulse float64
}

// coupled is one of a coupling's joints.
type coupled struct {
	link
	gauge
	coordinate
}

func (c *coupled) slot() int {
	switch c.form {
	case hingeForm:
		return twistSlot
	case wheelForm:
		return swingSlot
	}
	return slideSlot
}

func (c *coupled) turning() bool { return c.slot() != slideSlot }

// begin adds the coupling's axis and rows, given the firmness of a lock in each of its joints.
func (c *coupling) begin(p *problem, firm [2]firmness, h, cuts float64) {
	var sides [2]scale
	for i := range sides {
		sides[i] = firm[i].linear
		if c.parts[i].turning() {
			sides[i] = firm[i].angular
		}
	}
	weights := c.source.Extras.Weights
	series := func(first, second float64) float64 {
		return 1 / (weights[0]*weights[0]/first + weights[1]*weights[1]/second)
	}
	stop := series(sides[0].stop, sides[1].stop)
	both := scale{least: series(sides[0].least, sides[1].least), bulk: series(sides[0].bulk, sides[1].bulk), lock: stop, stop: stop}
	c.axis = p.addAxis(axis{freedom: &c.source.Freedoms[slideSlot], scale: both, turning: c.parts[1].turning()})
	c.rows.first = int32(len(p.rows))
	p.addFreedom(c.axis, c.source.FreedomImpulses[slideSlot].Scaled(float32(1/cuts)), motorOf(c.source), h)
	c.rows.end = int32(len(p.rows))
	p.axes[c.axis].braking = float64(c.source.Freedoms[slideSlot].MaxForce) / both.bulk
	c.totalImpulse = 0
	for i := range c.parts {
		part := &c.parts[i]
		part.pin, part.axes = pin{}, span{}
	}

	c.measure(p, 0)
	x := &p.axes[c.axis]
	if !c.source.Extras.Pulley { // Gears mesh wherever they find each other.
		x.position = float64(c.source.Positions.X)
	}
	p.wind(c.rows, c.source.Length)
}

// measure follows the bodies, which have moved for a time since the last call.
func (c *coupling) measure(p *problem, time float64) {
	x := &p.axes[c.axis]
	for i, weight := range c.source.Extras.Weights {
		part, r := &c.parts[i], &p.reading
		a, b := &p.nodes[part.a], &p.nodes[part.b]
		part.read(&a.pose, &b.pose, r)
		now := r.coordinates[part.slot()]
		if part.turning() {
			turned := float64(now.angular.Dot(b.velocity.angular.Sub(a.velocity.angular)) * time)
			now.position = around(now.position, part.position+turned)
		}
		x.position += float64(weight * (now.position - part.position))
		part.coordinate = now
		part.length = part.ropeLength(r)
		part.link.armA, part.link.armB = r.armA, r.armB
		c.terms[2*i], c.terms[2*i+1] = part.terms(&part.coordinate, weight)
	}
}

// lastImpulse returns that of the tick before, for a warm start.
func (c *coupling) lastImpulse(cuts float64) float64 {
	return float64(c.source.FreedomImpulses[slideSlot].Sum()) / cuts
}

// total shares the impulse out between the two joints.
func (c *coupling) total(p *problem) {
	for i, weight := range c.source.Extras.Weights {
		part, impulse := &c.parts[i], weight*p.axes[c.axis].impulse
		part.impulse, part.couple = part.linear.Scale(impulse), part.angular.Scale(impulse)
	}
}

// store gives, as the reaction, what the coupling did along its second joint.
func (c *coupling) store(p *problem, cuts float64) {
	x, second := &p.axes[c.axis], &c.parts[1]
	weight := c.source.Extras.Weights[1]
	result := kernel.JointResult{
		Impulse:   kernel.ToVec(second.impulse.Scale(cuts)),
		Couple:    kernel.ToVec(second.couple.Scale(cuts)),
		Positions: kernel.ToVec(geom.Vec3{X: x.position}),
		Length:    p.paidOut(c.rows),
	}
	if total := float32(c.totalImpulse * weight); second.turning() {
		result.TotalCouple = total
	} else {
		result.TotalImpulse = total
	}
	result.FreedomImpulses[slideSlot] = impulsesOf(p.rows[c.rows.first:c.rows.end], c.axis, cuts)
	c.source.JointResult = result
}
