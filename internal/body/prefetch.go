package body

import (
	"unsafe"

	"github.com/clinker-physics/clinker/internal/kernel"
)

// PrefetchShape starts to fetch what the narrow phase reads.
func (b *Body) PrefetchShape() {
	kernel.PrefetchPart(b, 0, unsafe.Offsetof(b.Force))
	kernel.PrefetchPart(b, unsafe.Offsetof(b.Extent), unsafe.Sizeof(*b))
}

// Kernel returns &b.Body. Go would fetch the body to check that it is not nil, which in a long list costs more than all else.
func (b *Body) Kernel() *kernel.Body {
	return (*kernel.Body)(unsafe.Add(unsafe.Pointer(b), unsafe.Offsetof(b.Body)))
}

// PrefetchState starts to fetch a joint's anchors, impulses and bodies' addresses.
func (j *Joint) PrefetchState() {
	kernel.PrefetchPart(j, 0, unsafe.Offsetof(j.FrameA))
	kernel.PrefetchPart(j, unsafe.Offsetof(j.JointResult), unsafe.Offsetof(j.LockImpulse))
	kernel.PrefetchPart(j, unsafe.Offsetof(j.JointOptions), unsafe.Offsetof(j.BreakForce))
}
