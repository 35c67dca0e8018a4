package reader_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"strings"
)

// The component types of glTF.
const (
	int8Type    = 5120
	uint8Type   = 5121
	int16Type   = 5122
	uint16Type  = 5123
	uint32Type  = 5125
	float32Type = 5126
)

// document writes glTF by hand, so that the tests share no code with the reader and can write what is wrong.
type document struct {
	fields    map[string]string // JSON, by top-level key
	views     []string
	accessors []string
	buffer    string
}

// tetraDocument has one node with the tetrahedron. Its positions are accessor 0 and its indices accessor 1.
func tetraDocument() *document {
	d := &document{fields: map[string]string{
		"asset":  `{"version":"2.0"}`,
		"nodes":  `[{"mesh":0}]`,
		"meshes": `[{"primitives":[{"attributes":{"POSITION":0},"indices":1}]}]`,
	}}
	d.add("VEC3", float32Type, 4, tetraCorners)
	d.add("SCALAR", uint16Type, 12, tetraFaces)
	return d
}

func (d *document) set(key, value string) *document {
	d.fields[key] = value
	return d
}

// primitives makes the only mesh of the given ones.
func (d *document) primitives(list ...string) *document {
	return d.set("meshes", `[{"primitives":[`+strings.Join(list, ",")+`]}]`)
}

// view appends a buffer view and returns its index.
func (d *document) view(stride int, values ...any) int {
	data := pack(values...)
	d.views = append(d.views, fmt.Sprintf(`{"buffer":0,"byteOffset":%d,"byteLength":%d,"byteStride":%d}`, len(d.buffer), len(data), stride))
	d.buffer += data + strings.Repeat("\x00", -len(data)&3)
	return len(d.views) - 1
}

// add appends an accessor with a view of its own.
func (d *document) add(kind string, component, count int, values any) *document {
	return d.accessor(kind, component, count, fmt.Sprintf(`"bufferView":%d`, d.view(0, values)))
}

func (d *document) accessor(kind string, component, count int, more string) *document {
	d.accessors = append(d.accessors, fmt.Sprintf(`{"type":%q,"componentType":%d,"count":%d,%s}`, kind, component, count, more))
	return d
}

// withURI returns the JSON, with the buffer at a URI.
func (d *document) withURI(uri string) string {
	all := map[string]string{
		"buffers":     fmt.Sprintf(`[{"byteLength":%d,"uri":%q}]`, len(d.buffer), uri),
		"bufferViews": "[" + strings.Join(d.views, ",") + "]",
		"accessors":   "[" + strings.Join(d.accessors, ",") + "]",
	}
	maps.Copy(all, d.fields)
	raw := map[string]json.RawMessage{}
	for key, value := range all {
		raw[key] = json.RawMessage(value)
	}
	text, err := json.Marshal(raw)
	if err != nil {
		panic(err)
	}
	return string(text)
}

func (d *document) gltf() string {
	return d.withURI("data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString([]byte(d.buffer)))
}

func (d *document) glb() string {
	text := strings.Replace(d.withURI(""), `,"uri":""`, "", 1)
	text += strings.Repeat(" ", -len(text)&3)
	chunks := pack(uint32(len(text))) + "JSON" + text + pack(uint32(len(d.buffer))) + "BIN\x00" + d.buffer
	return "glTF" + pack(uint32(2), uint32(12+len(chunks))) + chunks
}

// sparseDocument has a tetrahedron whose positions are all zero, but for three quantized ones that replace them.
func sparseDocument(indices ...uint8) *document {
	d := tetraDocument()
	sparse := fmt.Sprintf(`"sparse":{"count":3,"indices":{"bufferView":%d,"componentType":%d},"values":{"bufferView":%d}}`,
		d.view(0, indices), uint8Type, d.view(0, [][3]int16{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}))
	return d.accessor("VEC3", int16Type, 4, sparse).primitives(`{"attributes":{"POSITION":2},"indices":1}`)
}

// instancedDocument has two copies of the tetrahedron. The second is mirrored, turned and moved.
func instancedDocument() *document {
	return tetraDocument().
		add("VEC3", float32Type, 2, [][3]float32{{0, 0, 0}, {5, 0, 0}}).
		add("VEC4", float32Type, 2, [][4]float32{{0, 0, 0, 1}, {0, 0, 1, 0}}).
		add("VEC3", float32Type, 2, [][3]float32{{1, 1, 1}, {-2, 1, 1}}).
		set("nodes", `[{"mesh":0,"translation":[0,0,7],
			"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":2,"ROTATION":3,"SCALE":4}}}}]`)
}

// posedDocument has a tetrahedron whose top a morph target lifts by 2 m, and whose x corner hangs half on a
// second joint. Both joints were bound at x = 1; the first is still there, and the second has gone 4 m on.
func posedDocument() *document {
	unbind := [16]float32{0: 1, 5: 1, 10: 1, 12: -1, 15: 1}
	return tetraDocument().
		add("VEC3", float32Type, 4, [4][3]float32{2: {0, 4, 0}}).
		add("VEC4", uint8Type, 4, [4][4]uint8{1: {0, 1}}).
		add("VEC4", float32Type, 4, [4][4]float32{{1}, {0.5, 0.5}, {1}, {1}}).
		add("MAT4", float32Type, 2, [2][16]float32{unbind, unbind}).
		set("meshes", `[{"weights":[0.5],"primitives":[
			{"attributes":{"POSITION":0,"JOINTS_0":3,"WEIGHTS_0":4},"indices":1,"targets":[{"POSITION":2}]}]}]`).
		set("skins", `[{"joints":[1,2],"inverseBindMatrices":5}]`).
		set("nodes", `[{"mesh":0,"skin":0,"scale":[100,100,100]},{"translation":[1,0,0],"children":[2]},{"translation":[4,0,0]}]`)
}
