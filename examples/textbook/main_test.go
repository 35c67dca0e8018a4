package main

import (
	"math"
	"os"
	"runtime"
	"strings"
	"testing"
)

func wantInManual(t *testing.T, file, want string) {
	page, err := os.ReadFile("../../docs/" + file)
	if err != nil || !strings.Contains(strings.ReplaceAll(string(page), "\r\n", "\n"), want) {
		t.Errorf("docs/%s lacks this (%v):\n%s", file, err, want)
	}
}

func TestManualShowsTheCurrentMechanics(t *testing.T) { wantInManual(t, "water.md", mechanics()) }

func TestTrialsMeetWhatIsPublishedAndTheManualShowsThem(t *testing.T) {
	if testing.Short() {
		t.Skip("they take some seconds")
	}
	trials := runTrials()
	for _, r := range trials.rows {
		if !(math.Abs(r.simulated/r.published-1) <= r.tolerance) {
			t.Errorf("%+v", r)
		}
	}
	if runtime.GOARCH != "amd64" {
		return // The hulls are drawn with package math, so a last digit may differ.
	}
	wantInManual(t, "water.md", trials.table())
	for _, p := range trials.plots {
		wantInManual(t, "plots/"+p.file, p.svg())
	}
}
