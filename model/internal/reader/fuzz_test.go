package reader_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func FuzzGLTF(f *testing.F) {
	painted := tetraDocument().
		set("materials", `[{"name":"oak","pbrMetallicRoughness":{"baseColorFactor":[1,0.5,0,1]}}]`).
		primitives(`{"attributes":{"POSITION":0,"COLOR_0":0},"mode":5,"material":0}`, `{"attributes":{"POSITION":0},"indices":1,"mode":6}`).
		set("nodes", `[{"children":[1],"matrix":[0,2,0,0,3,0,0,0,0,0,4,0,0,0,0,1]},{"mesh":0,"rotation":[0,1,0,0]}]`).
		set("scenes", `[{"nodes":[0]}]`)
	for _, d := range []*document{tetraDocument(), sparseDocument(1, 2, 3), instancedDocument(), posedDocument(), painted} {
		f.Add(d.glb(), "")
		f.Add(d.gltf(), "")
		f.Add(d.withURI("named"), d.buffer)
	}
	f.Fuzz(func(t *testing.T, file, buffer string) { checkSound(t, "a.gltf", file, "named", buffer) })
}

func FuzzOBJ(f *testing.F) {
	for _, file := range resaved(boxOBJ) {
		f.Add(file, "")
	}
	f.Add("mtllib named\no a b\ng c\nusemtl oak\n"+boxVertices+"f 1/1 2//1 3/1/1 \\\n-2 5 -5 # end\n", "newmtl oak\nKd 1 0.5 0\n")
	f.Add("v 0 0 0 1 0 0\nv 2 1 0 0 255 0\nv 4 0 0\nv 2 3 0 0 0 1 1\nf 1 2 3 4\n", "")
	f.Fuzz(func(t *testing.T, file, materials string) { checkSound(t, "a.obj", file, "named", materials) })
}

func FuzzSTL(f *testing.F) {
	f.Add(binaryTetra("solid"))
	f.Add(asciiTetra("a") + asciiTetra("b"))
	f.Add(resaved(asciiTetra(""))["UTF-16"])
	f.Fuzz(func(t *testing.T, file string) { checkSound(t, "a.stl", file) })
}

// checkSound checks that files are either refused, or give what a Model promises.
func checkSound(t *testing.T, files ...string) {
	m, err := load(files...)
	if err != nil {
		return
	}
	if len(m.Parts) == 0 {
		t.Fatal("the model has no parts")
	}
	for _, part := range m.Parts {
		seen := map[mgl64.Vec3]bool{}
		for _, vertex := range part.Vertices {
			if seen[vertex] || !(vertex.Len() <= 2*math.MaxFloat32) {
				t.Fatalf("vertex %v is repeated or not finite", vertex)
			}
			seen[vertex] = true
		}
		for _, triangle := range part.Triangles {
			for k, index := range triangle {
				if index < 0 || index >= len(part.Vertices) || index == triangle[(k+1)%3] {
					t.Fatalf("triangle %v is not three of %d vertices", triangle, len(part.Vertices))
				}
			}
		}
		if len(part.Triangles) == 0 || part.Color.Value > 0xffffff {
			t.Fatalf("a part has %d triangles and colour %x", len(part.Triangles), part.Color.Value)
		}
	}
}
