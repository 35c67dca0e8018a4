package main

import (
	"fmt"
	"slices"
	"strings"
)

// Homes that are not reached from a parameter.
const (
	stack     = 3
	constants = 4
)

const vectorBytes = 32

// allocator assigns registers to straight-line code by Belady's rule: when none
// is free, it gives up the value whose next use is farthest off.
type allocator struct {
	target    target
	constants *constantPool
	text      strings.Builder
	uses      map[*node][]int // the positions still to come
	held      []*node         // by register
	home      map[*node]address
	slots     []*node // by place on the stack
	pointers  *address
}

func allocate(nodes []*node, t target, pool *constantPool) (body string, slots int) {
	a := &allocator{
		target:    t,
		constants: pool,
		uses:      map[*node][]int{},
		held:      make([]*node, t.traits().registers),
		home:      map[*node]address{},
	}
	for position, n := range nodes {
		for _, arg := range n.args {
			if arg != nil {
				a.uses[arg] = append(a.uses[arg], position)
			}
		}
	}
	for _, n := range nodes {
		switch n.op {
		case opConstant:
			a.home[n] = pool.place(n.bits)
		case opLoad, opBroadcast:
			a.home[n] = n.at
		case opStore:
			a.emitStore(n)
		case opSpill:
			a.spill(slices.Index(a.held, n.args[0]))
			a.release(n.args)
		default:
			a.emit(n)
		}
	}
	return a.text.String(), len(a.slots)
}

func (a *allocator) emit(n *node) {
	if n.reachesRecords() && (a.pointers == nil || *a.pointers != n.part.pointers) {
		a.pointers = &n.part.pointers
		a.text.WriteString(a.target.usePointers(n.part.pointers))
	}
	args := n.args
	// Only the second argument may stay in memory, and these two commute.
	if (n.op == opAdd || n.op == opMul) && !slices.Contains(a.held, args[0]) {
		args[0], args[1] = args[1], args[0]
	}
	var registers [3]int
	var home address
	for i, arg := range args {
		switch {
		case arg == nil:
		case i == 1 && a.target.readsMemory(n.op) && arg.op != opBroadcast && !slices.Contains(a.held, arg):
			registers[i] = -1
			home = a.home[arg]
		default:
			registers[i] = a.fetch(arg, args)
		}
	}
	result := 0
	if n.hasResult() {
		result = a.free(args, true)
	}
	a.text.WriteString(a.target.compute(n, result, registers, home))
	a.release(args)
	if n.hasResult() {
		a.held[result] = n
	}
}

func (a *allocator) emitStore(n *node) {
	for value, home := range a.home { // At most one value lives at the address.
		if home == n.at {
			if len(a.uses[value]) > 0 {
				a.fetch(value, n.args)
			}
			delete(a.home, value)
			break
		}
	}
	value := n.args[0]
	a.text.WriteString(a.target.store(a.fetch(value, n.args), n.at))
	if _, inMemory := a.home[value]; !inMemory {
		a.home[value] = n.at
	}
	a.release(n.args)
}

// fetch returns the register that holds value, and loads it if none does.
func (a *allocator) fetch(value *node, keep [3]*node) int {
	register := slices.Index(a.held, value)
	if register < 0 {
		register = a.free(keep, false)
		a.held[register] = value
		a.text.WriteString(a.target.load(register, value, a.home[value]))
	}
	return register
}

// free returns a register that may be overwritten. It spares the arguments of the
// current operation, except that a result may replace one at its last use.
func (a *allocator) free(args [3]*node, forResult bool) int {
	victim := -1
	for register, value := range a.held {
		isArgument := slices.Contains(args[:], value)
		switch {
		case value == nil, forResult && isArgument && len(a.uses[value]) == 1:
			return register
		case !isArgument && (victim < 0 || a.uses[value][0] > a.uses[a.held[victim]][0]):
			victim = register
		}
	}
	a.spill(victim)
	a.held[victim] = nil
	return victim
}

// spill gives the value in a register a home on the stack, unless it has a home.
func (a *allocator) spill(register int) {
	value := a.held[register]
	_, inMemory := a.home[value]
	if inMemory {
		return
	}
	slot := slices.Index(a.slots, nil)
	if slot < 0 {
		slot = len(a.slots)
		a.slots = append(a.slots, nil)
	}
	a.slots[slot] = value
	a.home[value] = address{parameter: stack, offset: int64(slot) * a.target.traits().slotBytes}
	a.text.WriteString(a.target.store(register, a.home[value]))
}

// release counts one use of each argument, and forgets those that have no more.
func (a *allocator) release(args [3]*node) {
	for _, arg := range args {
		if arg == nil {
			continue
		}
		a.uses[arg] = a.uses[arg][1:]
		if len(a.uses[arg]) == 0 {
			for _, list := range [][]*node{a.held, a.slots} {
				if i := slices.Index(list, arg); i >= 0 {
					list[i] = nil
				}
			}
		}
	}
}

// constantPool holds each constant as a whole vector, so that it can be an operand.
type constantPool struct{ bits []uint32 }

func (c *constantPool) place(bits uint32) address {
	if !slices.Contains(c.bits, bits) {
		c.bits = append(c.bits, bits)
	}
	return address{constants, int64(slices.Index(c.bits, bits)) * vectorBytes}
}

func (c *constantPool) data() string {
	var text strings.Builder
	text.WriteString("\n")
	for i, bits := range c.bits {
		for offset := 0; offset < vectorBytes; offset += 8 {
			fmt.Fprintf(&text, "DATA constants<>+%d(SB)/8, $0x%08x%08[2]x\n", i*vectorBytes+offset, bits)
		}
	}
	fmt.Fprintf(&text, "GLOBL constants<>(SB), RODATA|NOPTR, $%d\n", len(c.bits)*vectorBytes)
	return text.String()
}
