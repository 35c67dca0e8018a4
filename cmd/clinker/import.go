package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

func importFile(_ context.Context, args []string, c console) error {
	s := newSource("import")
	target := s.flags.String("o", "", "the blueprint `file` to write (default the model's name with .json)")
	err := s.parse(args, c.out)
	if err != nil {
		return err
	}
	if *target == "" {
		*target = strings.TrimSuffix(s.path, filepath.Ext(s.path)) + ".json"
	}
	if isSameFile(s.path, *target) {
		return fmt.Errorf("the blueprint would overwrite %s; name another file with -o", s.path)
	}
	design, err := s.design(c.log)
	if err != nil {
		return err
	}
	err = design.Save(*target)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(c.out, "wrote", *target)
	return err
}

func isSameFile(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second) // It is false for a file that is not there.
}
