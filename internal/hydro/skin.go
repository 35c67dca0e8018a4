package hydro

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/solid"
)

// probes are the distances in front of a face at which another piece shelters it. The last is just behind the
// face, and finds the pieces with precedence whose faces coincide with it.
var probes = [...]float64{shelterGap / 40, shelterGap, -10 * solid.Sliver}

// expose keeps those parts of p's faces that have open water before them.
func (c *Carving) expose(p *piece, s *Scratch) {
	p.skin = nil
	p.dry, p.dryFound = nil, nil
	p.sharesGrid = grid{}
	if p.rest.Amount == 0 {
		return
	}
	faces := p.surface()
	for i := range faces {
		f := &faces[i]
		open, exact := c.openParts(p, f, s)
		for _, polygon := range open {
			p.skin = append(p.skin, newPatch(slices.Clone(polygon), f.Plane.Normal, 1))
		}
		if exact {
			continue
		}
		if share := c.sampleFace(p, f); share > 0 {
			p.skin = append(p.skin, newPatch(f.Points, f.Plane.Normal, share))
		}
	}
}

// surface returns all of a piece's faces.
func (p *piece) surface() []solid.Face {
	if !p.isMesh() {
		return p.solid().Faces
	}
	var faces []solid.Face
	for _, triangle := range solid.ShellOf(&p.Shape, new(p.Pose.Frame())) {
		faces = append(faces, solid.FaceOf(triangle))
	}
	return faces
}

// openParts returns the polygons of a face that no other piece shelters. It reports false if that is too much work.
func (c *Carving) openParts(p *piece, f *solid.Face, s *Scratch) ([][]geom.Vec3, bool) {
	const budget = 600 // faces looked at
	bounds := geom.Enclose(f.Points)
	ahead := bounds.Swept(f.Plane.Normal.Scale(probes[1])).Swept(f.Plane.Normal.Scale(probes[2]))
	others, few := c.neighbours(p, ahead, len(c.pieces), anyPiece, s)
	if !few || tooIntricate(p, others) {
		return nil, false
	}
	s.arena.Reset()
	open := [][]geom.Vec3{f.Points}
	var next [][]geom.Vec3
	for _, distance := range probes {
		offset := f.Plane.Normal.Scale(distance)
		probe := geom.Box{Min: bounds.Min.Add(offset), Max: bounds.Max.Add(offset)}
		for _, other := range others {
			if len(open) == 0 || distance < 0 && other.rank > p.rank {
				break
			}
			if !probe.Overlaps(other.solid().Bounds) {
				continue
			}
			if s.arena.Work > budget {
				return nil, false
			}
			for _, polygon := range open {
				next = s.arena.SubtractFromPolygon(polygon, offset, other.solid(), next)
			}
			open, next = next, open[:0]
		}
	}
	return open, true
}

// shelter finds which patches face a compartment, and reports whether any has changed.
func (p *piece) shelter(found *Found) (changed bool) {
	if p.dry == nil {
		p.dry = make([]bool, len(p.skin))
	}
	for i := 0; i < len(p.skin) && found != p.dryFound; i++ {
		patch := &p.skin[i]
		dry := found != nil && found.Shelters(patch.moments.Center(), patch.normal)
		if dry != p.dry[i] && !changed {
			p.dry = slices.Clone(p.dry)
			changed = true
		}
		if changed {
			p.dry[i] = dry
		}
	}
	p.dryFound = found
	return changed
}

// wetSkin appends the patches that face no compartment.
func (p *piece) wetSkin(wet []patch) []patch {
	for i := range p.skin {
		if !p.dry[i] {
			wet = append(wet, p.skin[i])
		}
	}
	return wet
}
