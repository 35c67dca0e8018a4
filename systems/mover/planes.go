package mover

import "github.com/clinker-physics/clinker/internal/geom"

// planes are the surfaces that a stride may not go into.
type planes struct {
	normals [rounds]geom.Vec3
	count   int
}

// add passes over a plane that there is no room for. Casts still stop at it.
func (p *planes) add(normal geom.Vec3) {
	if p.count < len(p.normals) {
		p.normals[p.count] = normal
		p.count++
	}
}

// clip returns the move nearest to a wanted one that goes into no plane. It lies in one plane, or in the
// crease of two, or is zero; and it is never the longer.
func (p *planes) clip(wanted geom.Vec3) (best geom.Vec3) {
	rounding := float64(1e-12 * wanted.Len())
	if p.allow(wanted, rounding) {
		return wanted
	}
	consider := func(move geom.Vec3) { // Of two projections, the longer is the nearer.
		if move.LenSq() > best.LenSq() && p.allow(move, rounding) {
			best = move
		}
	}
	for i, normal := range p.normals[:p.count] {
		consider(wanted.Reject(normal))
		for _, other := range p.normals[:i] {
			crease := normal.Cross(other).Unit()
			consider(crease.Scale(crease.Dot(wanted)))
		}
	}
	if best.Len() < angleMargin*wanted.Len() { // It is head-on, but for rounding.
		return geom.Vec3{}
	}
	return best
}

func (p *planes) allow(move geom.Vec3, rounding float64) bool {
	for _, normal := range p.normals[:p.count] {
		if move.Dot(normal) < -rounding {
			return false
		}
	}
	return true
}
