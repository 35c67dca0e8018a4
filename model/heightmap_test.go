package model_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/clinker-physics/clinker/model"
	"github.com/clinker-physics/clinker/systems/physics"
)

func encodePNG(t testing.TB, picture image.Image) []byte {
	var file bytes.Buffer
	err := png.Encode(&file, picture)
	if err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func loadPNG(file []byte, options model.HeightMapOptions) (*model.HeightMap, error) {
	return model.LoadHeightMapFS(fstest.MapFS{"a.png": {Data: file}}, "a.png", options)
}

// greyRamps returns 2 × 2 images of the levels 0, 0.2, 0.6 and 1. Where there is alpha, the second pixel is
// nearly transparent and the third fully.
func greyRamps() (opaque, holed []image.Image) {
	square := image.Rect(0, 0, 2, 2)
	grey16 := image.NewGray16(square)
	grey := image.NewGray(square)
	rgb := image.NewRGBA(square)
	rgba := image.NewNRGBA(square)
	rgba16 := image.NewNRGBA64(square)
	indexed := image.NewPaletted(square, nil)
	for i, level := range []uint8{0, 51, 153, 255} {
		alpha := []uint8{255, 1, 0, 255}[i]
		wide := 257 * uint16(level)
		x, y := i%2, i/2
		grey16.Set(x, y, color.Gray{Y: level})
		grey.Set(x, y, color.Gray{Y: level})
		rgb.Set(x, y, color.Gray{Y: level})
		rgba.Set(x, y, color.NRGBA{R: level, G: level, B: level, A: alpha})
		rgba16.Set(x, y, color.NRGBA64{R: wide, G: wide, B: wide, A: 257 * uint16(alpha)})
		indexed.Palette = append(indexed.Palette, rgba.At(x, y))
		indexed.Pix[i] = uint8(i)
	}
	return []image.Image{grey16, grey, rgb}, []image.Image{rgba, rgba16, indexed}
}

func TestEveryKindOfPNGGivesTheSameHeights(t *testing.T) {
	opaque, holed := greyRamps()
	for i, picture := range slices.Concat(opaque, holed) {
		m, err := loadPNG(encodePNG(t, picture), model.HeightMapOptions{Spacing: 2, Black: -10, White: 40})
		if err != nil {
			t.Fatal(err)
		}
		var holes []bool
		if i >= len(opaque) {
			holes = []bool{false, false, true, false}
		}
		if !slices.Equal(m.Heights, []float32{-10, 0, 20, 40}) || !slices.Equal(m.Holes, holes) || m.Columns != 2 || m.Spacing != 2 {
			t.Errorf("%T gives %+v", picture, m)
		}
	}
}

func TestHeightMapKeepsSixteenBitsAndMakesAHeightField(t *testing.T) {
	picture := image.NewGray16(image.Rect(0, 0, 512, 128))
	for i := range 1 << 16 {
		picture.SetGray16(i%512, i/512, color.Gray16{Y: uint16(i)})
	}
	path := filepath.Join(t.TempDir(), "ramp.png")
	err := os.WriteFile(path, encodePNG(t, picture), 0o644)
	if err != nil {
		t.Fatal(err)
	}
	m, err := model.LoadHeightMap(path, model.HeightMapOptions{})
	if err != nil {
		t.Fatal(err)
	}
	for i, height := range m.Heights {
		if height != float32(float64(i)/math.MaxUint16) {
			t.Fatalf("level %d is at %g m", i, height)
		}
	}
	_, err = physics.NewHeightField(m.Heights, m.Columns, m.Spacing)
	if err != nil || m.Columns != 512 || m.Spacing != 1 {
		t.Errorf("%d columns %g m apart: %v", m.Columns, m.Spacing, err)
	}
}

// mendChecksums lets an edited PNG file get past its chunks' checksums.
func mendChecksums(file []byte) []byte {
	const signature, length, kind, checksum = 8, 4, 4, 4
	file = slices.Clone(file)
	for at := int64(signature); at+length <= int64(len(file)); {
		end := at + length + kind + int64(binary.BigEndian.Uint32(file[at:]))
		if end+checksum > int64(len(file)) {
			break
		}
		binary.BigEndian.PutUint32(file[end:], crc32.ChecksumIEEE(file[at+length:end]))
		at = end + checksum
	}
	return file
}

func TestBadHeightMapsAreRefused(t *testing.T) {
	good := encodePNG(t, image.NewGray16(image.Rect(0, 0, 2, 2)))
	claiming := func(width, height uint32) []byte {
		file := slices.Clone(good)
		binary.BigEndian.PutUint32(file[16:], width)
		binary.BigEndian.PutUint32(file[20:], height)
		return mendChecksums(file)
	}
	for _, c := range []struct {
		file    []byte
		options model.HeightMapOptions
		want    string
	}{
		{file: claiming(4097, 4098), want: "a.png: it has 4097 × 4098 pixels; the most is"},
		{file: claiming(9, 1), want: "at least 2 × 2"},
		{file: good[:len(good)-20], want: "cut off"},
		{file: []byte("\xff\xd8\xff\xe0 a JPEG file"), want: "no PNG image"},
		{file: []byte("version https://git-lfs.github.com/spec/v1\n"), want: "Git LFS"},
		{file: good, options: model.HeightMapOptions{Spacing: -1}, want: "Spacing is -1"},
		{file: good, options: model.HeightMapOptions{White: math.NaN()}, want: "White is NaN"},
	} {
		_, err := loadPNG(c.file, c.options)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got error %v, want one with %q", err, c.want)
		}
	}
}

func TestWhatLoadsIsWithinTheEnginesLimit(t *testing.T) {
	if max(2*model.MaxHeightMapCells, model.MaxTriangles) > physics.MaxTriangles {
		t.Errorf("the engine takes only %d triangles", physics.MaxTriangles)
	}
}

func FuzzHeightMap(f *testing.F) {
	opaque, holed := greyRamps()
	for _, picture := range slices.Concat(opaque, holed) {
		f.Add(encodePNG(f, picture))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		m, err := loadPNG(mendChecksums(file), model.HeightMapOptions{})
		if err != nil {
			return
		}
		if slices.Min(m.Heights) < 0 || slices.Max(m.Heights) > 1 || m.Holes != nil && len(m.Holes) != len(m.Heights) {
			t.Errorf("got %+v", m)
		}
		if m.Columns < 2 || len(m.Heights) < 2*m.Columns || len(m.Heights)%m.Columns != 0 {
			t.Errorf("%d heights in %d columns", len(m.Heights), m.Columns)
		}
	})
}
