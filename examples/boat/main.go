// Command boat sails a boat of several hundred planks through a scripted voyage, and
// prints what happened and what each tick cost. With -play it is sailed from a browser.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/clinker-physics/clinker/systems/physics"
)

type options struct {
	json, play, open bool
	address, boat    string
	unit, up         string // of a model
	parts, workers   int
	draft            float64 // m, of a model
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:], os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "boat:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out io.Writer) error {
	o, err := parse(args, out)
	if errors.Is(err, flag.ErrHelp) {
		return nil
	} else if err != nil {
		return err
	}
	d, err := designFor(o)
	if err != nil {
		return err
	}
	var problem error
	h, err := newHarbour(d, physics.Config{Workers: o.workers, OnProblem: func(p physics.Problem) { problem = p }})
	if err != nil {
		return err
	}
	defer h.engine.Close()
	if o.play {
		return serve(ctx, h, o, out) // The page lists any problems.
	}

	l := h.voyage()
	switch {
	case problem != nil:
		return problem
	case o.json:
		return json.NewEncoder(out).Encode(l)
	default:
		return l.print(out)
	}
}

func parse(args []string, out io.Writer) (o options, err error) {
	flags := flag.NewFlagSet("boat", flag.ContinueOnError)
	flags.BoolVar(&o.json, "json", false, "print one JSON object in place of the table")
	flags.IntVar(&o.parts, "parts", 500, fmt.Sprintf("the number of parts in the boat, %d to %d", fewestParts, mostParts))
	flags.IntVar(&o.workers, "workers", 0, "the number of goroutines that share a tick; 0 is one for each core")
	flags.StringVar(&o.boat, "boat", "", "the `file` of another boat: a blueprint, such as those in examples/boat/boats, or a model")
	flags.Float64Var(&o.draft, "draft", 0, "the `metres` that a model draws; by default it is a third under water")
	flags.StringVar(&o.unit, "unit", "m", "a model's unit, such as mm")
	flags.StringVar(&o.up, "up", "y", "the axis that points up in a model")
	flags.BoolVar(&o.play, "play", false, "sail it yourself, in a browser")
	flags.StringVar(&o.address, "addr", "127.0.0.1:7417", "where -play serves")
	flags.BoolVar(&o.open, "open", true, "whether -play opens a browser")
	flags.SetOutput(io.Discard) // An error is one line, without the usage.
	err = flags.Parse(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		flags.SetOutput(out)
		flags.PrintDefaults()
	case err != nil:
	case flags.NArg() > 0:
		err = fmt.Errorf("unexpected argument %q; -h lists the flags", flags.Arg(0))
	case o.parts < fewestParts || o.parts > mostParts:
		err = fmt.Errorf("-parts is %d; it must be from %d to %d", o.parts, fewestParts, mostParts)
	case o.play && o.json:
		err = errors.New("-json is for the scripted voyage, not for -play")
	case o.boat != "" && o.parts != 500:
		err = errors.New("-parts is for the built-in boat, not for -boat")
	case !isModel(o.boat) && (o.draft != 0 || o.unit != "m" || o.up != "y"):
		err = errors.New("-draft, -unit and -up are for a model that -boat names")
	case o.workers < 0 || o.workers > 1024:
		err = fmt.Errorf("-workers is %d; it must be from 0 to 1024", o.workers)
	}
	return o, err
}
