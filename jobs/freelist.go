package jobs

import "sync"

// freeList recycles records. Unlike a sync.Pool it keeps them through a
// garbage collection, so a steady load never allocates.
type freeList[T any] struct {
	lock  sync.Mutex
	spare []*T
}

func (f *freeList[T]) get() *T {
	f.lock.Lock()
	defer f.lock.Unlock()
	n := len(f.spare)
	if n == 0 {
		return new(T)
	}
	record := f.spare[n-1]
	f.spare = f.spare[:n-1]
	return record
}

func (f *freeList[T]) put(record *T) {
	f.lock.Lock()
	f.spare = append(f.spare, record)
	f.lock.Unlock()
}
