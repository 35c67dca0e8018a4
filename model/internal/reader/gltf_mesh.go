package reader

import "github.com/qmuntal/gltf"

// mesh is the primitives of a mesh that have triangles.
type mesh struct {
	*gltf.Mesh
	byMaterial [][]*primitive // Each list becomes one part.
	morphs     []morph        // unless a node has weights of its own
	triangles  int            // at most MaxTriangles
}

func openMesh(data *accessors, stated *gltf.Mesh) (*mesh, error) {
	morphs, err := activeMorphs(stated.Weights)
	if err != nil {
		return nil, err
	}
	m := &mesh{Mesh: stated, morphs: morphs}
	lists := map[*gltf.Material]int{}
	for i := range stated.Primitives {
		statedPrimitive, err := item(stated.Primitives, i, "primitive")
		if err != nil {
			return nil, err
		}
		p, err := openPrimitive(data, statedPrimitive)
		if err != nil {
			return nil, within("primitive", i, "", err)
		}
		if p == nil || p.triangles == 0 {
			continue
		}
		if p.triangles > MaxTriangles-m.triangles {
			return nil, errTriangles
		}
		p.index = i
		m.triangles += p.triangles

		list, known := lists[p.material]
		if !known {
			list = len(m.byMaterial)
			lists[p.material] = list
			m.byMaterial = append(m.byMaterial, nil)
		}
		m.byMaterial[list] = append(m.byMaterial[list], p)
	}
	return m, nil
}
