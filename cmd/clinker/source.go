package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/clinker-physics/clinker/blueprint"
	"github.com/clinker-physics/clinker/model"
)

// source is the file that a command is given, and the flags that say how to read it.
type source struct {
	flags *flag.FlagSet
	path  string

	file    model.Options
	body    model.BodyOptions
	heights model.HeightMapOptions
	level   bool
}

// The flags that only some kinds of file take.
var (
	modelFlags     = []string{"unit", "up", "level"}
	bodyFlags      = []string{"draft", "mass", "density", "colliders", "tolerance"}
	heightMapFlags = []string{"spacing", "black", "white"}
)

func newSource(command string) *source {
	s := &source{flags: flag.NewFlagSet(command, flag.ContinueOnError)}
	const units = "mm, cm, dm, m, km, in, ft or a number of metres"
	s.flags.Func("unit", "the model's `unit`: "+units+" (default m)", func(text string) (err error) {
		s.file.Unit, err = model.ParseUnit(text)
		return err
	})
	s.flags.Func("up", "the `axis` that points up in the model: x, y or z (default y)", func(text string) (err error) {
		s.file.Up, err = model.ParseAxis(text)
		return err
	})
	s.flags.BoolVar(&s.level, "level", false, "make the model static ground, and not a body that floats")

	s.positive(&s.body.Draft, "draft", "`metres` from the lowest point up to the waterline; mass and balance follow")
	s.positive(&s.body.Mass, "mass", "`kilograms`, in place of -draft")
	s.positive(&s.body.Density, "density", "`kg/m³` of the model's solid, in place of -draft; it then gets no ballast")
	s.positive(&s.body.Tolerance, "tolerance", "`metres` that colliders may stand off the surface (default 1/400 of the length)")
	s.flags.IntVar(&s.body.Colliders, "colliders", 128, "the most convex colliders")
	s.body.WaterDensity = 1000
	s.positive(&s.body.WaterDensity, "water", "`kg/m³` of the water (default 1000)")

	s.positive(&s.heights.Spacing, "spacing", "`metres` between a height map's pixels (default 1)")
	s.flags.Float64Var(&s.heights.Black, "black", 0, "the height in `metres` of a black pixel")
	s.flags.Float64Var(&s.heights.White, "white", 1, "the height in `metres` of a white pixel")
	return s
}

// positive declares a flag whose zero would be taken for no flag at all.
func (s *source) positive(value *float64, name, usage string) {
	s.flags.Func(name, usage, func(text string) (err error) {
		*value, err = strconv.ParseFloat(text, 64)
		if err != nil || !(*value > 0) {
			return errors.New("it must be a number above zero")
		}
		return nil
	})
}

// parse takes flags both before the file and after it.
func (s *source) parse(args []string, help io.Writer) error {
	s.flags.SetOutput(io.Discard) // An error is one line, without the usage.
	var paths []string
	for {
		err := s.flags.Parse(args)
		if errors.Is(err, flag.ErrHelp) {
			s.flags.SetOutput(help)
			s.flags.PrintDefaults()
		}
		if err != nil {
			return err
		}
		if s.flags.NArg() == 0 {
			break
		}
		paths = append(paths, s.flags.Arg(0))
		args = s.flags.Args()[1:]
	}
	if len(paths) != 1 {
		return fmt.Errorf("%s takes one file, and was given %d; -h lists the flags", s.flags.Name(), len(paths))
	}
	if s.body.Colliders == 0 {
		return errors.New("-colliders is 0; it must be at least 1")
	}
	s.path = paths[0]
	return nil
}

func (s *source) hasExtension(extension string) bool {
	return strings.EqualFold(filepath.Ext(s.path), extension)
}

// design reads the file as a blueprint, and tells of long work.
func (s *source) design(log io.Writer) (*blueprint.Blueprint, error) {
	err := s.checkFlags()
	if err != nil {
		return nil, err
	}
	if s.hasExtension(".json") {
		return blueprint.Load(s.path)
	}
	work := newProgress(log, filepath.Base(s.path))
	defer work.stop()
	if s.hasExtension(".png") {
		ground, err := model.LoadHeightMap(s.path, s.heights)
		if err != nil {
			return nil, err
		}
		return ground.Level()
	}
	m, err := model.Load(s.path, s.file)
	if err != nil {
		return nil, err
	}
	if s.level {
		return m.Level()
	}
	s.body.Progress = work.set
	return m.Body(s.body)
}

// checkFlags refuses a flag that would do nothing for this kind of file.
func (s *source) checkFlags() (err error) {
	kind, idle := "a model", heightMapFlags
	switch {
	case s.hasExtension(".json"):
		kind, idle = "a blueprint", slices.Concat(modelFlags, bodyFlags, heightMapFlags)
	case s.hasExtension(".png"):
		kind, idle = "a height map", []string{"unit", "up"}
		idle = append(idle, bodyFlags...)
	case s.level:
		kind, idle = "a level", slices.Concat(bodyFlags, heightMapFlags)
	}
	s.flags.Visit(func(f *flag.Flag) {
		if slices.Contains(idle, f.Name) {
			err = fmt.Errorf("-%s does nothing for %s, which %s is read as", f.Name, kind, s.path)
		}
	})
	return err
}
