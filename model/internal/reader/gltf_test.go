package reader_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func TestGLTFInEveryFormIsTheSameSolid(t *testing.T) {
	const positionsIn2 = `{"attributes":{"POSITION":2},"indices":1}`
	plain := tetraDocument()
	forms := resaved(strings.ReplaceAll(plain.gltf(), `,"`, ",\n\""))
	forms["binary"] = plain.glb()
	forms["binary with trailing bytes"] = plain.glb() + "\r\n"
	forms["whole numbers with a point"] = strings.NewReplacer("5126", "5126.0", `"count":12`, `"count":1.2e1`).Replace(plain.gltf())
	forms["other media type"] = strings.Replace(plain.gltf(), "octet-stream", "gltf-buffer", 1)
	for _, uri := range []string{"sub/100%25%20oak.bin", "./sub/100% oak.bin", `sub\100% oak.bin`} {
		forms[uri] = plain.withURI(uri)
	}
	forms["missing texture"] = tetraDocument().set("images", `[{"uri":"../gone.png"}]`).set("textures", `[{"source":0}]`).gltf()
	forms["harmless extensions"] = tetraDocument().set("extensionsRequired", `["KHR_texture_basisu","KHR_materials_unlit"]`).gltf()
	forms["sparse"] = sparseDocument(1, 2, 3).glb()
	forms["with lines"] = tetraDocument().primitives(`{"attributes":{"POSITION":0},"mode":1}`, `{"attributes":{"POSITION":0},"indices":1}`).glb()

	var loose [][3]float32
	var wide []uint32
	for _, face := range tetraFaces {
		for _, i := range face {
			loose = append(loose, tetraCorners[i])
			wide = append(wide, uint32(i))
		}
	}
	forms["unindexed"] = tetraDocument().add("VEC3", float32Type, 12, loose).primitives(`{"attributes":{"POSITION":2}}`).glb()
	forms["wide indices"] = tetraDocument().add("SCALAR", uint32Type, 12, wide).primitives(`{"attributes":{"POSITION":0},"indices":2}`).glb()

	d := tetraDocument()
	view := d.view(16, [][4]float32{{9, 0, 0, 0}, {9, 1, 0, 0}, {9, 0, 1, 0}, {9, 0, 0, 1}})
	forms["interleaved"] = d.accessor("VEC3", float32Type, 4, fmt.Sprintf(`"bufferView":%d,"byteOffset":4`, view)).primitives(positionsIn2).glb()

	for component, values := range map[int]any{
		int8Type:   [][4]int8{{}, {0: 127}, {1: 127}, {2: 127}},
		uint8Type:  [][4]uint8{{}, {0: 255}, {1: 255}, {2: 255}},
		int16Type:  [][4]int16{{}, {0: 32767}, {1: 32767}, {2: 32767}},
		uint16Type: [][4]uint16{{}, {0: 65535}, {1: 65535}, {2: 65535}},
	} {
		d := tetraDocument().set("extensionsRequired", `["KHR_mesh_quantization"]`).primitives(positionsIn2)
		view := d.view(len(pack(values))/4, values)
		forms[fmt.Sprint("quantized ", component)] = d.accessor("VEC3", component, 4, fmt.Sprintf(`"bufferView":%d,"normalized":true`, view)).glb()
	}

	want := mustLoad(t, "a.gltf", plain.gltf())
	wantNear(t, "volume", volume(want.Parts[0]), tetraVolume)
	for name, file := range forms {
		t.Run(name, func(t *testing.T) {
			wantEqual(t, "model", mustLoad(t, "in/a.gltf", file, "in/sub/100% oak.bin", plain.buffer), want)
		})
	}
}

func TestStripsAndFansFaceOneWay(t *testing.T) {
	for mode, corners := range map[int][][3]float32{
		5: {{0, 1, 0}, {0, 0, 0}, {1, 1, 0}, {1, 0, 0}, {2, 1, 0}, {2, 0, 0}},
		6: {{1, 0, 0}, {2, 0, 0}, {2, 1, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0, 0}},
	} {
		d := tetraDocument().add("VEC3", float32Type, 6, corners).primitives(fmt.Sprintf(`{"attributes":{"POSITION":2},"mode":%d}`, mode))
		front, back := areas(mustLoad(t, "a.glb", d.glb()).Parts[0], mgl64.Vec3{0, 0, 1})
		wantEqual(t, fmt.Sprint("areas in mode ", mode), []float64{front, back}, []float64{2, 0})
	}
}

