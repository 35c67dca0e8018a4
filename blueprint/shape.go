package blueprint

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
)

// shape is a components.Shape with its sizes named and its geometry spelled out. Without a Kind it is no shape.
type shape struct {
	Kind        components.Optional[components.ShapeKind]
	HalfExtents mgl64.Vec3
	Radius      float64
	HalfLength  float64
	HalfHeight  float64
	Stretch     mgl64.Vec3
	Points      []mgl64.Vec3
	Triangles   [][3]int

	geometry *physics.Geometry
}

var shapeKeys = map[components.ShapeKind][]string{
	components.BoxShape:      {"kind", "halfExtents"},
	components.SphereShape:   {"kind", "radius"},
	components.CapsuleShape:  {"kind", "radius", "halfLength"},
	components.CylinderShape: {"kind", "radius", "halfHeight"},
	components.WedgeShape:    {"kind", "halfExtents"},
	components.HullShape:     {"kind", "points", "stretch"},
	components.MeshShape:     {"kind", "points", "triangles", "stretch"},
	components.PlaneShape:    {"kind"},
}

func (s *shape) component(engine *physics.Engine) components.Shape {
	switch kind := s.Kind.Value; kind {
	case components.HullShape, components.MeshShape:
		added := engine.AddGeometry(s.geometry)
		added.Size = s.Stretch
		return added
	case components.SphereShape:
		return components.Sphere(s.Radius)
	case components.CapsuleShape:
		return components.Capsule(s.Radius, s.HalfLength)
	case components.CylinderShape:
		return components.Cylinder(s.Radius, s.HalfHeight)
	default:
		return components.Shape{Kind: kind, Size: s.HalfExtents}
	}
}

// shapeOf is the inverse of [shape.component].
func shapeOf(engine *physics.Engine, c components.Shape) (shape, error) {
	s := shape{Kind: components.Some(c.Kind)}
	switch c.Kind {
	case components.BoxShape, components.WedgeShape:
		s.HalfExtents = c.Size
	case components.SphereShape:
		s.Radius = c.Size[0]
	case components.CapsuleShape:
		s.Radius, s.HalfLength = c.Size[0], c.Size[1]
	case components.CylinderShape:
		s.Radius, s.HalfHeight = c.Size[0], c.Size[1]
	case components.HullShape, components.MeshShape:
		s.Stretch = c.Size
		s.geometry = engine.Geometry(c)
		if s.geometry == nil {
			return s, errors.New("its geometry has been released, or is not this engine's")
		}
		points, faces := s.geometry.Faces()
		s.Points = points
		if c.Kind == components.MeshShape {
			for _, f := range faces {
				s.Triangles = append(s.Triangles, [3]int{int(f[0]), int(f[1]), int(f[2])})
			}
		}
	}
	return s, nil
}

// build checks a shape that was read and makes its geometry, which equal hulls and meshes share by
// way of built. It returns the key at fault with any error.
func (s *shape) build(built map[string]*physics.Geometry) (key string, err error) {
	if !s.Kind.Set {
		return "kind", fmt.Errorf("it is missing; give one of %s", strings.Join(words[reflect.TypeOf(s.Kind.Value)], ", "))
	}
	v := reflect.ValueOf(s).Elem()
	allowed := shapeKeys[s.Kind.Value]
	for _, f := range fieldsOf(v.Type()) {
		if !isDefault(v.Field(f.index)) && !slices.Contains(allowed, f.key) {
			return f.key, fmt.Errorf("this kind of shape takes only %s", strings.Join(allowed, ", "))
		}
	}
	if !slices.Contains(allowed, "points") {
		return "", nil
	}
	identity := fmt.Sprint(s.Kind, s.Points, s.Triangles)
	s.geometry = built[identity]
	switch {
	case s.geometry != nil:
	case s.Kind.Value == components.HullShape:
		key = "points"
		s.geometry, err = physics.NewHull(s.Points)
	default:
		key = "triangles"
		s.geometry, err = physics.NewMesh(s.Points, s.Triangles)
	}
	built[identity] = s.geometry
	return key, err
}
