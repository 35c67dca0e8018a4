package main

import (
	"fmt"
	"strings"
	"testing"
)

// faultySource has room for one line of a kernel, at its %s.
const faultySource = `package kernel

type lane int
type Step struct{ scale float32; each [8]float32 }
type ragged struct{ x, y, z float32 }
type batch struct{ ragged [8]*ragged }
type rows struct{ x, y [8]float32 }

var global float32

//kernel:export Faulty
func faulty(c *batch, r *rows, step *Step, i lane) {
	r.y[i] = 1
	%s
	r.y[i] = 2
}
`

func TestAnUnsupportedConstructIsRefusedWithItsFileAndLine(t *testing.T) {
	before, _, _ := strings.Cut(faultySource, "%s")
	place := fmt.Sprintf("faulty.go:%d:", 1+strings.Count(before, "\n"))
	for name, c := range map[string]struct{ line, reason string }{
		"a switch":                     {"switch {}", "statement"},
		"a loop of unknown length":     {"for r.x[i] > 0 {}", "statement"},
		"a break":                      {"for range 2 { break }", "statement"},
		"a return by some lanes":       {"if r.x[i] > 0 { return }", "return"},
		"a test of inequality":         {"if r.x[i] != 0 {}", "!="},
		"a return from a loop by some": {"for range 2 { if r.x[i] > 0 { return } }", "return"},
		"a conversion":                 {"r.x[i] = float32(int32(r.x[i]))", "conversion"},
		"a closure":                    {"_ = func() {}", "expression"},
		"a global variable":            {"r.x[i] = global", "global"},
		"a write to the step":          {"step.scale = r.x[i]", "all lanes share"},
		"lanes beside a shared number": {"r.x[i] = step.each[i] * step.scale", "all lanes share"},
		"a write to one lane":          {"r.x[0] = 1", "all lanes share"},
		"a record with a ragged row":   {"r.x[i] = c.ragged[i].x", "16 bytes"},
		"a built-in function":          {"r.x[i] = min(r.x[i], 1)", "cannot compile"},
		"a type error":                 {"r.x[i] = missing", "missing"},
		"a syntax error":               {"r.x[i] = )", "expected"},
	} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			putFile(t, folder, "faulty.go", fmt.Sprintf(faultySource, c.line))
			output, err := runCompiler(t, folder)
			if err == nil {
				t.Fatal("it was compiled")
			}
			if !strings.Contains(output, place) || !strings.Contains(output, c.reason) {
				t.Errorf("the message is %q, want it to have %q and %q", output, place, c.reason)
			}
			if len(folderContents(t, folder)) != 1 {
				t.Error("it was refused, but files were written")
			}
		})
	}
}

// Otherwise the template itself could be what is refused.
func TestTheSameKernelCompilesWithASupportedLine(t *testing.T) {
	folder := t.TempDir()
	putFile(t, folder, "faulty.go", fmt.Sprintf(faultySource, "r.x[i] = step.scale"))
	mustCompile(t, folder)
	if !strings.Contains(folderContents(t, folder)["dispatch.go"], "func Faulty(") {
		t.Error("the kernel was not exported")
	}
}