func TestNodesPlaceAMeshAndLeaveItWoundOutward(t *testing.T) {
	const quarterAboutZ = `"rotation":[0,0,0.70710678,0.70710678]`
	for _, c := range []struct {
		name, nodes string
		low, high   mgl64.Vec3
	}{
		{"scale, turn, move", `{"mesh":0,"scale":[2,3,4],` + quarterAboutZ + `,"translation":[10,0,0]}`, mgl64.Vec3{7, 0, 0}, mgl64.Vec3{10, 2, 4}},
		{"matrix", `{"mesh":0,"matrix":[0,2,0,0, -3,0,0,0, 0,0,4,0, 10,0,0,1]}`, mgl64.Vec3{7, 0, 0}, mgl64.Vec3{10, 2, 4}},
		{"uneven parent", `{"mesh":0,` + quarterAboutZ + `,"translation":[1,0,0]},{"children":[0],"scale":[2,3,4]}`, mgl64.Vec3{}, mgl64.Vec3{2, 3, 4}},
		{"mirror", `{"mesh":0,"scale":[-2,3,4]}`, mgl64.Vec3{-2, 0, 0}, mgl64.Vec3{0, 3, 4}},
		{"mirror by matrix", `{"mesh":0,"matrix":[0,2,0,0, 3,0,0,0, 0,0,4,0, 0,0,0,1]}`, mgl64.Vec3{}, mgl64.Vec3{3, 2, 4}},
		{"two mirrors", `{"children":[1],"scale":[1,-1,1]},{"mesh":0,"scale":[-2,3,4]}`, mgl64.Vec3{-2, -3, 0}, mgl64.Vec3{0, 0, 4}},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := mustLoad(t, "a.glb", tetraDocument().set("nodes", "["+c.nodes+"]").glb())
			wantBounds(t, m, c.low, c.high)
			wantNear(t, "volume", volume(m.Parts[0]), 2*3*4*tetraVolume)
		})
	}
}

func TestZeroScaleHidesOrFlattens(t *testing.T) {
	m := mustLoad(t, "a.glb", tetraDocument().set("nodes", `[
		{"name":"hidden","mesh":0,"scale":[0,0,0]},{"name":"line","mesh":0,"scale":[1,0,0]},{"name":"flat","mesh":0,"scale":[1,0,1]}]`).glb())
	wantEqual(t, "parts", labels(m), []string{"flat/"})
	wantEqual(t, "vertices", len(m.Parts[0].Vertices), 3)
	wantBounds(t, m, mgl64.Vec3{}, mgl64.Vec3{1, 0, 1})
}

func TestOnlyTheDefaultSceneIsRead(t *testing.T) {
	d := tetraDocument().
		set("nodes", `[{"name":"a","mesh":0},{"name":"b","mesh":0,"children":[2]},{"name":"c","mesh":0}]`).
		set("scenes", `[{"nodes":[0]},{"nodes":[1,2]}]`)
	wantEqual(t, "with no default", labels(mustLoad(t, "a.glb", d.glb())), []string{"a/"})
	wantEqual(t, "with a default", labels(mustLoad(t, "a.glb", d.set("scene", "1").glb())), []string{"b/", "c/"})
}

func TestDeepHierarchyAddsUp(t *testing.T) {
	const depth = 10_000
	var nodes strings.Builder
	for i := range depth {
		fmt.Fprintf(&nodes, `{"translation":[1,0,0],"children":[%d]},`, i+1)
	}
	m := mustLoad(t, "a.glb", tetraDocument().set("nodes", "["+nodes.String()+`{"mesh":0}]`).glb())
	wantBounds(t, m, mgl64.Vec3{depth, 0, 0}, mgl64.Vec3{depth + 1, 1, 1})
}

func TestEachInstanceIsAPart(t *testing.T) {
	m := mustLoad(t, "a.glb", instancedDocument().glb())
	wantBounds(t, m, mgl64.Vec3{0, -1, 7}, mgl64.Vec3{7, 1, 8})
	wantNear(t, "first volume", volume(m.Parts[0]), tetraVolume)
	wantNear(t, "second volume", volume(m.Parts[1]), 2*tetraVolume)
}

func TestSkinAndMorphGiveTheSavedPose(t *testing.T) {
	m := mustLoad(t, "a.glb", posedDocument().glb())
	wantBounds(t, m, mgl64.Vec3{}, mgl64.Vec3{3, 3, 1})
	wantNear(t, "volume", volume(m.Parts[0]), 3*3*tetraVolume)
}

func TestGLTFHasAPartForEachMaterialInItsColor(t *testing.T) {
	const plain = `{"attributes":{"POSITION":0},"indices":1,"material":%d}`
	const painted = `{"attributes":{"POSITION":0,"COLOR_0":2},"indices":1,"material":%d}`
	d := tetraDocument().
		add("VEC4", float32Type, 4, [][4]float32{{0, 1, 0, 1}, {0, 1, 0, 1}, {0, 1, 1, 1}, {0, 1, 1, 1}}).
		set("materials", `[
			{"name":"oak","pbrMetallicRoughness":{"baseColorFactor":[1,0.5,0.002,1]}},
			{"name":"painted","pbrMetallicRoughness":{}},
			{"name":"white","pbrMetallicRoughness":{}},
			{"name":"textured","pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}]`).
		primitives(fmt.Sprintf(painted, 0), fmt.Sprintf(painted, 1), fmt.Sprintf(plain, 2), fmt.Sprintf(plain, 3), fmt.Sprintf(plain, 0))
	m := mustLoad(t, "a.gltf", strings.Replace(d.gltf(), `{"primitives"`, `{"name":"hull","primitives"`, 1))
	wantEqual(t, "parts", labels(m), []string{"hull/oak", "hull/painted", "hull/white", "hull/textured"})
	wantEqual(t, "triangles in oak", len(m.Parts[0].Triangles), 8)
	// In sRGB, half of the light is level 188, and 0.002 of it is level 7.
	wantEqual(t, "colours", colors(m), []int{0xffbc07, 0x00ffbc, 0xffffff, noColor})
}
