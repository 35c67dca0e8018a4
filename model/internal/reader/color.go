package reader

import (
	"math"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/geom"
)

// packColor returns sRGB channels from 0 to 1 as 0xRRGGBB.
func packColor(rgb geom.Vec3) components.Optional[uint32] {
	var packed uint32
	for _, channel := range rgb.Array() {
		if math.IsNaN(channel) {
			return components.Optional[uint32]{}
		}
		packed = packed<<8 | uint32(math.Round(255*geom.Clamp(channel, 0, 1)))
	}
	return components.Some(packed)
}

// toSRGB applies the transfer function of IEC 61966-2-1 to a linear colour.
func toSRGB(linear geom.Vec3) geom.Vec3 {
	rgb := linear.Array()
	for i, channel := range rgb {
		if channel <= 0.0031308 {
			rgb[i] = 12.92 * channel
		} else {
			rgb[i] = float64(1.055*math.Pow(channel, 1/2.4)) - 0.055
		}
	}
	return geom.V(rgb)
}

// colorMean averages the colours at the corners of triangles.
type colorMean struct {
	sum   geom.Vec3
	count int
}

func (m *colorMean) add(rgb geom.Vec3) {
	m.sum = m.sum.Add(rgb)
	m.count++
}

func (m *colorMean) value() geom.Vec3 { return m.sum.Scale(1 / float64(m.count)) }
