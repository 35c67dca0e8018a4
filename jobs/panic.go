package jobs

import (
	"fmt"
	"runtime/debug"
	"sync/atomic"
)

// Panic is the value with which a waiter panics when a job has panicked.
type Panic struct {
	Value any    // What the job panicked with.
	Stack []byte // The job's stack at that moment.
}

// Error gives the value and the stack.
func (p *Panic) Error() string { return fmt.Sprintf("job panicked: %v\n\n%s", p.Value, p.Stack) }

// Unwrap returns the value if it is an error.
func (p *Panic) Unwrap() error {
	err, _ := p.Value.(error)
	return err
}

// failure carries the first panic of a set of jobs to their waiter.
type failure struct{ first atomic.Pointer[Panic] }

// catch must be deferred directly.
func (f *failure) catch() {
	value := recover()
	if value == nil {
		return
	}
	p, nested := value.(*Panic)
	if !nested {
		p = &Panic{value, debug.Stack()}
	}
	f.first.CompareAndSwap(nil, p)
}

func (f *failure) rethrow() {
	if p := f.first.Load(); p != nil {
		f.first.Store(nil)
		panic(p)
	}
}
