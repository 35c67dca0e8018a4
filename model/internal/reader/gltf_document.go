package reader

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/qmuntal/gltf"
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

// splitGLB returns the JSON and binary chunks of a GLB file. Any other file is all JSON.
func splitGLB(data []byte) (text, chunk []byte, err error) {
	const fileHeader, chunkHeader = 12, 8
	if !bytes.HasPrefix(data, []byte("glTF")) {
		return data, nil, nil
	}
	if len(data) < fileHeader {
		return nil, nil, fmt.Errorf("it is cut off at byte %d, within its header; copy or export it again", len(data))
	}
	version := binary.LittleEndian.Uint32(data[4:])
	if version != 2 {
		return nil, nil, fmt.Errorf("it is GLB version %d; export it as glTF 2.0", version)
	}
	length := int64(binary.LittleEndian.Uint32(data[8:]))
	if length > int64(len(data)) {
		return nil, nil, fmt.Errorf("it is cut off after %d of its %d bytes; copy or export it again", len(data), length)
	}

	for at := int64(fileHeader); at+chunkHeader <= length; {
		start := at + chunkHeader
		end := start + int64(binary.LittleEndian.Uint32(data[at:]))
		if end > length {
			return nil, nil, fmt.Errorf("the chunk at byte %d is cut off; copy or export the file again", at)
		}
		switch string(data[at+4 : start]) {
		case "JSON":
			text = data[start:end]
		case "BIN\x00":
			chunk = data[start:end]
		}
		at = end
	}
	if text == nil {
		return nil, nil, errors.New("it has no JSON chunk; export it again")
	}
	return bytes.TrimRight(text, "\x00"), chunk, nil // Some exporters pad with zeros in place of spaces.
}

// outline is what must be known of a document before the library parses it. The library takes an unknown
// component type for a float and an unknown mode for triangles, and fails on version 1 without saying so.
type outline struct {
	Asset              struct{ Version string }
	ExtensionsRequired []string
	Accessors          []struct{ ComponentType int }
	Meshes             []struct{ Primitives []struct{ Mode uint } }
}

func parseDocument(text []byte) (*gltf.Document, error) {
	// An object of two bytes takes hundreds in memory. Marks within strings only make the count err high.
	objects := bytes.Count(text, []byte("{"))
	values := bytes.Count(text, []byte(",")) + bytes.Count(text, []byte("["))
	if objects > maxJSONObjects || values > maxJSONValues {
		return nil, fmt.Errorf("its JSON has more than %d objects or %d values, which is the most; join some of its nodes",
			maxJSONObjects, maxJSONValues)
	}

	var o outline
	err := json.Unmarshal(text, &o)
	if o.Asset.Version != "" && !strings.HasPrefix(o.Asset.Version, "2") {
		return nil, fmt.Errorf("it is glTF version %.20q; export it as glTF 2.0", o.Asset.Version)
	}
	if err != nil {
		return nil, explainJSON(text, err)
	}
	err = o.check()
	if err != nil {
		return nil, err
	}

	var document gltf.Document
	err = json.Unmarshal(text, &document)
	if err != nil {
		return nil, explainJSON(text, err)
	}
	return &document, nil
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
	return nil
}

func refuseExtension(name string) error {
	switch name {
	case dracoExtension:
		return fmt.Errorf("Draco compression (%s) cannot be read; export the model without compression", name) //nolint:staticcheck // A name.
	case "EXT_meshopt_compression", "KHR_meshopt_compression":
		return fmt.Errorf("meshopt compression (%s) cannot be read; export the model without compression", name)
	}
	return fmt.Errorf("the extension %.60q is required and cannot be read; export the model without it", name)
}

func explainJSON(text []byte, err error) error {
	syntax, isSyntax := errors.AsType[*json.SyntaxError](err)
	if !isSyntax {
		return fmt.Errorf("it is not valid glTF: %w", err)
	}
	at := max(0, syntax.Offset-1)
	line := 1 + bytes.Count(text[:at], []byte("\n"))
	if strings.HasPrefix(syntax.Error(), "unexpected end") {
		return atLine(line, errors.New("the JSON is cut off; copy or export the file again"))
	}
	return atLine(line, fmt.Errorf("it is not valid JSON at %.20q: %w", text[at:], err))
}

// item returns what an index in a document refers to.
func item[T any](list []*T, index int, kind string) (*T, error) {
	if index < 0 || index >= len(list) || list[index] == nil {
		return nil, fmt.Errorf("there is no %s %d; the file has %d, counted from 0", kind, index, len(list))
	}
	return list[index], nil
}

// within adds to an error the item of the document in which it arose.
func within(kind string, index int, name string, err error) error {
	if name == "" {
		return fmt.Errorf("%s %d: %w", kind, index, err)
	}
	return fmt.Errorf("%s %d (%.60q): %w", kind, index, name, err)
}
