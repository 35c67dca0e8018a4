package reader

import (
	"encoding/json"
	"fmt"

	"github.com/qmuntal/gltf"

	"github.com/clinker-physics/clinker/internal/geom"
)

// instances are the copies of a node's mesh: one, unless EXT_mesh_gpu_instancing lists them.
type instances struct {
	count                        int
	translation, rotation, scale *accessor // nil if not given
}

func openInstances(data *accessors, node *gltf.Node) (instances, error) {
	extension := node.Extensions[instancingExtension]
	if extension == nil {
		return instances{count: 1}, nil
	}
	// The value is raw JSON, unless the game has registered a type of its own for it with the library.
	text, err := json.Marshal(extension)
	if err != nil {
		return instances{}, err
	}
	var stated struct{ Attributes map[string]int }
	err = json.Unmarshal(text, &stated)
	if err != nil {
		return instances{}, err
	}

	copies := instances{count: 1}
	var first *accessor
	for _, attribute := range []struct {
		name string
		kind gltf.AccessorType
		into **accessor
	}{
		{"TRANSLATION", gltf.AccessorVec3, &copies.translation},
		{"ROTATION", gltf.AccessorVec4, &copies.rotation},
		{"SCALE", gltf.AccessorVec3, &copies.scale},
	} {
		index, given := stated.Attributes[attribute.name]
		if !given {
			continue
		}
		a, err := data.open(index, attribute.kind)
		if err != nil {
			return instances{}, err
		}
		if first != nil && a.count != first.count {
			return instances{}, fmt.Errorf("%s has %d elements for %d instances", attribute.name, a.count, first.count)
		}
		first = a
		copies.count = a.count
		*attribute.into = a
	}
	return copies, nil
}

// transform returns the place of copy i in its node.
func (c instances) transform(i int) affine {
	var translation geom.Vec3
	rotation := geom.Identity
	scale := geom.Splat(1)
	if c.translation != nil {
		translation = c.translation.vector(i)
	}
	if c.rotation != nil {
		rotation = geom.Q(c.rotation.at(i, 3), c.rotation.vector(i).Array())
	}
	if c.scale != nil {
		scale = c.scale.vector(i)
	}
	return affineOfTRS(translation, rotation, scale)
}
