package blueprint

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
)

// Parse reads a blueprint. An error gives the line and the field at fault.
func Parse(text []byte) (*Blueprint, error) {
	b, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("blueprint: %w", err)
	}
	return b, nil
}

func parse(text []byte) (*Blueprint, error) {
	if len(text) > MaxFileSize {
		return nil, errTooLarge
	}
	text = plainText(text)
	if err := refuseNewer(text); err != nil {
		return nil, err
	}
	b := new(Blueprint)
	p := parser{scanner: newScanner(text), built: map[string]*physics.Geometry{}}
	switch err := p.node(&b.root, ""); {
	case err != nil:
		return nil, err
	case p.skipSpace():
		return nil, p.fault("", errors.New("there is more text after the blueprint's closing brace"))
	case b.root.Version == 0:
		return nil, b.root.source.fault("version", fmt.Errorf(`it is missing; add "version": %d`, version))
	}
	return b, b.finish()
}

// refuseNewer looks for the version before all else, since a newer file would otherwise be blamed
// for its new keys. Other faults are left to the parser.
func refuseNewer(text []byte) error {
	s := newScanner(text)
	if open, _ := s.next(""); open != json.Delim('{') {
		return nil
	}
	for {
		key, err := scalar[string](&s, "", "")
		var value json.RawMessage
		if err != nil || s.json.Decode(&value) != nil {
			return nil
		}
		if strings.EqualFold(key, "version") {
			if number, _ := json.Number(value).Float64(); number > version {
				return s.fault("version", fmt.Errorf("it is %g, which is newer than %d; update Clinker to open this file", number, version))
			}
			return nil
		}
	}
}

type parser struct {
	scanner
	source       source // of the node being read
	parts, depth int
	built        map[string]*physics.Geometry
}

func (p *parser) node(n *node, path string) error {
	outer := p.source
	n.source = source{path: path, lines: map[string]int{}}
	p.source = n.source
	err := p.object(reflect.ValueOf(n).Elem(), path)
	p.source = outer
	if _, shaped := n.source.lines["shape"]; err != nil || !shaped {
		return err
	}
	if key, err := n.Shape.build(p.built); err != nil {
		return n.source.fault(join("shape", key), err)
	}
	return nil
}

func (p *parser) partList(parts *[]node, path string) error {
	p.depth++
	defer func() { p.depth-- }()
	return p.sequence(path, '[', "a list of parts", func(i int) error {
		p.parts++
		if p.parts > MaxParts {
			return p.fault(path, errTooMany)
		}
		if p.depth > MaxDepth {
			return p.fault(path, errTooDeep)
		}
		*parts = append(*parts, node{})
		return p.node(&(*parts)[i], fmt.Sprintf("%s[%d]", path, i))
	})
}

func (p *parser) object(v reflect.Value, path string) error {
	fields := fieldsOf(v.Type())
	lines := p.source.lines
	within := strings.TrimPrefix(path[len(p.source.path):], ".")
	opened := func() {
		if lines[within] == 0 {
			lines[within] = p.line
		}
	}
	defer opened() // An empty object has a line too.
	return p.sequence(path, '{', "an object, such as {}", func(int) error {
		opened()
		key, err := scalar[string](&p.scanner, path, "a key")
		if err != nil {
			return err
		}
		i := slices.IndexFunc(fields, func(f field) bool { return strings.EqualFold(f.key, key) })
		if i < 0 {
			return p.fault(path, unknownKey(key, fields))
		}
		key = fields[i].key
		if first := lines[join(within, key)]; first != 0 {
			return p.fault(join(path, key), fmt.Errorf("it is given twice, first on line %d", first))
		}
		lines[join(within, key)] = p.line
		return p.value(v.Field(fields[i].index), join(path, key))
	})
}

func unknownKey(key string, fields []field) error {
	if len(fields) == 0 {
		return fmt.Errorf("unknown key %.40q; there are no keys here", key)
	}
	var keys []string
	for _, f := range fields {
		keys = append(keys, f.key)
	}
	return fmt.Errorf("unknown key %.40q; the keys here are %s", key, strings.Join(keys, ", "))
}

func (p *parser) value(v reflect.Value, path string) error {
	switch target := v.Addr().Interface().(type) {
	case *[]node:
		return p.partList(target, path)
	case *versionNumber:
		return p.version(target, path)
	case *components.Name:
		return p.name(target, path)
	case *colour:
		return p.colour(target, path)
	case *components.Locks:
		return p.locks(target, path)
	case *mgl64.Quat:
		var q mgl64.Vec4
		err := p.array(reflect.ValueOf(&q).Elem(), path)
		*target = q.Quat()
		return err
	case *bool:
		var err error
		*target, err = scalar[bool](&p.scanner, path, "true or false")
		return err
	}
	switch t := v.Type(); {
	case words[t] != nil:
		i, err := p.word(words[t], path)
		v.SetUint(uint64(i))
		return err
	case isOptional(t):
		v.Field(1).SetBool(true)
		return p.value(v.Field(0), path)
	case t.Kind() == reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		return p.value(v.Elem(), path)
	case t.Kind() == reflect.Struct:
		return p.object(v, path)
	case t.Kind() == reflect.Array:
		return p.array(v, path)
	case t.Kind() == reflect.Slice:
		return p.sequence(path, '[', "a list", func(i int) error {
			v.Grow(1)
			v.SetLen(i + 1)
			return p.value(v.Index(i), fmt.Sprintf("%s[%d]", path, i))
		})
	}
	return p.number(v, path)
}

func (p *parser) array(v reflect.Value, path string) error {
	want := fmt.Sprintf("a list of %d numbers", v.Len())
	count := 0
	err := p.sequence(path, '[', want, func(i int) error {
		count++
		if i == v.Len() {
			return p.fault(path, fmt.Errorf("it is too long; it must be %s", want))
		}
		return p.number(v.Index(i), path)
	})
	if err == nil && count < v.Len() {
		return p.fault(path, fmt.Errorf("it is too short; it must be %s", want))
	}
	return err
}
