// Command race runs engines on scene files in turns, so that a noisy machine hits all alike.
//
//	race [-rounds N] [-workers 1,2] -engine NAME=COMMAND... SCENE...
//
// Each COMMAND is run with a scene and a number of workers, and prints the line of JSON that bench does.
// The table has each engine's best round, and the fastest other engine's time over that of the first.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

type engine struct {
	name    string
	command []string
}

// timing is zero if the engine lacks something that the scene needs.
type timing struct {
	Mean float64 `json:"mean_ms"`
	P99  float64 `json:"p99_ms"`
}

func main() {
	var engines []engine
	rounds := flag.Int("rounds", 3, "how often each engine runs")
	workers := flag.String("workers", "1,2", "the numbers of workers")
	flag.Func("engine", "`NAME=COMMAND`; give two or more", func(text string) error {
		name, command, _ := strings.Cut(text, "=")
		engines = append(engines, engine{name: name, command: strings.Fields(command)})
		if strings.TrimSpace(command) == "" {
			return errors.New("it has no command")
		}
		return nil
	})
	flag.Parse()
	if err := race(os.Stdout, engines, flag.Args(), strings.Split(*workers, ","), *rounds); err != nil {
		fmt.Fprintln(os.Stderr, "race:", err)
		os.Exit(1)
	}
}

func race(out io.Writer, engines []engine, scenes, workers []string, rounds int) error {
	if len(engines) < 2 || len(scenes) == 0 || rounds < 1 {
		return errors.New("it needs two engines, a scene and a round")
	}
	heading := "| scene | workers |"
	for _, e := range engines {
		heading += " " + e.name + " ms |"
	}
	_, _ = fmt.Fprintf(out, "%s ratio | p99 ratio |\n%s|\n", heading, strings.Repeat("|---", len(engines)+4))
	for _, scene := range scenes {
		for _, count := range workers {
			best := make([]timing, len(engines))
			for turn := range rounds * len(engines) {
				i := turn % len(engines)
				t, err := engines[i].measure(scene, count)
				if err != nil {
					return err
				}
				if best[i].Mean == 0 || t.Mean < best[i].Mean {
					best[i] = t
				}
			}
			_, _ = fmt.Fprintf(out, "| %s | %s |%s\n", strings.TrimSuffix(filepath.Base(scene), ".scene"), count, row(best))
		}
	}
	return nil
}

func (e *engine) measure(scene, workers string) (t timing, err error) {
	const declined = 3 // the exit code of an engine that lacks something that the scene needs
	run := exec.Command(e.command[0], slices.Concat(e.command[1:], []string{scene, workers})...)
	run.Stderr = os.Stderr
	line, err := run.Output()
	if err == nil {
		err = json.Unmarshal(line, &t)
	}
	if err != nil && run.ProcessState.ExitCode() != declined {
		return t, fmt.Errorf("%s on %s: %w", e.name, scene, err)
	}
	return t, nil
}

func row(best []timing) (cells string) {
	var rival timing
	for i, t := range best {
		if t.Mean == 0 {
			cells += " declined |"
			continue
		}
		cells += fmt.Sprintf(" %.3g |", t.Mean)
		if i > 0 && (rival.Mean == 0 || t.Mean < rival.Mean) {
			rival = t
		}
	}
	if rival.Mean == 0 || best[0].Mean == 0 {
		return cells + " | |"
	}
	return cells + fmt.Sprintf(" %.2f | %.2f |", rival.Mean/best[0].Mean, rival.P99/best[0].P99)
}
