package main

import (
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestMain lets the test's own program stand in for the example, whose window needs the main thread.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_EXAMPLE") != "" {
		main()
		return
	}
	m.Run()
}

func example(t *testing.T, args ...string) (output string, err error) {
	command := exec.CommandContext(t.Context(), os.Args[0], args...)
	command.Env = append(os.Environ(), "RUN_EXAMPLE=1")
	printed, err := command.CombinedOutput()
	return string(printed), err
}

// screenshot keeps the picture, if SCREENSHOTS names a folder.
func screenshot(t *testing.T, args ...string) image.Image {
	folder := os.Getenv("SCREENSHOTS")
	if folder == "" {
		folder = t.TempDir()
	}
	path := filepath.Join(folder, t.Name()+".png")
	output, err := example(t, append([]string{"-frames", "12", "-screenshot", path}, args...)...)
	if err != nil || output != "" {
		t.Fatalf("%v\n%s", err, output)
	}
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	picture, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

type hue func(r, g, b uint32) bool

func red(r, g, _ uint32) bool     { return r > 2*g }
func brown(r, g, b uint32) bool   { return r > g && g > b+0x1000 && r < 2*g }
func seaBlue(r, g, b uint32) bool { return 2*b > 3*r && b > g && b < 0xc000 }

// share returns how much of an area has a hue.
func share(picture image.Image, area image.Rectangle, has hue) float64 {
	count := 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			r, g, b, _ := picture.At(x, y).RGBA()
			if has(r, g, b) {
				count++
			}
		}
	}
	return float64(count) / float64(area.Dx()*area.Dy())
}

// glints counts the rows at which a column of sea gets plainly lighter. A flat sea only darkens from the horizon down.
func glints(picture image.Image, x int) (count int) {
	for y := 180; y < 300; y++ {
		above, _, _, _ := picture.At(x, y).RGBA()
		below, _, _, _ := picture.At(x, y+1).RGBA()
		if below > above+0x200 {
			count++
		}
	}
	return count
}

func TestPictureShowsTheTugAndCratesOnWaves(t *testing.T) {
	picture := screenshot(t)
	for claim, holds := range map[string]bool{
		"the hull is in the middle": share(picture, image.Rect(330, 270, 630, 380), red) > 0.4,
		"crates float beside it":    share(picture, image.Rect(0, 200, 260, 540), brown) > 0.02,
		"the sea is below":          share(picture, image.Rect(0, 400, 960, 540), seaBlue) > 0.8,
		"the sky is above":          share(picture, image.Rect(0, 0, 960, 100), seaBlue) == 0,
		"the sea has waves":         glints(picture, 30) > 10,
	} {
		if !holds {
			t.Error("not true:", claim)
		}
	}
}

func TestOpenBoatOfABlueprintIsDryInside(t *testing.T) {
	picture := screenshot(t, "../boat/boats/punt.json")
	inside := image.Rect(480, 292, 540, 312)
	sea, floor := share(picture, inside, seaBlue), share(picture, inside, brown)
	if sea > 0 || floor == 0 {
		t.Errorf("of the punt's inside %.2f is sea, and %.2f is floor", sea, floor)
	}
}

func TestBadArgumentIsNamed(t *testing.T) {
	for args, cause := range map[string]string{
		"missing.json":                        "missing.json",
		"-frames -1":                          "-frames",
		"a.json b.json":                       "one blueprint",
		"-frames 1 -screenshot missing/a.png": "missing/a.png",
	} {
		output, err := example(t, strings.Fields(args)...)
		if err == nil || !strings.Contains(output, cause) || strings.Count(output, "\n") != 1 {
			t.Errorf("%s: %v, %q", args, err, output)
		}
	}
}
