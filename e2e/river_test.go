package e2e_test

import (
	"context"
	"image"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	c "github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/buoyancy"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/clinker-physics/clinker/viewer"
)

// blue returns the share of the picture between the panels that is plainly more blue than red.
func blue(picture image.Image) (share float64) {
	for i := range 700 * 600 {
		r, _, b, _ := picture.At(290+i%700, 60+i/700).RGBA()
		if b > r+0x1000 {
			share += 1.0 / (700 * 600)
		}
	}
	return share
}

func TestRiverIsDrawnUntilItIsRemoved(t *testing.T) {
	point := func(x, y, z, width float64) c.RiverPoint {
		return c.RiverPoint{Position: [3]float64{x, y, z}, Width: width, Speed: 2}
	}
	w := physicstest.New(t, physics.Config{Workers: 1})
	w.Spawn(c.Box(40, 1, 40), c.At(-20, -0.8, 0), c.Collider{}, c.Appearance{Color: c.Some[uint32](0x90783c)})
	w.Spawn(c.Water{Waves: buoyancy.Sea(0.1, 0)})
	upper := w.Spawn(c.Water{}, c.River{Points: [c.MaxRiverPoints]c.RiverPoint{point(-40, 3, 25, 6), point(-25, 2, 0, 6), point(-8, 1.4, -5, 8)}})
	lower := w.Spawn(c.Water{}, c.River{Points: [c.MaxRiverPoints]c.RiverPoint{point(-8, 1.4, -5, 8), point(8, 0.7, 8, 8), point(28, 0, 8, 12)}})
	w.Spawn(c.Body{}, c.At(-25, 2, 0), c.Box(1, 0.25, 0.5), c.Mass{Density: 500}, c.Buoyant{})
	view := viewer.New(w.Engine, w.Schedule, viewer.Config{Water: w.Buoyancy})
	server := httptest.NewServer(view)
	defer server.Close()
	defer view.Close()
	ctx, stop := context.WithCancel(t.Context())
	var ticking sync.WaitGroup
	defer ticking.Wait()
	defer stop()
	var drain atomic.Bool
	ticking.Go(func() {
		for ; ctx.Err() == nil; time.Sleep(50 * time.Millisecond) {
			if drain.Swap(false) {
				w.RemoveEntity(upper)
				w.RemoveEntity(lower)
			}
			view.Update(w.World)
		}
	})

	b := open(t, server.URL)
	// From high above.
	b.eval(`by("view").dispatchEvent(new WheelEvent("wheel", {deltaY: 1250}))`)
	b.eval(`by("view").dispatchEvent(new PointerEvent("pointermove", {buttons: 1, movementX: -150, movementY: 150}))`)
	flowing := blue(b.showOverlays(""))
	b.picture("river")
	drain.Store(true)
	time.Sleep(time.Second)
	drained := blue(b.showOverlays(""))
	if flowing-drained < 0.05 {
		t.Errorf("%.3f of the picture is water with the river, and %.3f without", flowing, drained)
	}
}
