package viewer

import (
	"encoding/binary"
	"encoding/json"
	"math"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
)

// frame is one message to a browser: what has changed since the one before. On the wire it is
// little-endian words: the lengths in bytes of the header and of the poses; the header as JSON, padded
// to a word; for each body that moved its ID, position, rotation and status; and for each line its two
// ends and its colour.
type frame struct {
	header
	parts   []partShape // memory for those of the header's bodies
	poses   []byte
	lines   []Line
	message []byte
}

type header struct {
	Time    float64 `json:"time"`
	Paused  bool    `json:"paused"`
	Follow  uint32  `json:"follow"`
	Gravity float64 `json:"gravity"`

	Welcome    *welcome           `json:"welcome,omitempty"`
	Geometries []*geometry        `json:"geometries,omitempty"`
	Bodies     []bodyShapes       `json:"bodies,omitempty"`
	Gone       []uint32           `json:"gone,omitempty"`
	Waters     []components.Water `json:"waters"`
	Rivers     []river            `json:"rivers,omitempty"`
	Bilges     []bilge            `json:"bilges"`
	Status     *status            `json:"status,omitempty"`
}

type welcome struct {
	Title string    `json:"title"`
	Keys  []Binding `json:"keys"`
}

type geometry struct {
	ID       int          `json:"id"`
	Vertices []mgl64.Vec3 `json:"vertices"`
	Faces    [][]int32    `json:"faces"`
	source   *physics.Geometry
}

type bodyShapes struct {
	ID    uint32      `json:"id"`
	Parts []partShape `json:"parts"`
	// A large body's parts come in several frames.
	Continued bool `json:"continued,omitempty"`
	More      bool `json:"more,omitempty"`
}

type partShape struct {
	ID       uint32               `json:"id"`
	Kind     components.ShapeKind `json:"kind"`
	Geometry int                  `json:"geometry,omitempty"`
	Size     mgl64.Vec3           `json:"size"`
	Position mgl64.Vec3           `json:"position"`
	Rotation mgl64.Vec4           `json:"rotation"`
	Color    int                  `json:"color"` // −1 leaves it to the page
}

// bilge is the space in a hull that the sea is to stay out of.
type bilge struct {
	Body  uint32     `json:"body"`
	Min   mgl64.Vec3 `json:"min"`
	Max   mgl64.Vec3 `json:"max"`
	Wet   bool       `json:"wet"`
	Level float64    `json:"level"`
}

type status struct {
	Stats     physics.Stats `json:"stats"`
	Problems  []string      `json:"problems"`
	Selected  uint32        `json:"selected"`
	Inspector []Reading     `json:"inspector"`
	Panel     Panel         `json:"panel"`
}

func appendFloats(to []byte, values ...float64) []byte {
	for _, x := range values {
		to = binary.LittleEndian.AppendUint32(to, math.Float32bits(float32(x)))
	}
	return to
}

// encode does the slow part, off the ticking goroutine.
func (f *frame) encode() ([]byte, error) {
	for _, g := range f.Geometries {
		g.Vertices, g.Faces = g.source.Faces()
	}
	text, err := json.Marshal(&f.header)
	for len(text)%4 != 0 {
		text = append(text, ' ')
	}
	m := binary.LittleEndian.AppendUint32(f.message[:0], uint32(len(text)))
	m = binary.LittleEndian.AppendUint32(m, uint32(len(f.poses)))
	m = append(m, text...)
	m = append(m, f.poses...)
	for _, l := range f.lines {
		m = appendFloats(m, l.From[0], l.From[1], l.From[2], l.To[0], l.To[1], l.To[2])
		m = binary.LittleEndian.AppendUint32(m, l.Color)
	}
	f.message = m
	return m, err
}
