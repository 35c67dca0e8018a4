package main

import "slices"

// maxDrift is how many loads and stores an operation may sink past before it is anchored.
// Under Node 20 anything from 2 to 6 runs the solver's kernels a fifth faster than no anchors do.
const maxDrift = 4

// anchor adds stores that hold a compiler of WebAssembly to the order of the operations.
//
// V8 keeps loads and stores in order, but lets arithmetic sink: counting back from the end, it puts
// an operation one step before its first user. A long run of loads thus comes ahead of all the
// arithmetic on it, and nearly every value is spilled. An operation whose result is stored cannot sink
// past that store, so this pass foresees the drift and spills a result at once where it would be large.
func anchor(nodes []*node) []*node {
	var anchored []*node
	accesses := 0            // loads and stores from here to the end
	steps := map[*node]int{} // how far from the end V8 would put each operation
	for _, n := range slices.Backward(nodes) {
		switch {
		case n.liesInMemory():
		case !n.hasResult():
			accesses += n.accesses()
			steps[n] = accesses
		case accesses-steps[n] > maxDrift:
			anchored = append(anchored, &node{op: opSpill, args: [3]*node{n}})
			accesses++
			steps[n] = accesses
			fallthrough
		default:
			accesses += n.accesses()
		}
		for _, arg := range n.args {
			if arg == nil {
				continue
			}
			steps[arg] = max(steps[arg], steps[n]+1)
			if arg.liesInMemory() {
				accesses += arg.accesses()
			}
		}
		anchored = append(anchored, n)
	}
	slices.Reverse(anchored)
	return anchored
}

// accesses is the number of WebAssembly's loads and stores that the node makes.
func (n *node) accesses() int {
	switch n.op {
	case opLoad, opBroadcast, opStore:
		return 1
	case opGather, opScatter:
		return wasmLanes
	}
	return 0
}
