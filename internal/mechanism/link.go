package mechanism

import (
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/sparse"
)

// span is a run of a system's axes or rows.
type span struct{ first, end int32 }

// link is a joint or a contact as the linear system sees it: some axes between a point of A and one of B.
type link struct {
	a, b       int32 // nodes
	armA, armB geom.Vec3
	axes, rows span
	pin        pin

	impulse, couple geom.Vec3 // in the last solve

	// A rope, whose length is not 0, has its geometric stiffness in its pin. The other two are like a node's.
	length, carried float64
	earlier         geom.Vec3
}

// pin is three rows that hold the two points together, which are far cheaper as one.
type pin struct {
	stiffness        float64 // 0 if there is none
	target, rate     geom.Vec3
	impulse, applied geom.Vec3
}

func (p *pin) change() geom.Vec3 { return p.target.Sub(p.rate).Scale(p.stiffness) }

// relative returns the motion of B's point against A's.
func (l *link) relative(a, b *twist) (linear, angular geom.Vec3) {
	linear = b.linear.Sub(a.linear).Add(b.angular.Cross(l.armB).Sub(a.angular.Cross(l.armA)))
	return linear, b.angular.Sub(a.angular)
}

func (c *coordinate) along(linear, angular geom.Vec3) float64 {
	return c.linear.Dot(linear) + c.angular.Dot(angular)
}

// wrench sums the impulses of some axes.
func wrench(axes []axis) (impulse, couple geom.Vec3) {
	for i := range axes {
		x := &axes[i]
		couple = couple.AddScaled(x.angular, x.impulse)
		if !x.turning {
			impulse = impulse.AddScaled(x.linear, x.impulse)
		}
	}
	return impulse, couple
}

// apply adds an impulse and a couple to B's momentum, and takes them from A's.
func (l *link) apply(momenta []sparse.Vector, impulse, couple geom.Vec3) {
	add(&momenta[l.a], impulse.Neg(), impulse.Cross(l.armA).Sub(couple))
	add(&momenta[l.b], impulse, l.armB.Cross(impulse).Add(couple))
}

func add(to *sparse.Vector, linear, angular geom.Vec3) {
	to[0] += linear.X
	to[1] += linear.Y
	to[2] += linear.Z
	to[3] += angular.X
	to[4] += angular.Y
	to[5] += angular.Z
}

// term is one body's part of a Jacobian.
type term struct {
	node     int32
	jacobian sparse.Vector
}

func (l *link) terms(c *coordinate, weight float64) (a, b term) {
	linear, angular := c.linear.Scale(weight), c.angular.Scale(weight)
	a = term{l.a, vectorOf(linear.Neg(), linear.Cross(l.armA).Sub(angular))}
	b = term{l.b, vectorOf(linear, l.armB.Cross(linear).Add(angular))}
	return a, b
}

// stiffen adds K·JᵀJ for a Jacobian of any bodies. Those from dynamic on are not in the matrix.
func stiffen(m *sparse.Matrix, dynamic int32, terms []term, stiffness float64) {
	for i := range terms {
		for j := range terms {
			row, column := &terms[i], &terms[j]
			switch {
			case max(row.node, column.node) >= dynamic:
			case row.node == column.node:
				m.Diagonal(row.node).AddOuter(&row.jacobian, &column.jacobian, stiffness)
			default:
				if block, inOrder := m.Between(row.node, column.node); inOrder {
					block.AddOuter(&row.jacobian, &column.jacobian, stiffness)
				}
			}
		}
	}
}

// stiffen adds the link's pin, and the rows that hold.
func (l *link) stiffen(m *sparse.Matrix, dynamic int32, axes []axis) {
	var turning geom.Sym3
	for i := range axes {
		switch x := &axes[i]; {
		case x.stiffness == 0:
		case x.turning:
			turning.AddOuter(x.angular, x.stiffness)
		default:
			var terms [2]term
			terms[0], terms[1] = l.terms(&x.coordinate, 1)
			stiffen(m, dynamic, terms[:], x.stiffness)
		}
	}
	if l.a < dynamic {
		addStiffness(m.Diagonal(l.a), l.armA, l.armA, l.pin.stiffness, &turning, 1)
	}
	if l.b < dynamic {
		addStiffness(m.Diagonal(l.b), l.armB, l.armB, l.pin.stiffness, &turning, 1)
	}
	if max(l.a, l.b) < dynamic {
		if block, inOrder := m.Between(l.a, l.b); inOrder {
			addStiffness(block, l.armA, l.armB, l.pin.stiffness, &turning, -1)
		} else {
			addStiffness(block, l.armB, l.armA, l.pin.stiffness, &turning, -1)
		}
	}
}

// addStiffness adds, with a sign, a stiffness T against turning and a pin's k between the arms r and c:
//
//	⎡ k        −k·[c]×               ⎤
//	⎣ k·[r]×   k·(r·c − c·rᵀ) + T    ⎦
func addStiffness(b *sparse.Block, r, c geom.Vec3, k float64, t *geom.Sym3, sign float64) {
	k = float64(k * sign)
	kr, kc := r.Scale(k), c.Scale(k)
	b[0][0] += k
	b[1][1] += k
	b[2][2] += k

	b[0][4] += kc.Z
	b[0][5] -= kc.Y
	b[1][3] -= kc.Z
	b[1][5] += kc.X
	b[2][3] += kc.Y
	b[2][4] -= kc.X

	b[3][1] -= kr.Z
	b[3][2] += kr.Y
	b[4][0] += kr.Z
	b[4][2] -= kr.X
	b[5][0] -= kr.Y
	b[5][1] += kr.X

	products := kc.Mul(r)
	diagonal, off := t.Diagonal.Scale(sign), t.Off.Scale(sign)
	b[3][3] += diagonal.X + (products.Y + products.Z)
	b[4][4] += diagonal.Y + (products.Z + products.X)
	b[5][5] += diagonal.Z + (products.X + products.Y)
	b[3][4] += off.Z - float64(kc.X*r.Y)
	b[4][3] += off.Z - float64(kc.Y*r.X)
	b[3][5] += off.Y - float64(kc.X*r.Z)
	b[5][3] += off.Y - float64(kc.Z*r.X)
	b[4][5] += off.X - float64(kc.Y*r.Z)
	b[5][4] += off.X - float64(kc.Z*r.Y)
}
