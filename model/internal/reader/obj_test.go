package reader_test

import (
	"strings"
	"testing"

	"github.com/clinker-physics/clinker/model"
)

const (
	// A box of 1 × 2 × 3.
	boxVertices = "v 0 0 0\nv 1.0 0 0\nv 1 2 0\nv 0 2 0\nv 0 0 3\nv 1 0 3\nv 1 2 3\nv 0 2 3\n"
	boxFaces    = "f 1 4 3 2\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n"
	boxOBJ      = boxVertices + boxFaces
)

func TestOBJInEveryFormIsTheSameBox(t *testing.T) {
	corners := func(replacements ...string) string {
		return boxVertices + "vt 0 0\nvn 0 0 1\n" + strings.NewReplacer(replacements...).Replace(boxFaces)
	}
	forms := resaved(boxOBJ)
	forms["tabs"] = strings.ReplaceAll(boxOBJ, " ", "\t")
	forms["decimal commas"] = strings.ReplaceAll(boxOBJ, ".", ",")
	forms["continued lines"] = strings.ReplaceAll(boxOBJ, " 3", " \\\r\n  3")
	forms["comments"] = "# C:\\models\\\n" + strings.ReplaceAll(boxOBJ, "\n", " # note\n")
	forms["weights"] = strings.ReplaceAll(boxVertices, "\n", " 1\n") + boxFaces
	forms["faces first"] = boxFaces + boxVertices
	forms["points and lines"] = boxOBJ + "s off\np 1\nl 1 7\nf 1 7\n"
	forms["no material file"] = "mtllib gone.mtl\n" + boxOBJ
	forms["textures and normals"] = corners("1", "1/1", "2", "2//1", "3", "3/1/1")
	forms["negative indices"] = corners("1", "-8", "2", "-7/-1", "8", "-1") + "v 9 9 9\n"

	want := mustLoad(t, "a.obj", boxOBJ)
	wantNear(t, "volume", volume(want.Parts[0]), 1*2*3)
	wantEqual(t, "triangles", len(want.Parts[0].Triangles), 12)
	for name, file := range forms {
		t.Run(name, func(t *testing.T) { wantEqual(t, "model", mustLoad(t, "a.obj", file), want) })
	}
}

func TestOBJHasAPartForEachObjectAndMaterial(t *testing.T) {
	const face = "f 1 2 3\n"
	m := mustLoad(t, "a.obj", boxVertices+face+
		"o Main Hull\nusemtl Material #25\n"+face+"usemtl tar # black\n"+face+"usemtl Material #25\nf 1 3 4\n"+
		"g deck\n"+face+"g unused\no mast\n"+face)
	wantEqual(t, "parts", labels(m), []string{"/", "Main Hull/Material #25", "Main Hull/tar", "deck/Material #25", "mast/Material #25"})
	wantEqual(t, "triangles of the material that came back", len(m.Parts[1].Triangles), 2)
}

func TestOBJTakesColorsFromItsMaterialFiles(t *testing.T) {
	const faces = boxVertices + "usemtl red oak\nf 1 2 3\nusemtl grey\nf 1 2 3\nusemtl plain\nf 1 2 3\n"
	const red = "newmtl red oak\r\n\tKd 1 0.2 0\r\nmap_Kd gone.png\r\n"
	const grey = "newmtl grey\nKd 0.4\nnewmtl plain\nKd spectral a.rfl\n"
	for _, names := range []string{"my boat.mtl", `"my boat.mtl"`, `C:\Users\Ann\my boat.mtl`, `.\sub\red.mtl grey.mtl`} {
		m := mustLoad(t, "in/a.obj", "mtllib "+names+"\n"+faces, "in/my boat.mtl", red+grey, "in/sub/red.mtl", red, "in/grey.mtl", grey)
		wantEqual(t, names, colors(m), []int{0xff3300, 0x666666, noColor})
	}
	m := mustLoad(t, "in/a.obj", "mtllib ../red.mtl\n"+faces, "red.mtl", red)
	wantEqual(t, "outside the folder", colors(m), []int{noColor, noColor, noColor})
}

func TestOBJWithOnlyVertexColorsHasTheirMean(t *testing.T) {
	const file = "v 9 9 9\nv 0 0 0 full 0 0\nv 1 0 0 full 0 0\nv 0 1 0 full 0 full\nf 2 3 4\n"
	for _, full := range []string{"1", "255"} {
		m := mustLoad(t, "a.obj", strings.ReplaceAll(file, "full", full))
		wantEqual(t, "colours up to "+full, colors(m), []int{0xff0055})
	}
}

func TestBadOBJNamesCauseAndLine(t *testing.T) {
	for want, end := range map[string]string{
		"line 9: a face has index 9, but the file has 8": "f 1 2 9\n",
		"line 9: a face has index 0":                     "f 0 1 2\n",
		"line 9: a face has index -9, but only 8":        "f 1 2 -9\nv 1 1 1\n",
		`line 9: a face has the corner "x"`:              "f 1 \\\n2 x\n",
		`line 10: "NaN" is not a finite number`:          "\r\nv 0 NaN 0\n",
		`line 9: "1e999" is not a finite number`:         "v 0 1e999 0\n",
		"line 10: a vertex is at [0 1e+300 0]":           "v 0 1e300 0\nf 1 2 9\n",
		"line 9: a vertex has fewer than 3":              "v 0 1",
		"line 10: the file is cut off":                   "f 1 2 3\nf 1 2",
		"line 9: free-form surfaces":                     "surf 0 1 0 1 1 2 3 4\n",
		"no triangles":                                   "l 1 2 3\nf 1 1 2\n",
	} {
		wantRefusal(t, want, "a.obj", boxVertices+end)
	}
}

func TestOBJBeyondTheLimitIsRefusedBeforeItsTrianglesAreMade(t *testing.T) {
	file := boxVertices + "f" + strings.Repeat(" 1 2 3", model.MaxTriangles/3+2) + "\n"
	spent := allocatedBy(func() { wantRefusal(t, "line 9: the model has more than 8388608 triangles", "a.obj", file) })
	if spent > 10*uint64(len(file)) { // The triangles alone would take 12 times the file.
		t.Errorf("a file of %d bytes cost %d", len(file), spent)
	}
}
