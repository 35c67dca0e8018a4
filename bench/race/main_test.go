package main

import "testing"

func TestRatioIsAgainstTheFastestEngineThatRan(t *testing.T) {
	if got, want := row([]timing{{2, 4}, {}, {9, 1}, {3, 2}}), " 2 | declined | 9 | 3 | 1.50 | 0.50 |"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
