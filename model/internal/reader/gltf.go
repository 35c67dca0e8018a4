package reader

import (
	"cmp"
	"fmt"

	"github.com/qmuntal/gltf"

	"github.com/clinker-physics/clinker/internal/geom"
)

// GLTF reads the default scene of a glTF 2.0 file, in JSON or binary form.
func GLTF(source *Source, frame geom.Mat3) ([]Part, error) {
	file, err := source.Read()
	if err != nil {
		return nil, err
	}
	text, chunk, err := splitGLB(file)
	if err != nil {
		return nil, err
	}
	document, err := parseDocument(toUTF8(text))
	if err != nil {
		return nil, err
	}
	data := &accessors{buffers: buffers{document: document, source: source, chunk: chunk}, opened: map[int]*accessor{}}
	uses, err := listUses(data)
	if err != nil {
		return nil, err
	}

	var parts []Part
	for _, u := range uses {
		parts, err = u.appendParts(parts, data, frame)
		if err != nil {
			return nil, within("node", u.index, u.node.Name, within("mesh", *u.node.Mesh, "", err))
		}
	}
	return parts, nil
}

// use is a node that shows a mesh.
type use struct {
	index  int
	node   *gltf.Node
	mesh   *mesh
	pose   pose
	copies instances
}

// appendParts appends a part for each material of each copy.
func (u *use) appendParts(parts []Part, data *accessors, frame geom.Mat3) ([]Part, error) {
	for i := range u.copies.count {
		placed := u.pose
		placed.world = u.pose.world.mul(u.copies.transform(i))
		for _, primitives := range u.mesh.byMaterial {
			material := primitives[0].material
			b := newBuilder(cmp.Or(u.node.Name, u.mesh.Name), material.Name, frame)
			var tint colorMean
			for _, p := range primitives {
				err := addPrimitive(b, &tint, data, p, &placed)
				if err != nil {
					return nil, within("primitive", p.index, "", err)
				}
			}
			b.part.Color = materialColor(material, tint)
			parts = b.appendTo(parts)
		}
	}
	return parts, nil
}

func addPrimitive(b *builder, tint *colorMean, data *accessors, p *primitive, in *pose) error {
	vertices, err := openPosed(data, p, in)
	if err != nil {
		return err
	}
	for i := range p.triangles {
		triangle, err := p.triangle(i)
		if err != nil {
			return err
		}
		var corners [3]geom.Vec3
		var mirrored bool
		for k, vertex := range triangle {
			corners[k], mirrored, err = vertices.vertex(vertex)
			if err != nil {
				return err
			}
			if p.colors != nil {
				tint.add(p.colors.vector(vertex))
			}
		}
		if mirrored {
			corners[1], corners[2] = corners[2], corners[1]
		}
		err = b.add(corners)
		if err != nil {
			return fmt.Errorf("triangle %d: %w", i, err)
		}
	}
	return nil
}
