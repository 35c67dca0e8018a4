package reader

import (
	"fmt"
	"slices"

	"github.com/qmuntal/gltf"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/geom"
)

var triangleModes = []gltf.PrimitiveMode{gltf.PrimitiveTriangles, gltf.PrimitiveTriangleStrip, gltf.PrimitiveTriangleFan}

// noMaterial stands for the material of a primitive that names none.
var noMaterial = &gltf.Material{}

// primitive is a checked list of triangles in one material.
type primitive struct {
	*gltf.Primitive
	index     int // in its mesh
	positions *accessor
	indices   *accessor // nil if the vertices are taken in order
	colors    *accessor // nil if the vertices have none
	material  *gltf.Material
	triangles int
}

// openPrimitive returns nil for points and lines, and for a primitive that has no positions.
func openPrimitive(data *accessors, stated *gltf.Primitive) (*primitive, error) {
	positions, hasPositions := stated.Attributes[gltf.POSITION]
	if !slices.Contains(triangleModes, stated.Mode) || !hasPositions {
		return nil, nil
	}

	p := &primitive{Primitive: stated, material: noMaterial}
	var err error
	p.positions, err = data.open(positions, gltf.AccessorVec3)
	if err != nil {
		return nil, err
	}
	if p.positions.data == nil && stated.Extensions[dracoExtension] != nil {
		return nil, refuseExtension(dracoExtension) // The file should have listed it as required.
	}
	corners := p.positions.count
	if stated.Indices != nil {
		p.indices, err = data.open(*stated.Indices, gltf.AccessorScalar)
		if err != nil {
			return nil, err
		}
		corners = p.indices.count
	}
	p.triangles = max(0, corners-2)
	if stated.Mode == gltf.PrimitiveTriangles {
		if corners%3 != 0 {
			return nil, fmt.Errorf("its %d corners do not make whole triangles", corners)
		}
		p.triangles = corners / 3
	}

	colors, hasColors := stated.Attributes[gltf.COLOR_0]
	if hasColors {
		p.colors, err = data.openPerVertex(p.positions, colors, gltf.AccessorVec3, gltf.AccessorVec4)
		if err != nil {
			return nil, err
		}
	}
	if stated.Material != nil {
		p.material, err = item(data.document.Materials, *stated.Material, "material")
		if err != nil {
			return nil, err
		}
	}
	return p, nil
}

// triangle returns the vertices of triangle i, counter-clockwise.
func (p *primitive) triangle(i int) ([3]int, error) {
	corners := [3]int{3 * i, 3*i + 1, 3*i + 2}
	switch p.Mode {
	case gltf.PrimitiveTriangleStrip:
		corners = [3]int{i, i + 1 + i%2, i + 2 - i%2}
	case gltf.PrimitiveTriangleFan:
		corners = [3]int{0, i + 1, i + 2}
	}
	if p.indices == nil {
		return corners, nil
	}
	for k, corner := range corners {
		vertex, err := p.indices.indexAt(corner, 0, p.positions.count, "vertices")
		if err != nil {
			return corners, within("accessor", p.indices.index, "", err)
		}
		corners[k] = vertex
	}
	return corners, nil
}

// materialColor returns a material's base colour, or else the mean colour of its vertices. White is the
// default, and under vertex colours or a texture it says nothing.
func materialColor(material *gltf.Material, tint colorMean) components.Optional[uint32] {
	white := geom.Splat(1)
	base := white
	pbr := material.PBRMetallicRoughness
	if pbr != nil {
		factor := pbr.BaseColorFactorOrDefault()
		base = vectorOf(factor[:])
	}
	switch {
	case base != white:
		return packColor(toSRGB(base))
	case tint.count > 0:
		return packColor(toSRGB(tint.value()))
	case pbr != nil && pbr.BaseColorTexture == nil:
		return packColor(white)
	}
	return components.Optional[uint32]{}
}
