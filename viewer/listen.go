package viewer

import (
	"context"
	"errors"
	"net"
	"net/http"
	"os/exec"
	"runtime"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"
)

// Listener is an address to show a viewer at, for a program that has no server or game loop of its own.
type Listener struct {
	listener net.Listener
	address  string // as it was asked for
}

// Listen takes an address such as "127.0.0.1:7417". Port 0 is any that is free.
func Listen(address string) (*Listener, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	return &Listener{listener: listener, address: address}, nil
}

// Hosts returns the names that [Config.Hosts] needs for this address.
func (l *Listener) Hosts() []string {
	asked, _, _ := net.SplitHostPort(l.address)
	resolved, _, _ := net.SplitHostPort(l.listener.Addr().String())
	return []string{asked, resolved}
}

// URL returns where a browser finds the page.
func (l *Listener) URL() string {
	return "http://" + reachableAt(l.listener.Addr().(*net.TCPAddr)) + "/"
}

// reachableAt returns an address to give a browser. That of every interface is none that it could ask for.
func reachableAt(address *net.TCPAddr) string {
	if address.IP.IsUnspecified() {
		return net.JoinHostPort("localhost", strconv.Itoa(address.Port))
	}
	return address.String()
}

// OpenBrowser starts the user's browser on the page, and does not wait for it.
func (l *Listener) OpenBrowser() error {
	command := exec.Command("xdg-open", l.URL())
	switch runtime.GOOS {
	case "darwin":
		command = exec.Command("open", l.URL())
	case "windows":
		command = exec.Command("rundll32", "url.dll,FileProtocolHandler", l.URL())
	}
	err := command.Start()
	if err != nil {
		return err
	}
	go func() { _ = command.Wait() }()
	return nil
}

// Close gives the address up. It is needed only if [Listener.Run] is never called.
func (l *Listener) Close() error { return l.listener.Close() }

// Run serves a viewer, and updates it in real time on the caller's goroutine. When the context ends it closes the
// viewer and the listener, and returns nil.
func (l *Listener) Run(ctx context.Context, view *Viewer) error {
	server := &http.Server{Handler: view, ReadHeaderTimeout: 10 * time.Second}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		err := server.Serve(l.listener)
		if errors.Is(err, http.ErrServerClosed) {
			return nil
		}
		return err
	})
	ticker := time.NewTicker(time.Duration(view.engine.TimeStep() * float64(time.Second)))
	defer ticker.Stop()
	for ctx.Err() == nil {
		view.Update(view.engine.World())
		<-ticker.C
	}
	view.Close()
	return errors.Join(server.Close(), group.Wait())
}
