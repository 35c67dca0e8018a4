package query

import (
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/collide"
)

type scratch struct {
	collide.Scratch
	floors, local []floor
	bodies        []*body.Body
	parts         []*body.Part
	pieces        []collide.Convex
}

// scratches is a free list. A sync.Pool would lose them to the collector, and a tick would then allocate.
var scratches = make(chan *scratch, 64)

func takeScratch() *scratch {
	select {
	case s := <-scratches:
		return s
	default:
		return new(scratch)
	}
}

func returnScratch(scratch *scratch) {
	select {
	case scratches <- scratch:
	default:
	}
}
