// Command desktop draws a boat and some crates on waves with raylib, from what package render gives it.
//
//	go run -tags x11 . [-frames N] [-screenshot FILE.png] [BLUEPRINT]
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"time"

	clinker "github.com/clinker-physics/clinker/ecs"
	rl "github.com/gen2brain/raylib-go/raylib"
)

func main() {
	frames := flag.Int("frames", 0, "stop after this many frames, each a tenth of a second however long it takes; 0 runs in real time")
	screenshot := flag.String("screenshot", "", "save the last frame to this PNG `file`")
	flag.Parse()
	err := run(flag.Args(), *frames, *screenshot)
	if err != nil {
		fmt.Fprintln(os.Stderr, "desktop:", err)
		os.Exit(1)
	}
}

func run(files []string, frames int, screenshot string) error {
	if frames < 0 {
		return fmt.Errorf("-frames is %d; it must not be negative", frames)
	}
	if len(files) > 1 {
		return errors.New("give at most one blueprint, after the flags")
	}
	s, err := newScene(files)
	if err != nil {
		return err
	}
	defer s.engine.Close()

	rl.SetTraceLogLevel(rl.LogWarning)
	rl.SetConfigFlags(rl.FlagMsaa4xHint | rl.FlagVsyncHint)
	rl.InitWindow(960, 540, "Clinker")
	if !rl.IsWindowReady() {
		return errors.New("no window could be opened; it needs a display with OpenGL 3.3")
	}
	defer rl.CloseWindow()
	p, err := newPainter(s)
	if err != nil {
		return err
	}

	var clock clinker.Clock
	for frame := 1; ; frame++ {
		elapsed := time.Duration(rl.GetFrameTime() * float32(time.Second))
		if frames > 0 {
			elapsed = time.Second / 10
		}
		ticks, err := clock.Advance(elapsed)
		if err != nil {
			return err
		}
		for range ticks {
			s.schedule.Update(&s.world)
		}
		rl.BeginDrawing()
		err = p.draw(clock.Alpha())
		if err != nil {
			return err
		}
		if frame == frames || rl.WindowShouldClose() {
			return save(screenshot)
		}
		rl.EndDrawing()
	}
}

// save writes the frame that has been drawn and not yet shown.
func save(path string) error {
	if path == "" {
		return nil
	}
	picture := rl.LoadImageFromScreen()
	defer rl.UnloadImage(picture)
	return os.WriteFile(path, rl.ExportImageToMemory(*picture, ".png"), 0o644)
}
