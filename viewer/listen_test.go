package viewer

import (
	"context"
	"net"
	"net/http"
	"testing"

	"github.com/mlange-42/arche/ecs"

	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
)

func TestPrintedAddressIsOneThatTheViewerServes(t *testing.T) {
	for listening, want := range map[string]string{"::": "localhost:7417", "0.0.0.0": "localhost:7417", "::1": "[::1]:7417"} {
		got := reachableAt(&net.TCPAddr{IP: net.ParseIP(listening), Port: 7417})
		if got != want {
			t.Errorf("listening on %s, it prints %s, want %s", listening, got, want)
		}
	}
}

func TestListenerServesAndTicksUntilItsContextEnds(t *testing.T) {
	const ticks = 3
	w := physicstest.New(t, physics.Config{})
	listener, err := Listen("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	tick := clinker.SystemFunc(func(*ecs.World) {
		w.Tick(1)
		response, err := http.Head(listener.URL())
		if err != nil || response.StatusCode != http.StatusOK {
			t.Fatal(response, err)
		}
		if w.Engine.Ticks() == ticks {
			stop()
		}
	})
	err = listener.Run(ctx, New(w.Engine, tick, Config{Hosts: listener.Hosts()}))
	if err != nil || w.Engine.Ticks() != ticks {
		t.Errorf("it ended after %d ticks with %v", w.Engine.Ticks(), err)
	}
}

func TestAddressIsTakenUntilItsListenerIsClosed(t *testing.T) {
	first, err := Listen("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := first.listener.Addr().String()
	_, err = Listen(address)
	if err == nil {
		t.Fatal("two listen on", address)
	}
	_ = first.Close()
	second, err := Listen(address)
	if err != nil {
		t.Fatal(err)
	}
	_ = second.Close()
}
