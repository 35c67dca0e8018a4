package reader

import "fmt"

// scene finds what a document shows, and counts it against the limits, before any triangle is made.
type scene struct {
	data      *accessors
	tree      *hierarchy
	meshes    map[int]*mesh
	skins     map[int][]affine
	uses      []use
	triangles int64
	parts     int64
}

func listUses(data *accessors) ([]use, error) {
	tree, err := newHierarchy(data.document.Nodes)
	if err != nil {
		return nil, err
	}
	shown, err := tree.shown(data.document)
	if err != nil {
		return nil, err
	}
	s := scene{data: data, tree: tree, meshes: map[int]*mesh{}, skins: map[int][]affine{}}
	for _, index := range shown {
		err := s.add(index)
		if err != nil {
			return nil, within("node", index, tree.nodes[index].Name, err)
		}
	}
	return s.uses, nil
}

func (s *scene) add(index int) error {
	node := s.tree.nodes[index]
	if node.Mesh == nil {
		return nil
	}
	m, err := s.mesh(*node.Mesh)
	if err != nil || m.triangles == 0 {
		return err
	}
	copies, err := openInstances(s.data, node)
	if err != nil {
		return fmt.Errorf("%s: %w", instancingExtension, err)
	}
	err = s.count(m, copies.count)
	if err != nil {
		return err
	}

	placed := pose{world: s.tree.world[index], morphs: m.morphs}
	if node.Weights != nil {
		placed.morphs, err = activeMorphs(node.Weights)
		if err != nil {
			return err
		}
	}
	if node.Skin != nil {
		placed.joints, err = s.skin(*node.Skin)
		if err != nil {
			return err
		}
	}
	s.uses = append(s.uses, use{index: index, node: node, mesh: m, pose: placed, copies: copies})
	return nil
}

func (s *scene) count(m *mesh, copies int) error {
	if copies > MaxParts {
		return errParts
	}
	s.triangles += int64(copies) * int64(m.triangles)
	s.parts += int64(copies) * int64(len(m.byMaterial))
	switch {
	case s.triangles > MaxTriangles:
		return errTriangles
	case s.parts > MaxParts:
		return errParts
	}
	return nil
}

func (s *scene) mesh(index int) (*mesh, error) {
	if s.meshes[index] != nil {
		return s.meshes[index], nil
	}
	stated, err := item(s.data.document.Meshes, index, "mesh")
	if err != nil {
		return nil, err
	}
	m, err := openMesh(s.data, stated)
	if err != nil {
		return nil, within("mesh", index, "", err)
	}
	s.meshes[index] = m
	return m, nil
}

func (s *scene) skin(index int) ([]affine, error) {
	if s.skins[index] != nil {
		return s.skins[index], nil
	}
	stated, err := item(s.data.document.Skins, index, "skin")
	if err != nil {
		return nil, err
	}
	joints, err := openSkin(s.data, s.tree, stated)
	if err != nil {
		return nil, within("skin", index, stated.Name, err)
	}
	s.skins[index] = joints
	return joints, nil
}
