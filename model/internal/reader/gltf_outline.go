package reader

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

const (
	dracoExtension      = "KHR_draco_mesh_compression"
	instancingExtension = "EXT_mesh_gpu_instancing"
)

// readableExtensions are the beginnings of the names of extensions that are read, or that leave geometry alone.
var readableExtensions = []string{
	"KHR_mesh_quantization", instancingExtension,
	"KHR_materials_", "EXT_materials_", "KHR_techniques_", "KHR_texture_", "EXT_texture_", "MSFT_texture_",
	"KHR_lights_", "EXT_lights_", "KHR_animation_", "KHR_audio", "KHR_xmp",
}

// outline is what must be known of a document before the library parses it. The library takes an unknown
// component type for a float, an unknown mode for triangles and a null for the default, and it fails on
// version 1 without saying so.
type outline struct {
	Asset              struct{ Version string }
	ExtensionsRequired []string
	Accessors          []struct{ ComponentType int }
	Meshes             []struct{ Primitives []struct{ Mode uint } }
	Nodes              []nodeOutline
}

type nodeOutline struct {
	Name                                 string
	Matrix, Translation, Rotation, Scale []*float64
}

func (o *outline) check() error {
	for _, name := range o.ExtensionsRequired {
		if !slices.ContainsFunc(readableExtensions, func(start string) bool { return strings.HasPrefix(name, start) }) {
			return refuseExtension(name)
		}
	}
	for i, accessor := range o.Accessors {
		if !slices.Contains([]int{5120, 5121, 5122, 5123, 5125, 5126}, accessor.ComponentType) {
			return fmt.Errorf("accessor %d: componentType is %d, which glTF 2.0 does not have", i, accessor.ComponentType)
		}
	}
	for i, mesh := range o.Meshes {
		for k, primitive := range mesh.Primitives {
			if primitive.Mode > 6 {
				return fmt.Errorf("mesh %d: primitive %d: mode is %d, which glTF 2.0 does not have", i, k, primitive.Mode)
			}
		}
	}
	for i, node := range o.Nodes {
		err := cmp.Or(
			checkNumbers("matrix", node.Matrix, 16),
			checkNumbers("translation", node.Translation, 3),
			checkNumbers("rotation", node.Rotation, 4),
			checkNumbers("scale", node.Scale, 3),
		)
		if err != nil {
			return within("node", i, node.Name, err)
		}
	}
	return nil
}

func checkNumbers(field string, numbers []*float64, count int) error {
	if len(numbers) > 0 && len(numbers) != count {
		return fmt.Errorf("its %s has %d numbers; it must have %d", field, len(numbers), count)
	}
	if slices.Contains(numbers, nil) {
		return fmt.Errorf("its %s has a null, which is how exporters write a NaN; mend the model and export it again", field)
	}
	return nil
}

func refuseExtension(name string) error {
	switch name {
	case dracoExtension:
		return fmt.Errorf("it has Draco compression (%s), which cannot be read; export the model without that", name)
	case "EXT_meshopt_compression", "KHR_meshopt_compression":
		return fmt.Errorf("it has meshopt compression (%s), which cannot be read; export the model without that", name)
	}
	return fmt.Errorf("the extension %.60q is required and cannot be read; export the model without it", name)
}
