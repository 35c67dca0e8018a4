package contact

import (
	"math/bits"
	"sync"
)

// slab hands out small slices cut from large ones and takes them back, so that
// contacts can come and go without allocating.
type slab[T any] struct {
	lock  sync.Mutex
	fresh []T
	made  int
	spare [32][][]T // by the logarithm of their capacity
}

// resize returns a slice of length n with undefined contents: s itself if it has room.
func (p *slab[T]) resize(s []T, n int) []T {
	if n <= cap(s) {
		return s[:n]
	}
	p.release(s)
	p.lock.Lock()
	defer p.lock.Unlock()
	class := bits.Len(uint(n - 1))
	if last := len(p.spare[class]) - 1; last >= 0 {
		s = p.spare[class][last]
		p.spare[class] = p.spare[class][:last]
		return s[:n]
	}
	size := 1 << class
	for larger := class + 1; len(p.fresh) < size && larger < len(p.spare); larger++ {
		if last := len(p.spare[larger]) - 1; last >= 0 {
			p.fresh = p.spare[larger][last][:1<<larger]
			p.spare[larger] = p.spare[larger][:last]
		}
	}
	if len(p.fresh) < size {
		p.fresh = make([]T, max(size, 64, p.made/8))
		p.made += len(p.fresh)
	}
	s = p.fresh[:n:size]
	p.fresh = p.fresh[size:]
	return s
}

func (p *slab[T]) append(s []T, value T) []T {
	if len(s) == cap(s) {
		grown := p.resize(nil, len(s)+1)
		copy(grown, s)
		p.release(s)
		s = grown[:len(s)]
	}
	return append(s, value)
}

func (p *slab[T]) release(s []T) {
	if cap(s) == 0 {
		return
	}
	clear(s[:cap(s)])
	class := bits.Len(uint(cap(s) - 1))
	p.lock.Lock()
	p.spare[class] = append(p.spare[class], s)
	p.lock.Unlock()
}
