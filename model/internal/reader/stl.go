package reader

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
)

// A binary STL file is a header that ends in a count, and a record for each triangle: a normal, three
// corners, and two bytes on whose meaning programs disagree.
const (
	stlCountOffset = 80
	stlHeaderSize  = 84
	stlVectorSize  = 12
	stlRecordSize  = 50
)

// STL reads a binary or ASCII STL file. The order of a triangle's corners gives its front. Normals are not
// read, since exporters often leave them zero or NaN.
func STL(source *Source, frame geom.Mat3) ([]Part, error) {
	data, err := source.Read()
	if err != nil {
		return nil, err
	}
	if isBinarySTL(data) {
		return readBinarySTL(data, frame)
	}
	return readASCIISTL(string(toUTF8(data)), frame)
}

// isBinarySTL tells the two forms apart. Either may begin with "solid", but a binary file's count has a
// zero byte. So may an ASCII file's padded name, which then is followed by a facet in words.
func isBinarySTL(data []byte) bool {
	start := bytes.ToLower(toUTF8(data[:min(len(data), 1024)]))
	return bytes.IndexByte(start, 0) >= 0 && !bytes.Contains(start, []byte("endloop"))
}

func readBinarySTL(data []byte, frame geom.Mat3) ([]Part, error) {
	if len(data) < stlHeaderSize {
		return nil, fmt.Errorf("it is cut off at byte %d, within its header; copy or export it again", len(data))
	}
	count := int64(binary.LittleEndian.Uint32(data[stlCountOffset:]))
	present := int64(len(data)-stlHeaderSize) / stlRecordSize
	if count > MaxTriangles {
		return nil, fmt.Errorf("its header counts %d triangles, so it is no STL file, or %w", count, errTriangles)
	}
	if count > present {
		return nil, fmt.Errorf("it is cut off after %d of its %d triangles; copy or export it again", present, count)
	}

	solid := newBuilder("", "", frame)
	for i := range int(count) {
		record := data[stlHeaderSize+i*stlRecordSize:]
		var corners [3]geom.Vec3
		for k := range corners {
			corner := record[(k+1)*stlVectorSize:]
			corners[k] = geom.Vec3{X: floatAt(corner), Y: floatAt(corner[4:]), Z: floatAt(corner[8:])}
		}
		err := solid.add(corners)
		if err != nil {
			return nil, fmt.Errorf("triangle %d: %w", i+1, err)
		}
	}
	return solid.appendTo(nil), nil
}

func floatAt(data []byte) float64 {
	return float64(math.Float32frombits(binary.LittleEndian.Uint32(data)))
}
