package main

import (
	"os"
	"strings"
	"testing"
)

func TestManualShowsTheCurrentTable(t *testing.T) {
	page, err := os.ReadFile("../../docs/water.md")
	if want := table(); err != nil || !strings.Contains(string(page), want) {
		t.Errorf("docs/water.md lacks this table (%v):\n%s", err, want)
	}
}
