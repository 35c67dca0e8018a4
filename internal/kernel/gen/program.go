package main

import (
	"math"
	"slices"
)

type op int

const (
	// Values that lie in memory until they are needed.
	opConstant  op = iota
	opLoad         // one number for each lane
	opBroadcast    // one number for all lanes

	opAdd
	opSub
	opMul
	opDiv
	opSqrt
	opLesser
	opGreater
	opLess
	opLessEqual
	opEqual
	opAnd
	opOr
	opXor
	opSelect // mask, then, else

	// Gathers and scatters work on groups of four lanes. A row is 16 bytes of the
	// record of one lane in each group, and four rows are transposed into fields.
	opLoadRow
	opZipLow
	opZipHigh
	opJoinLow
	opJoinHigh

	// Effects.
	opStore
	opStoreRow
	opReturn // a bool, as one bit for each lane
)

// address is an offset from one of the kernel's parameters.
type address struct {
	parameter int
	offset    int64
}

// row is 16 bytes of each record that an array of pointers reaches.
type row struct {
	pointers address
	offset   int64
}

// node is one vector operation, and its result.
type node struct {
	op   op
	args [3]*node
	bits uint32  // of a constant
	at   address // of a load or a store
	row  row
	lane int // within its group of four
}

// hasResult reports whether the node leaves a value in a register.
func (n *node) hasResult() bool { return n.op < opStore }

// program is a kernel as straight-line code.
type program struct {
	nodes []*node
	// strides holds how many bytes lie between a parameter's lanes: 4 for numbers, 8 for pointers, and 0 if
	// all lanes share it. A narrow target advances each parameter by that from one half of a batch to the next.
	strides map[int]int64

	known     map[node]*node    // so that nothing is computed twice
	stored    map[address]*node // so that nothing is read back
	rows      map[row]*[4]*node // the current fields of each row
	scattered []row
}

func newProgram() *program {
	return &program{strides: map[int]int64{}, known: map[node]*node{}, stored: map[address]*node{}, rows: map[row]*[4]*node{}}
}

func (p *program) use(parameter int, stride int64) {
	known, used := p.strides[parameter]
	if used && known != stride {
		panic("a parameter holds numbers for each lane, pointers for each lane, or what all lanes share, and no mix of them")
	}
	p.strides[parameter] = stride
}

func (p *program) add(n node) *node {
	if old := p.known[n]; old != nil {
		return old
	}
	p.known[n] = &n
	p.nodes = append(p.nodes, &n)
	return &n
}

func (p *program) apply(op op, args ...*node) *node {
	n := node{op: op}
	copy(n.args[:], args)
	return p.add(n)
}

func (p *program) bits(bits uint32) *node   { return p.add(node{op: opConstant, bits: bits}) }
func (p *program) constant(x float32) *node { return p.bits(math.Float32bits(x)) }

func (p *program) load(at address) *node {
	if value := p.stored[at]; value != nil {
		return value
	}
	return p.add(node{op: opLoad, at: at})
}

func (p *program) store(at address, value *node) {
	p.stored[at] = value
	p.nodes = append(p.nodes, &node{op: opStore, at: at, args: [3]*node{value}})
}

// field returns where the current value of a gathered field is kept.
func (p *program) field(pointers address, offset int64) (row, **node) {
	r := row{pointers, offset &^ 15}
	if p.rows[r] == nil {
		var loaded [4]*node
		for lane := range loaded {
			loaded[lane] = p.add(node{op: opLoadRow, row: r, lane: lane})
		}
		fields := p.transpose(loaded)
		p.rows[r] = &fields
	}
	return r, &p.rows[r][offset%16/4]
}

func (p *program) gather(pointers address, offset int64) *node {
	_, field := p.field(pointers, offset)
	return *field
}

func (p *program) scatter(pointers address, offset int64, value *node) {
	r, field := p.field(pointers, offset)
	*field = value
	if !slices.Contains(p.scattered, r) {
		p.scattered = append(p.scattered, r)
	}
}

func (p *program) transpose(in [4]*node) [4]*node {
	low01, low23 := p.apply(opZipLow, in[0], in[1]), p.apply(opZipLow, in[2], in[3])
	x, y := p.apply(opJoinLow, low01, low23), p.apply(opJoinHigh, low01, low23)
	high01, high23 := p.apply(opZipHigh, in[0], in[1]), p.apply(opZipHigh, in[2], in[3])
	return [4]*node{x, y, p.apply(opJoinLow, high01, high23), p.apply(opJoinHigh, high01, high23)}
}

// finish writes back the changed rows, and drops the operations that have no effect.
func (p *program) finish() {
	for _, r := range p.scattered {
		for lane, value := range p.transpose(*p.rows[r]) {
			p.nodes = append(p.nodes, &node{op: opStoreRow, row: r, lane: lane, args: [3]*node{value}})
		}
	}
	needed := map[*node]bool{}
	for _, n := range slices.Backward(p.nodes) {
		if !n.hasResult() || needed[n] {
			needed[n] = true
			for _, arg := range n.args {
				needed[arg] = true
			}
		}
	}
	p.nodes = slices.DeleteFunc(p.nodes, func(n *node) bool { return !needed[n] })
}
