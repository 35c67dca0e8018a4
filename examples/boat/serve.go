package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os/exec"
	"runtime"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"
)

// reachableAt returns an address to give a browser. That of every interface is none that it could ask for.
func reachableAt(address *net.TCPAddr) string {
	if address.IP.IsUnspecified() {
		return net.JoinHostPort("localhost", strconv.Itoa(address.Port))
	}
	return address.String()
}

// serve runs the game in real time until the context ends.
func serve(ctx context.Context, h *harbour, o options, out io.Writer) error {
	listener, err := net.Listen("tcp", o.address)
	if err != nil {
		return fmt.Errorf("cannot serve on %s; choose another address with -addr: %w", o.address, err)
	}
	host, _, _ := net.SplitHostPort(o.address)
	resolved, _, _ := net.SplitHostPort(listener.Addr().String())
	g := newGame(h, host, resolved)
	url := "http://" + reachableAt(listener.Addr().(*net.TCPAddr)) + "/"
	server := &http.Server{Handler: g.view, ReadHeaderTimeout: 10 * time.Second}
	_, _ = fmt.Fprintf(out, "Sailing at %s (Ctrl-C ends it)\n", url)
	if o.open {
		openBrowser(url, out)
	}

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	group.Go(func() error {
		ticker := time.NewTicker(time.Duration(h.engine.TimeStep() * float64(time.Second)))
		defer ticker.Stop()
		for ctx.Err() == nil {
			g.view.Update(&h.world)
			<-ticker.C
		}
		g.view.Close()
		return server.Close()
	})
	return group.Wait()
}

func openBrowser(url string, out io.Writer) {
	command := exec.Command("xdg-open", url)
	switch runtime.GOOS {
	case "darwin":
		command = exec.Command("open", url)
	case "windows":
		command = exec.Command("rundll32", "url.dll,FileProtocolHandler", url)
	}
	if err := command.Start(); err != nil {
		_, _ = fmt.Fprintln(out, "No browser could be started; open that address in one.")
		return
	}
	go func() { _ = command.Wait() }()
}
