package main

import (
	"os"
	"strings"
	"testing"
)

func Example() {
	main()
	// Output: the crate floats 0.25 m deep
}

func TestReadmeShowsThisProgram(t *testing.T) {
	source, err := os.ReadFile("main.go")
	if err != nil {
		t.Fatal(err)
	}
	readme, err := os.ReadFile("../../README.md")
	if _, program, _ := strings.Cut(string(source), "\n"); err != nil || !strings.Contains(string(readme), program) {
		t.Errorf("the README's first program is not main.go (%v)", err)
	}
}
