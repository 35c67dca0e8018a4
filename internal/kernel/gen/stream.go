package main

import (
	"go/types"
	"slices"
)

const lineBytes = 64

// stream describes a kernel that is run on one batch after another. Its first parameter is the batch, with a field
// Next that points at the one after it or is nil. Its second is the batch's rows, which the next batch's follow in memory.
type stream struct {
	next      int64 // the offset of that field
	rowsBytes int64
}

// streamOf returns nil for a kernel whose first parameter has no such field.
func streamOf(parameters []*types.Var) *stream {
	batch := parameters[0].Type()
	fields, ok := batch.(*types.Pointer).Elem().Underlying().(*types.Struct)
	if !ok || len(parameters) < 2 {
		return nil
	}
	all := slices.Collect(fields.Fields())
	i := slices.IndexFunc(all, func(f *types.Var) bool { return f.Name() == "Next" && types.Identical(f.Type(), batch) })
	if i < 0 {
		return nil
	}
	return &stream{next: sizes.Offsetsof(all)[i], rowsBytes: sizes.Sizeof(parameters[1].Type().(*types.Pointer).Elem())}
}

// prefetch adds a prefetch of each cache line that the kernel will need for the next batch. They are spread evenly:
// a kernel mostly waits on its own arithmetic, so they cost nothing there, and in a burst they would fill the queue of misses.
func (s *stream) prefetch(nodes []*node, lanes int) []*node {
	var wanted []*node
	seen := map[node]bool{}
	want := func(n node) {
		if !seen[n] {
			seen[n] = true
			wanted = append(wanted, &n)
		}
	}
	for _, n := range nodes {
		switch {
		case (n.op == opLoad || n.op == opStore) && n.at.parameter == 1:
			want(node{op: opPrefetch, at: address{1, (n.at.offset + s.rowsBytes) &^ (lineBytes - 1)}})
		case n.op == opLoadRow && n.part.pointers.parameter == 0:
			for lane := range lanes {
				want(node{op: opPrefetchRecord, part: recordPart{n.part.pointers, n.part.offset &^ (lineBytes - 1)}, lane: lane})
			}
		}
	}
	var mixed []*node
	placed := 0
	for i, n := range nodes {
		due := len(wanted) * (i + 1) / len(nodes)
		mixed = append(append(mixed, wanted[placed:due]...), n)
		placed = due
	}
	return mixed
}
