package model

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path/filepath"
	"strings"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/model/internal/reader"
)

var readerByExtension = map[string]func(*reader.Source, geom.Mat3) ([]reader.Part, error){
	".gltf": reader.GLTF,
	".glb":  reader.GLTF,
	".obj":  reader.OBJ,
	".stl":  reader.STL,
}

// Load reads a glTF, GLB, OBJ or STL file, as its extension says. The buffers and material files that it
// names are read only from its own folder and those below. Textures are not read, and points and lines are
// passed over. A skinned or morphed mesh has the pose in which it was saved.
func Load(path string, options Options) (*Model, error) {
	return loadModel(reader.OnDisk(path), path, options)
}

// LoadFS is [Load] for a file system such as an [embed.FS]. It follows no symbolic link to a file that the
// model names, since it cannot tell where the link ends.
func LoadFS(fsys fs.FS, name string, options Options) (*Model, error) {
	return loadModel(reader.InFS(fsys, name), name, options)
}

func loadModel(source *reader.Source, name string, options Options) (*Model, error) {
	extension := filepath.Ext(name)
	parts, err := readParts(source, extension, options)
	if err != nil {
		return nil, fmt.Errorf("model: %s: %w", name, err)
	}
	m := &Model{Name: strings.TrimSuffix(filepath.Base(name), extension), Parts: make([]Part, len(parts))}
	for i, part := range parts {
		m.Parts[i] = Part(part)
	}
	return m, nil
}

func readParts(source *reader.Source, extension string, options Options) ([]reader.Part, error) {
	read := readerByExtension[strings.ToLower(extension)]
	if read == nil {
		return nil, fmt.Errorf("the extension %q is not known; export the model as .glb, .gltf, .obj or .stl", extension)
	}
	frame, err := options.frame()
	if err != nil {
		return nil, err
	}
	parts, err := read(source, frame)
	if err != nil {
		return nil, err
	}
	if len(parts) == 0 {
		return nil, errors.New("it has no triangles with any area; points and lines do not count, so export its faces")
	}
	return parts, nil
}

// frame returns the matrix that takes a file's coordinates to metres with y up.
func (o Options) frame() (geom.Mat3, error) {
	unit := cmp.Or(o.Unit, 1)
	if !(unit > 0 && unit <= math.MaxFloat64) {
		return geom.Mat3{}, fmt.Errorf("Options.Unit is %g; it must be the metres in one unit of the file, such as 0.001", o.Unit)
	}
	x := geom.Vec3{X: unit}
	y := geom.Vec3{Y: unit}
	z := geom.Vec3{Z: unit}
	switch o.Up {
	case YUp:
		return geom.Mat3{X: x, Y: y, Z: z}, nil
	case ZUp:
		return geom.Mat3{X: x, Y: z.Neg(), Z: y}, nil
	case XUp:
		return geom.Mat3{X: y, Y: x.Neg(), Z: z}, nil
	}
	return geom.Mat3{}, fmt.Errorf("Options.Up is %d; it must be YUp, ZUp or XUp", o.Up)
}
