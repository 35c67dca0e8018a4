// Package overlay has arrays that never change, of which an edited copy costs only what the edit touches.
//
// An array is a plain slice with some pages laid over it. A tree of four levels leads to those, and a copy shares
// every page and branch that it does not change. An array that was never edited has no tree, and reads as a slice does.
package overlay

import (
	"iter"
	"unsafe"
)

// How many items there are below each level of the tree.
const (
	fanOut     = 64
	pageSpan   = 8
	lowSpan    = fanOut * pageSpan
	middleSpan = fanOut * lowSpan
	highSpan   = fanOut * middleSpan
)

// MaxLen is the most items that an array can have.
const MaxLen = fanOut * highSpan

type (
	page[T any]   = [pageSpan]T
	low[T any]    = [fanOut]*page[T]
	middle[T any] = [fanOut]*low[T]
	high[T any]   = [fanOut]*middle[T]
	top[T any]    = [fanOut]*high[T]
)

// Array is a list of items. The zero value holds zeros, as many as are asked for, and takes no memory for them.
type Array[T any] struct {
	base []T
	top  *top[T]
}

// Of returns an array that keeps a slice.
func Of[T any](base []T) Array[T] { return Array[T]{base: base} }

// path is the way down to a page. It is nil from where the tree ends.
type path[T any] struct {
	high   *high[T]
	middle *middle[T]
	low    *low[T]
	page   *page[T]
}

// place returns which child of a branch leads to an item, if each has a span of items below it.
func place(i, span int) uint { return uint(i) / uint(span) % fanOut }

func below[T any](branch *[fanOut]*T, i, span int) *T {
	if branch == nil {
		return nil
	}
	return branch[place(i, span)]
}

func (a *Array[T]) pathTo(i int) (p path[T]) {
	p.high = below(a.top, i, highSpan)
	p.middle = below(p.high, i, middleSpan)
	p.low = below(p.middle, i, lowSpan)
	p.page = below(p.low, i, pageSpan)
	return p
}

// At returns an item of an array that was made by [Of]. Nothing may change it.
func (a *Array[T]) At(i int) *T {
	if a.top == nil {
		return &a.base[i]
	}
	return a.find(i)
}

// find returns nil for an item that is neither in a page nor in the slice.
func (a *Array[T]) find(i int) *T {
	switch found := a.pathTo(i).page; {
	case found != nil:
		return &found[i%pageSpan]
	case i < len(a.base):
		return &a.base[i]
	}
	return nil
}

// Get returns an item of any array.
func (a *Array[T]) Get(i int) (item T) {
	if found := a.find(i); found != nil {
		return *found
	}
	return item
}

// Blank reports whether the array is the zero value.
func (a *Array[T]) Blank() bool { return a.top == nil && a.base == nil }

// Unshared yields, in order, the places below a length at which two arrays may differ. If they are edits of one
// original it passes over all that they share.
func (a *Array[T]) Unshared(other *Array[T], length int) iter.Seq[int] {
	related := unsafe.SliceData(a.base) == unsafe.SliceData(other.base)
	return func(yield func(int) bool) {
		for i := 0; i < length; {
			if related && i%pageSpan == 0 {
				if span := a.pathTo(i).shared(other.pathTo(i)); span > 0 {
					i += span
					continue
				}
			}
			if !yield(i) {
				return
			}
			i++
		}
	}
}

// shared returns the span of the first branch or page that two paths have in common, or zero.
func (p path[T]) shared(q path[T]) int {
	switch {
	case p.high == q.high:
		return highSpan
	case p.middle == q.middle:
		return middleSpan
	case p.low == q.low:
		return lowSpan
	case p.page == q.page:
		return pageSpan
	}
	return 0
}

// Draft is a copy of an array that is being edited.
type Draft[T any] struct {
	Array[T] // as it is so far
	original Array[T]
}

// Edit returns a draft, whose changes leave a as it is.
func (a *Array[T]) Edit() Draft[T] { return Draft[T]{Array: *a, original: *a} }

// Set changes an item.
func (d *Draft[T]) Set(i int, item T) {
	shared := d.original.pathTo(i)
	top := own(&d.top, d.original.top)
	high := own(&top[place(i, highSpan)], shared.high)
	middle := own(&high[place(i, middleSpan)], shared.middle)
	low := own(&middle[place(i, lowSpan)], shared.low)
	slot := &low[place(i, pageSpan)]
	isNew := *slot == nil
	page := own(slot, shared.page)
	if first := i - i%pageSpan; isNew && first < len(d.base) {
		copy(page[:], d.base[first:])
	}
	page[i%pageSpan] = item
}

// own returns what a slot points to, after it has made that a copy if it was shared or nil.
func own[T any](slot **T, shared *T) *T {
	if *slot == shared {
		*slot = new(T)
		if shared != nil {
			**slot = *shared
		}
	}
	return *slot
}
