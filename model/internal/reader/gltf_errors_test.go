package reader_test

import (
	"math"
	"strings"
	"testing"

	"github.com/clinker-physics/clinker/model"
)

func TestBadGLTFNamesCauseAndPlace(t *testing.T) {
	plain := tetraDocument()
	edited := func(from, to string) string { return strings.Replace(plain.gltf(), from, to, 1) }
	with := func(key, value string) string { return tetraDocument().set(key, value).glb() }
	withIndices := func(indices ...uint8) string {
		return tetraDocument().add("SCALAR", uint8Type, len(indices), indices).primitives(`{"attributes":{"POSITION":0},"indices":2}`).glb()
	}
	withNaN := tetraDocument().add("VEC3", float32Type, 3, [3][3]float32{1: {0, float32(math.NaN()), 0}}).
		primitives(`{"attributes":{"POSITION":2}}`).set("nodes", `[{"name":"hull","mesh":0}]`)
	unlistedDraco := tetraDocument().accessor("VEC3", float32Type, 3, `"name":""`).
		primitives(`{"attributes":{"POSITION":2},"extensions":{"KHR_draco_mesh_compression":{}}}`)

	for _, c := range [][2]string{
		{"Draco", with("extensionsRequired", `["KHR_draco_mesh_compression"]`)},
		{"Draco", unlistedDraco.glb()},
		{"meshopt", with("extensionsRequired", `["EXT_meshopt_compression"]`)},
		{`"ACME_voxels" is required`, with("extensionsRequired", `["ACME_voxels"]`)},
		{`version "1.0"`, `{"accessors":{},"asset":{"version":"1.0"}}`},
		{"Git LFS", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n"},
		{"cut off after 100 of", plain.glb()[:100]},
		{"line 1: the JSON is cut off", plain.gltf()[:100]},
		{`line 2: it is not valid JSON at "NaN`, edited(`"mesh":0`, "\n\"scale\":[NaN,1,1]")},
		{"node 0: its scale has a null", edited(`"mesh":0`, `"mesh":0,"scale":[null,1,1]`)},
		{"node 0: its rotation has 3 numbers", edited(`"mesh":0`, `"mesh":0,"rotation":[0,90,0]`)},
		{"number 4.5", edited(`"count":4`, `"count":4.5`)},
		{"no triangles", edited(`"indices":1`, `"mode":0`)},
		{"primitive 0: mode is 7", edited(`"indices":1`, `"mode":7`)},
		{`node 0 ("hull"): mesh 0: primitive 0: accessor 2: vertex 1 is at [0 NaN 0]`, withNaN.glb()},
		{"accessor 2: element 1 is index 4, but there are 4 vertices", withIndices(0, 4, 1)},
		{"4 corners do not make whole triangles", withIndices(0, 1, 2, 3)},
		{"accessor 0: componentType is 5130", edited("5126", "5130")},
		{"accessor 0: its type is VEC2", edited("VEC3", "VEC2")},
		{"accessor 0: its count is -4", edited(`"count":4`, `"count":-4`)},
		{"accessor 0: it has 2000000000 elements", edited(`"count":4`, `"count":2000000000`)},
		{"from byte -4", edited(`"bufferView":0`, `"bufferView":0,"byteOffset":-4`)},
		{"stride of -12", edited(`"byteStride":0`, `"byteStride":-12`)},
		{"buffer view 0: its 48 bytes from byte 40", edited(`"byteOffset":0`, `"byteOffset":40`)},
		{"buffer 0: it is cut off after 72 of its 2000000000", edited(`"byteLength":72`, `"byteLength":2000000000`)},
		{"buffer 0: its data URI is damaged", edited("base64,", "base64,!")},
		{`buffer 0 ("gone.bin"): file does not exist`, plain.withURI("gone.bin")},
		{"accessor 2: sparse: element 2 is index 4", sparseDocument(1, 2, 4).glb()},
		{"accessor 2: sparse: its indices do not rise", sparseDocument(1, 3, 2).glb()},
		{"no accessor -1", edited(`"POSITION":0`, `"POSITION":-1`)},
		{"no material 3", edited(`"indices":1`, `"indices":1,"material":3`)},
		{"node 0: there is no mesh 0", with("meshes", `[null]`)},
		{"node 0: there is no node 5", with("nodes", `[{"children":[5]}]`)},
		{"scene 0: there is no node 5", with("scenes", `[{"nodes":[5]}]`)},
		{"node 2: it is its own ancestor, in a cycle", with("nodes", `[{"mesh":0},{"children":[2]},{"children":[1,0]}]`)},
		{"node 1: it is a child of both node 0 and node 2, perhaps in a cycle", with("nodes", `[{"children":[1]},{"children":[2]},{"children":[1]}]`)},
		{"no finite place", with("nodes", `[{"mesh":0,"scale":[1e300,1,1]}]`)},
		{"accessor 3: element 1 is index 1, but there are 1 joints", posedDocument().set("skins", `[{"joints":[1]}]`).glb()},
	} {
		wantRefusal(t, c[0], "a.gltf", c[1])
	}
}

func TestGLBThatIsCutAnywhereIsRefused(t *testing.T) {
	file := tetraDocument().glb()
	for length := len("glTF"); length < len(file); length++ {
		wantRefusal(t, "cut off", "a.glb", file[:length])
	}
}

func TestBuffersComeOnlyFromTheModelsFolder(t *testing.T) {
	d := tetraDocument()
	for _, uri := range []string{"../a.bin", "%2e%2e/a.bin", `..\a.bin`, "sub/../../a.bin", "/a.bin", "file:///a.bin", `C:\a.bin`} {
		wantRefusal(t, "outside the model's folder", "in/a.gltf", d.withURI(uri), "a.bin", d.buffer)
	}
}

func TestGLTFBeyondTheLimitsIsRefusedBeforeMemoryIsSpent(t *testing.T) {
	// An accessor with no buffer view is all zeros, so these files are tiny.
	big := func(triangles int) *document {
		return tetraDocument().accessor("VEC3", float32Type, 3*triangles, `"name":""`).primitives(`{"attributes":{"POSITION":2}}`)
	}
	for _, c := range [][2]string{
		{"more than 8388608 triangles", big(model.MaxTriangles + 1).glb()},
		{"node 2: the model has more than 8388608 triangles", big(model.MaxTriangles/2).set("nodes", `[{"mesh":0},{"mesh":0},{"mesh":0}]`).glb()},
		{"more than 262144 parts", tetraDocument().accessor("VEC3", float32Type, model.MaxParts+1, `"name":""`).
			set("nodes", `[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":2}}}}]`).glb()},
		{"objects", `{"nodes":[` + strings.Repeat("{},", 1<<21) + "{}]}"},
	} {
		spent := allocatedBy(func() { wantRefusal(t, c[0], "a.glb", c[1]) })
		if spent > 1<<20+10*uint64(len(c[1])) {
			t.Errorf("%s: a file of %d bytes cost %d", c[0], len(c[1]), spent)
		}
	}
}
