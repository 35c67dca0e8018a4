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

	opGather // one field, without a transposition

	// Effects.
	opStore
	opStoreRow
	opScatter
	opPrefetch       // a line of a parameter
	opPrefetchRecord // a line of one lane's record in the next batch
	opSpill          // to the stack, though the value keeps its register
	opReturn         // a bool, as one bit for each lane
)

// address is an offset from one of the kernel's parameters.
type address struct {
	parameter int
	offset    int64
}

// node is one vector operation, and its result.
type node struct {
	op   op
	args [3]*node
	bits uint32  // of a constant
	at   address // of a load or a store
	part recordPart
	lane int // within its group of four
}

// liesInMemory reports whether the node is only loaded where it is used.
func (n *node) liesInMemory() bool { return n.op <= opBroadcast }

// reachesRecords reports whether the node goes through an array of pointers.
func (n *node) reachesRecords() bool {
	return n.op == opLoadRow || n.op == opStoreRow || n.op == opGather || n.op == opScatter
}

// hasResult reports whether the node leaves a value in a register.
func (n *node) hasResult() bool { return n.op < opStore }

// program is a kernel as straight-line code.
type program struct {
	nodes []*node
	// strides holds how many bytes lie between a parameter's lanes: 4 for numbers, 8 for pointers, and 0 if
	// all lanes share it. A narrow target advances each parameter by that from one half of a batch to the next.
	strides map[int]int64

	known   map[node]*node    // so that nothing is computed twice
	stored  map[address]*node // so that nothing is read back
	records records
}

func newProgram(byField bool) *program {
	p := &program{strides: map[int]int64{}, known: map[node]*node{}, stored: map[address]*node{}}
	if byField {
		p.records = &fieldRecords{program: p, values: map[recordPart]*node{}}
	} else {
		p.records = &rowRecords{program: p, rows: map[recordPart]*[4]*node{}}
	}
	return p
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
	p.effect(node{op: opStore, at: at}, value)
}

// effect adds an operation that writes value. Unlike a result, it is never shared with an equal one.
func (p *program) effect(n node, value *node) {
	n.args[0] = value
	p.nodes = append(p.nodes, &n)
}

// finish writes back the changed records, and drops the operations that have no effect.
func (p *program) finish() {
	p.records.writeBack()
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
