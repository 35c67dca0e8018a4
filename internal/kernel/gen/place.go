package main

import (
	"go/types"
	"slices"
)

// value is what an expression yields while tracing:
//
//	*node      a float32 or a bool for each lane
//	int, bool  known while compiling
//	[]value    a struct, an array or several results; never changed once made
//	place      a pointer
//	laneIndex  the lane
type value any

type laneIndex struct{}

// place is something that can be assigned to or pointed at.
type place interface {
	get() value
	set(v value)
	// child returns field or element i.
	child(i value) place
}

// variable is a local variable, or with a path a part of one.
type variable struct {
	root *value
	path []int
	mask *node // the lanes that were running where it was declared
}

func (v variable) get() value {
	current := *v.root
	for _, i := range v.path {
		current = current.([]value)[i]
	}
	return current
}

func (v variable) set(to value) { *v.root = replace(*v.root, v.path, to) }

func replace(whole value, path []int, to value) value {
	if len(path) == 0 {
		return to
	}
	parts := slices.Clone(whole.([]value))
	parts[path[0]] = replace(parts[path[0]], path[1:], to)
	return parts
}

func (v variable) child(i value) place {
	v.path = append(slices.Clone(v.path), i.(int))
	return v
}

// memory is reached from one of the kernel's parameters.
type memory struct {
	program *program
	typ     types.Type
	at      address
	perLane bool     // at is the start of an array that the lane indexes
	through *address // if not nil, at.offset is within the records that these pointers reach
}

var sizes = types.SizesFor("gc", "amd64")

// members returns the types of a struct's fields or an array's elements, and their offsets.
func members(typ types.Type) (list []types.Type, offsets []int64) {
	switch t := typ.Underlying().(type) {
	case *types.Struct:
		for field := range t.Fields() {
			list = append(list, field.Type())
		}
		offsets = sizes.Offsetsof(slices.Collect(t.Fields()))
	case *types.Array:
		for i := range t.Len() {
			list = append(list, t.Elem())
			offsets = append(offsets, i*sizes.Sizeof(t.Elem()))
		}
	}
	return list, offsets
}

func (m memory) child(i value) place {
	list, offsets := members(m.typ)
	if i == (laneIndex{}) {
		m.typ = list[0]
		m.program.use(m.at.parameter, sizes.Sizeof(m.typ))
		m.perLane = true
	} else {
		m.typ = list[i.(int)]
		m.at.offset += offsets[i.(int)]
	}
	return m
}

func (m memory) get() value {
	if pointer, ok := m.typ.(*types.Pointer); ok {
		if !m.perLane || sizes.Sizeof(pointer.Elem())%16 != 0 {
			panic("a pointer must be indexed by the lane and reach whole rows of 16 bytes")
		}
		return memory{program: m.program, typ: pointer.Elem(), through: &m.at}
	}
	if list, _ := members(m.typ); list != nil {
		parts := make([]value, len(list))
		for i := range parts {
			parts[i] = m.child(i).get()
		}
		return parts
	}
	switch {
	case m.through != nil:
		return m.program.records.gather(recordPart{*m.through, m.at.offset})
	case m.perLane:
		return m.program.load(m.at)
	}
	m.program.use(m.at.parameter, 0)
	return m.program.add(node{op: opBroadcast, at: m.at})
}

func (m memory) set(v value) {
	if parts, ok := v.([]value); ok {
		for i, part := range parts {
			m.child(i).set(part)
		}
		return
	}
	switch {
	case m.through != nil:
		m.program.records.scatter(recordPart{*m.through, m.at.offset}, v.(*node))
	case m.perLane:
		m.program.store(m.at, v.(*node))
	default:
		panic("a kernel cannot change what all lanes share")
	}
}
