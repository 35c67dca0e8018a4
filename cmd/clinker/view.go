package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/systems/buoyancy"
	"github.com/clinker-physics/clinker/viewer"
)

func view(ctx context.Context, args []string, c console) error {
	s := newSource("view")
	address := s.flags.String("addr", "127.0.0.1:7417", "where to serve")
	open := s.flags.Bool("open", true, "whether to open a browser")
	waves := s.flags.Float64("waves", 0, "the height of the waves in `metres`")
	err := s.parse(args, c.out)
	if err != nil {
		return err
	}
	if !(*waves >= 0 && *waves <= 30) {
		return fmt.Errorf("-waves is %g; it must be from 0 to 30 m", *waves)
	}
	design, err := s.design(c.log)
	if err != nil {
		return err
	}
	t, err := newTank(design)
	if err != nil {
		return err
	}
	defer t.engine.Close()
	listener, err := viewer.Listen(*address)
	if err != nil {
		return fmt.Errorf("cannot serve on %s; choose another address with -addr: %w", *address, err)
	}

	sea := components.Water{Density: s.body.WaterDensity}
	if *waves > 0 {
		sea.Waves = buoyancy.Sea(*waves, 0)
	}
	page := newShow(t, sea, viewer.Config{Title: filepath.Base(s.path), Hosts: listener.Hosts()})
	_, _ = fmt.Fprintf(c.out, "Showing %s at %s (Ctrl-C ends it)\n", s.path, listener.URL())
	if *open && listener.OpenBrowser() != nil {
		_, _ = fmt.Fprintln(c.out, "No browser could be started; open that address in one.")
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	return listener.Run(ctx, page.Viewer)
}
