package model

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"io/fs"
	"math"

	"github.com/clinker-physics/clinker/model/internal/reader"
)

// HeightMap is a grid of heights with one sample for each pixel of an image. Seen from above, the image's
// left edge is toward −x and its top edge toward −z.
type HeightMap struct {
	Heights []float32 // m, row by row from the image's top
	Columns int       // samples in a row
	Spacing float64   // m between samples
	Holes   []bool    // for each height, whether its pixel is fully transparent; nil if none is
}

// HeightMapOptions give an image its size in the world.
type HeightMapOptions struct {
	Spacing float64 // m between pixels; zero is 1
	Black   float64 // m, the height of a black pixel
	White   float64 // m, the height of a white pixel; if both are zero, it is 1
}

// LoadHeightMap reads a PNG image as heights that rise evenly from black to white, whatever gamma the file
// states. 16-bit grey is best, since 8 bits give only 256 heights. A coloured pixel counts by its luma.
func LoadHeightMap(path string, options HeightMapOptions) (*HeightMap, error) {
	return loadHeightMap(reader.OnDisk(path), path, options)
}

// LoadHeightMapFS is [LoadHeightMap] for a file system such as an [embed.FS].
func LoadHeightMapFS(fsys fs.FS, name string, options HeightMapOptions) (*HeightMap, error) {
	return loadHeightMap(reader.InFS(fsys, name), name, options)
}

func loadHeightMap(source *reader.Source, name string, options HeightMapOptions) (*HeightMap, error) {
	err := options.check()
	if err != nil {
		return nil, fmt.Errorf("model: %s: %w", name, err)
	}
	picture, err := readPNG(source)
	if err != nil {
		return nil, fmt.Errorf("model: %s: %w", name, err)
	}
	return sampleHeights(picture, options), nil
}

func (o HeightMapOptions) check() error {
	if !(o.Spacing >= 0 && o.Spacing <= math.MaxFloat32) {
		return fmt.Errorf("HeightMapOptions.Spacing is %g; it must be the metres between pixels, above zero", o.Spacing)
	}
	if !(math.Abs(o.Black) <= math.MaxFloat32 && math.Abs(o.White) <= math.MaxFloat32) {
		return fmt.Errorf("HeightMapOptions.Black is %g and White is %g; both must be finite heights in metres", o.Black, o.White)
	}
	return nil
}

func readPNG(source *reader.Source) (image.Image, error) {
	data, err := source.Read()
	if err != nil {
		return nil, err
	}
	size, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, explainPNG(err)
	}
	cells := int64(size.Width-1) * int64(size.Height-1)
	if cells == 0 {
		return nil, fmt.Errorf("it has %d × %d pixels; a height map needs at least 2 × 2", size.Width, size.Height)
	}
	if cells > MaxHeightMapCells {
		return nil, fmt.Errorf("it has %d × %d pixels; the most is 4097 × 4097 or the same area, so shrink it or cut it into tiles",
			size.Width, size.Height)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, explainPNG(err)
	}
	return picture, nil
}

func explainPNG(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the image is cut off; copy or export it again")
	}
	return fmt.Errorf("it is damaged, cut off or no PNG image; export it as a 16-bit grey PNG (%w)", err)
}

func sampleHeights(picture image.Image, options HeightMapOptions) *HeightMap {
	span := options.White - options.Black
	if options.Black == 0 && options.White == 0 {
		span = 1
	}
	size := picture.Bounds().Size()
	m := &HeightMap{Heights: make([]float32, size.X*size.Y), Columns: size.X, Spacing: cmp.Or(options.Spacing, 1)}
	for i := range m.Heights {
		pixel := straightColor(picture.At(i%size.X, i/size.X))
		// The weights of ITU-R BT.601, in whole numbers so that a grey keeps its exact level.
		luma := 299*int(pixel.R) + 587*int(pixel.G) + 114*int(pixel.B)
		level := float64(luma) / (1000 * math.MaxUint16)
		m.Heights[i] = float32(options.Black + float64(level*span))
		if pixel.A == 0 {
			if m.Holes == nil {
				m.Holes = make([]bool, len(m.Heights))
			}
			m.Holes[i] = true
		}
	}
	return m
}

// straightColor returns a pixel as the file has it. The standard conversion multiplies an 8-bit colour by
// its alpha on the way, which would change the height of a pixel that is partly transparent.
func straightColor(pixel color.Color) color.NRGBA64 {
	c, is8Bit := pixel.(color.NRGBA)
	if !is8Bit {
		return color.NRGBA64Model.Convert(pixel).(color.NRGBA64)
	}
	const widen = math.MaxUint16 / math.MaxUint8
	return color.NRGBA64{R: widen * uint16(c.R), G: widen * uint16(c.G), B: widen * uint16(c.B), A: widen * uint16(c.A)}
}
