package blueprint

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/clinker-physics/clinker/components"
	"github.com/go-gl/mathgl/mgl64"
)

// The most on one line.
const (
	pointsPerLine = 12  // or triangles
	bytesPerLine  = 768 // which make 1,024 characters of base64
)

// Format returns the blueprint as JSON, with no defaults, and a line for each part. Numbers keep
// every digit that is needed to read them back exactly.
func (b *Blueprint) Format() []byte {
	root := b.root
	root.Version = max(root.Version, 1) // The zero Blueprint has none.
	w := writer{depth: 1}
	w.WriteString("{\n  ")
	w.members(reflect.ValueOf(root), ",\n  ")
	w.WriteString("\n}\n")
	return w.Bytes()
}

type writer struct {
	bytes.Buffer
	depth int
}

func (w *writer) members(v reflect.Value, separator string) {
	before := ""
	for _, f := range fieldsOf(v.Type()) {
		if member := f.of(v); !isDefault(member) {
			w.WriteString(before + `"` + f.key + `": `)
			w.value(member)
			before = separator
		}
	}
}

func (w *writer) value(v reflect.Value) {
	switch value := v.Interface().(type) {
	case []node, []sharedGeometry, []string:
		w.block(v, 1)
	case packed:
		var lines []string
		for line := range slices.Chunk(value, bytesPerLine) {
			lines = append(lines, base64.StdEncoding.EncodeToString(line))
		}
		w.value(reflect.ValueOf(lines))
	case components.Name:
		w.text(value.String())
	case string:
		w.text(value)
	case components.Range:
		w.value(reflect.ValueOf([2]float64{value.Min, value.Max}))
	case colour:
		fmt.Fprintf(&w.Buffer, `"#%06x"`, uint32(value))
	case mgl64.Quat:
		w.value(reflect.ValueOf(value.V.Vec4(value.W)))
	case components.Locks:
		var set []string
		for bit, word := range lockWords {
			if value&(1<<bit) != 0 {
				set = append(set, word)
			}
		}
		w.byKind(reflect.ValueOf(set))
	default:
		w.byKind(v)
	}
}

func (w *writer) text(text string) {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // Neither a string nor a buffer can fail.
	w.Truncate(w.Len() - len("\n"))
}

func (w *writer) byKind(v reflect.Value) {
	switch t := v.Type(); {
	case words[t] != nil:
		fmt.Fprintf(&w.Buffer, "%q", words[t][v.Uint()])
	case isOptional(t):
		w.value(v.Field(0))
	case t.Kind() == reflect.Pointer:
		w.value(v.Elem())
	case t.Kind() == reflect.Struct:
		w.WriteByte('{')
		w.members(v, ", ")
		w.WriteByte('}')
	case t.Kind() == reflect.Slice && v.Len() > pointsPerLine:
		w.block(v, pointsPerLine)
	case t.Kind() == reflect.Slice, t.Kind() == reflect.Array:
		w.WriteByte('[')
		w.run(v, 0, v.Len())
		w.WriteByte(']')
	default:
		fmt.Fprint(&w.Buffer, v.Interface())
	}
}

// block writes a list over indented lines.
func (w *writer) block(list reflect.Value, perLine int) {
	before := "[\n"
	w.depth++
	for i := 0; i < list.Len(); i += perLine {
		w.WriteString(before + strings.Repeat("  ", w.depth))
		w.run(list, i, min(i+perLine, list.Len()))
		before = ",\n"
	}
	w.depth--
	w.WriteString("\n" + strings.Repeat("  ", w.depth) + "]")
}

func (w *writer) run(list reflect.Value, start, end int) {
	for i := start; i < end; i++ {
		if i > start {
			w.WriteString(", ")
		}
		w.value(list.Index(i))
	}
}
