package main

import (
	"io"
	"net/http/httptest"
	"testing"
	"time"

	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/clinker-physics/clinker/viewer"
	"github.com/coder/websocket"
	"github.com/mlange-42/arche/ecs"
)

// BenchmarkViewerOnPile reports the time that an attached viewer adds, as a share of the ticks that it wraps.
func BenchmarkViewerOnPile(b *testing.B) {
	w, err := build(pile(16, 16), physics.Config{Workers: 1})
	if err != nil {
		b.Fatal(err)
	}
	var ticking time.Duration
	view := viewer.New(w.engine, clinker.SystemFunc(func(*ecs.World) {
		start := time.Now()
		w.tick()
		ticking += time.Since(start)
	}), viewer.Config{})
	server := httptest.NewServer(view)
	defer server.Close()
	defer view.Close()
	socket, _, err := websocket.Dial(b.Context(), server.URL+"/live", nil)
	if err != nil {
		b.Fatal(err)
	}
	go func() { _, _ = io.Copy(io.Discard, websocket.NetConn(b.Context(), socket, websocket.MessageBinary)) }()
	for b.Loop() {
		view.Update(&w.World)
	}
	b.ReportMetric(100*(b.Elapsed()-ticking).Seconds()/ticking.Seconds(), "%-added")
}
