package physics

import (
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/sim"
	"github.com/clinker-physics/clinker/systems/internal/store"
	"github.com/mlange-42/arche/ecs"
)

// Feed tells a renderer, or whatever else keeps a copy of the bodies, which of them it must look at again. Bodies
// that sleep cost it next to nothing. Each reader needs its own.
type Feed struct {
	engine *Engine
	feed   sim.Feed
}

// NewFeed returns a feed to which every body is new.
func NewFeed(engine *Engine) *Feed { return &Feed{engine: engine} }

// Read is for use between ticks, as often or as seldom as you like. It calls gone for each body that has been
// removed or set aside since the last call. It then calls changed for each that is awake, and for each other that is
// new or has moved or been edited.
//
// To spread a large world over several frames, return false from changed. That body then comes again in the next
// call, and so do the rest of those that are not awake.
func (f *Feed) Read(changed func(Body) bool, gone func(ecs.Entity)) {
	f.feed.Read(f.engine.attach().Sim,
		func(b *body.Body) bool { return changed(Body{f.engine, b}) },
		func(tag body.Tag) { gone(store.EntityOf(tag)) })
}
