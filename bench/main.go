// Command bench times whole ticks, the reading and writing of components included.
//
//	bench [flags]                 runs the standard scenes and prints a table
//	bench [flags] SCENE WORKERS   runs one and prints a line of JSON
//
// SCENE is a scene file, or the name of a standard scene. docs/performance.md gives the format.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/pprof"
	"strconv"

	"github.com/clinker-physics/clinker/systems/physics"
)

var (
	export  = flag.String("export", "", "write the standard scenes into this `folder`, and run nothing")
	profile = flag.String("cpuprofile", "", "write a CPU profile to this `file`")
	stages  = flag.Bool("stages", false, "also print the mean time of each stage, to standard error")
	tag     = flag.Bool("tag", false, "give static bodies and child parts the ManualSync tag")
	config  physics.Config
)

func main() {
	flag.IntVar(&config.Splitting.Threshold, "split", 0, "the fewest constraints in an island that is split")
	flag.IntVar(&config.Splitting.Groups, "groups", 0, "the number of groups in a split island")
	flag.IntVar(&config.Splitting.MinGroup, "min-group", 0, "the fewest constraints in a shared group")
	flag.BoolVar(&config.ManualSync, "manual", false, "compare only the awake bodies for edits")
	flag.Parse()
	if err := dispatch(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func dispatch(args []string) error {
	if *profile != "" {
		file, err := os.Create(*profile)
		if err != nil {
			return err
		}
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	switch {
	case len(args) == 0 && *export != "":
		return exportScenes(*export)
	case len(args) == 0:
		return printTable()
	case len(args) == 2 && *export == "":
		return printLine(args[0], args[1])
	}
	return errors.New("give SCENE and WORKERS, or -export, or nothing")
}

func exportScenes(folder string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	for _, s := range standard {
		if err := os.WriteFile(filepath.Join(folder, s.name+".scene"), s.build().format(), 0o644); err != nil {
			return err
		}
	}
	return nil
}

func load(name string) (*scene, error) {
	text, err := os.ReadFile(name)
	if err != nil {
		for _, s := range standard {
			if s.name == name {
				return s.build(), nil
			}
		}
		return nil, err
	}
	s, err := parseScene(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return s, nil
}

func printLine(name, workers string) error {
	s, err := load(name)
	if err != nil {
		return err
	}
	config.Workers, err = strconv.Atoi(workers)
	if err != nil || config.Workers < 1 {
		return fmt.Errorf("WORKERS is %q; it must be a whole number of at least 1", workers)
	}
	r, err := run(s, config)
	if err != nil {
		return err
	}
	printStages(r.stages)
	return json.NewEncoder(os.Stdout).Encode(r)
}

func printTable() error {
	fmt.Printf("%-9s %7s %7s %9s %9s %8s %8s %10s\n",
		"scene", "workers", "bodies", "mean ms", "p99 ms", "mean y", "top y", "mean speed")
	for _, s := range standard {
		for workers := 1; workers <= runtime.GOMAXPROCS(0); workers *= 2 {
			config.Workers = workers
			r, err := run(s.build(), config)
			if err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
			fmt.Printf("%-9s %7d %7d %9.3f %9.3f %8.3f %8.3f %10.4f\n",
				s.name, r.Workers, r.Bodies, r.MeanMs, r.P99Ms, r.MeanY, r.TopY, r.MeanSpeed)
			printStages(r.stages)
		}
	}
	return nil
}

func printStages(s physics.Stats) {
	if *stages {
		fmt.Fprintf(os.Stderr, "  fold %.3f, forces %.3f, broad phase %.3f, contacts %.3f, islands %.3f, solver %.3f, "+
			"write-back %.3f ms; %d pairs, %d contacts, %d islands, %d groups, %.0f%% serial, up to %d substeps\n",
			s.FoldMs, s.ForcesMs, s.BroadPhaseMs, s.ContactsMs, s.IslandsMs, s.SolverMs, s.WriteBackMs,
			s.Pairs, s.Contacts, s.Islands, s.SplitGroups, 100*s.SerialShare, s.Substeps)
	}
}
