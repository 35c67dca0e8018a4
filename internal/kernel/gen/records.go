package main

import "slices"

// recordPart is a row or a field of each record that an array of pointers reaches.
type recordPart struct {
	pointers address
	offset   int64
}

// records keeps the fields that a kernel reaches through arrays of pointers.
// Each is read when it is first needed, and written when the kernel ends.
type records interface {
	gather(field recordPart) *node
	scatter(field recordPart, value *node)
	writeBack()
}

// rowRecords moves rows of 16 bytes, and transposes the rows of four lanes into four fields.
type rowRecords struct {
	program *program
	rows    map[recordPart]*[4]*node // the current fields of each row
	changed []recordPart
}

// find returns a field's row, and where the field's current value is kept.
func (r *rowRecords) find(field recordPart) (row recordPart, value **node) {
	row = recordPart{field.pointers, field.offset &^ 15}
	if r.rows[row] == nil {
		var loaded [4]*node
		for lane := range loaded {
			loaded[lane] = r.program.add(node{op: opLoadRow, part: row, lane: lane})
		}
		fields := r.transpose(loaded)
		r.rows[row] = &fields
	}
	return row, &r.rows[row][field.offset%16/4]
}

func (r *rowRecords) gather(field recordPart) *node {
	_, current := r.find(field)
	return *current
}

func (r *rowRecords) scatter(field recordPart, value *node) {
	row, current := r.find(field)
	*current = value
	if !slices.Contains(r.changed, row) {
		r.changed = append(r.changed, row)
	}
}

func (r *rowRecords) writeBack() {
	for _, row := range r.changed {
		for lane, value := range r.transpose(*r.rows[row]) {
			r.program.effect(node{op: opStoreRow, part: row, lane: lane}, value)
		}
	}
}

func (r *rowRecords) transpose(in [4]*node) (out [4]*node) {
	p := r.program
	low01 := p.apply(opZipLow, in[0], in[1])
	low23 := p.apply(opZipLow, in[2], in[3])
	out[0] = p.apply(opJoinLow, low01, low23)
	out[1] = p.apply(opJoinHigh, low01, low23)
	high01 := p.apply(opZipHigh, in[0], in[1])
	high23 := p.apply(opZipHigh, in[2], in[3])
	out[2] = p.apply(opJoinLow, high01, high23)
	out[3] = p.apply(opJoinHigh, high01, high23)
	return out
}

// fieldRecords moves one number at a time, for a target that cannot shuffle two vectors.
type fieldRecords struct {
	program *program
	values  map[recordPart]*node // of the changed fields
	changed []recordPart
}

func (r *fieldRecords) gather(field recordPart) *node {
	if r.values[field] != nil {
		return r.values[field]
	}
	return r.program.add(node{op: opGather, part: field})
}

func (r *fieldRecords) scatter(field recordPart, value *node) {
	if r.values[field] == nil {
		r.changed = append(r.changed, field)
	}
	r.values[field] = value
}

func (r *fieldRecords) writeBack() {
	for _, field := range r.changed {
		r.program.effect(node{op: opScatter, part: field}, r.values[field])
	}
}
