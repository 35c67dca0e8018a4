package physics

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"
)

const assetsVersion = 1

type storedAssets struct {
	Version int
	Slots   []storedGeometry
}

// storedGeometry is what its constructor takes. It is a height field if it has Heights, else a mesh if it
// has Triangles, else a hull if it has Points, and else a free slot.
type storedGeometry struct {
	Generation uint32
	Points     []mgl64.Vec3 `json:",omitempty"`
	Triangles  [][3]int     `json:",omitempty"`
	Heights    []float32    `json:",omitempty"`
	Columns    int          `json:",omitempty"`
	Spacing    float64      `json:",omitempty"`
}

func (g *Geometry) stored() (s storedGeometry) {
	switch {
	case g == nil:
		return s
	case g.shape.Hull != nil:
		return storedGeometry{Points: g.points}
	case g.shape.Mesh.Field.Heights != nil:
		field := &g.shape.Mesh.Field
		return storedGeometry{Heights: field.Heights, Columns: field.Columns, Spacing: field.Spacing}
	}
	points, faces := g.Faces()
	for _, face := range faces {
		s.Triangles = append(s.Triangles, [3]int{int(face[0]), int(face[1]), int(face[2])})
	}
	s.Points = points
	return s
}

func (s *storedGeometry) build() (*Geometry, error) {
	switch {
	case s.Heights != nil:
		return NewHeightField(s.Heights, s.Columns, s.Spacing)
	case s.Triangles != nil:
		return NewMesh(s.Points, s.Triangles)
	case s.Points != nil:
		return NewHull(s.Points)
	}
	return nil, nil
}

func storeAssets(slots []asset) (stored []storedGeometry) {
	for _, slot := range slots {
		s := slot.geometry.stored()
		s.Generation = slot.generation
		stored = append(stored, s)
	}
	return stored
}

func loadAssets(stored []storedGeometry) (slots []asset, err error) {
	for i, s := range stored {
		g, err := s.build()
		if err != nil {
			return nil, fmt.Errorf("geometry %d: %w", i, err)
		}
		slots = append(slots, asset{g, s.Generation})
	}
	return slots, nil
}

// MarshalJSON saves all geometry under its handles.
func (a *Assets) MarshalJSON() ([]byte, error) {
	return json.Marshal(storedAssets{assetsVersion, storeAssets(a.slots)})
}

// UnmarshalJSON loads geometry into an engine that has none. On an error it changes nothing.
func (a *Assets) UnmarshalJSON(text []byte) error {
	var stored storedAssets
	switch err := json.Unmarshal(text, &stored); {
	case err != nil:
		return fmt.Errorf("physics: assets: %w", err)
	case stored.Version != assetsVersion:
		return fmt.Errorf("physics: assets: they are of version %d, and this release reads version %d", stored.Version, assetsVersion)
	case len(a.handles) > 0:
		return errors.New("physics: assets: the engine has geometry already, whose handles would clash; load into a new one")
	}
	slots, err := loadAssets(stored.Slots)
	a.adopt(slots)
	return err
}
