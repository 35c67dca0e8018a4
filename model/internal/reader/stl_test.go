package reader_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/clinker-physics/clinker/model"
)

func asciiTetra(name string) string {
	text := "solid " + name + "\n"
	for _, face := range tetraFaces {
		text += "facet normal nan nan nan\nouter loop\n"
		for _, i := range face {
			text += fmt.Sprintf("vertex %e %e %e\n", tetraCorners[i][0], tetraCorners[i][1], tetraCorners[i][2])
		}
		text += "endloop\nendfacet\n"
	}
	return text + "endsolid " + name + "\n"
}

func binaryTetra(header string) string {
	file := fmt.Sprintf("%-80s", header) + pack(uint32(len(tetraFaces)))
	for _, face := range tetraFaces {
		file += pack([3]float32{}, tetraCorners[face[0]], tetraCorners[face[1]], tetraCorners[face[2]], uint16(0))
	}
	return file
}

func TestSTLInEveryFormIsTheSameWeldedSolid(t *testing.T) {
	text := asciiTetra("")
	forms := resaved(text)
	forms["upper case"] = strings.ToUpper(text)
	forms["decimal commas"] = strings.ReplaceAll(text, ".", ",")
	forms["end as a word"] = strings.ReplaceAll(text, "end", "end ")
	forms["padded name"] = asciiTetra("\x00\x00\x00")
	forms["negative zero"] = strings.Replace(text, "vertex 0", "vertex -0", 1)
	forms["binary"] = binaryTetra("")
	forms["binary that says solid"] = binaryTetra("solid hull\nfacet")
	forms["trailing bytes"] = binaryTetra("solid") + "\r\n\x1a"

	want := mustLoad(t, "a.stl", text)
	wantNear(t, "volume", volume(want.Parts[0]), tetraVolume)
	wantEqual(t, "vertices", len(want.Parts[0].Vertices), 4)
	for name, file := range forms {
		t.Run(name, func(t *testing.T) { wantEqual(t, "model", mustLoad(t, "a.stl", file), want) })
	}
}

func TestEachSolidIsAPart(t *testing.T) {
	m := mustLoad(t, "a.stl", asciiTetra("Port Hull")+"solid empty\nendsolid\n"+asciiTetra("Kjøl"))
	wantEqual(t, "parts", labels(m), []string{"Port Hull/", "Kjøl/"})
}

func TestSTLThatIsCutAnywhereIsRefused(t *testing.T) {
	for _, file := range []string{binaryTetra("solid"), strings.TrimSpace(asciiTetra(""))} {
		for length := range len(file) {
			wantRefusal(t, "", "a.stl", file[:length])
		}
	}
}

func TestBadSTLNamesCauseAndPlace(t *testing.T) {
	text := asciiTetra("")
	file := binaryTetra("")
	for want, bad := range map[string]string{
		"cut off after 3 of its 4 triangles":      file[:len(file)-1],
		"triangle 4: a vertex is at [0 0 NaN]":    file[:len(file)-6] + pack(float32(math.NaN()), uint16(0)),
		"more than 8388608 triangles":             file[:80] + pack(uint32(model.MaxTriangles+1)) + file[84:],
		"line 29: the file is cut off":            strings.TrimSuffix(text, "endsolid \n"),
		`line 4: "-1.#IND" is not a finite`:       strings.Replace(text, "0.000000e+00", "-1.#IND", 1),
		"line 8: a facet has 4 vertices":          strings.Replace(text, "endloop", "vertex 1 1 1\nendloop", 1),
		`line 7: found "endfacet"`:                strings.Replace(text, "endloop\n", "", 1),
		`line 1: found "<!DOCTYPE html>"`:         "<!DOCTYPE html>\n",
		"no triangles":                            "solid\nendsolid\n",
		"line 524289: the model has more than 26": strings.Repeat("solid\nendsolid\n", model.MaxParts+1),
	} {
		wantRefusal(t, want, "a.stl", bad)
	}
}
