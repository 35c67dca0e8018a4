package main

// target prints operations for one instruction set.
type target interface {
	traits() traits
	// readsMemory reports whether the second argument of op may stay in memory.
	readsMemory(op op) bool
	load(to int, value *node, from address) string
	store(from int, to address) string
	// usePointers prepares for records to be loaded and stored through an array of pointers.
	usePointers(at address) string
	// compute prints n. An argument of −1 is in memory, at home.
	compute(n *node, result int, args [3]int, home address) string
	function(f *function) string
}

// traits is what the passes need to know of a target.
type traits struct {
	arch       string
	release    string // the build tag of the first Go that assembles it; empty for any
	registers  int
	slotBytes  int64 // of a vector on the stack
	byField    bool  // It cannot transpose rows, so it gathers and scatters each field.
	anchors    bool  // Another compiler will reorder its output: see [anchor].
	prefetches int   // the lanes whose records one pass prefetches; 0 if it cannot
	immediates bool  // Its constants are in the instructions, and not in a pool.
}

// constraint adds the release, if one is needed, to a build constraint.
func (t traits) constraint(tag string) string {
	if t.release == "" {
		return tag
	}
	return t.release + " && " + tag
}

// function is a kernel whose operations have been printed.
type function struct {
	kernel
	body    string
	slots   int // vectors on the stack
	strides map[int]int64
}
