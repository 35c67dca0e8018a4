// Package tests holds the tests that need every system at once: random edits, rollback, stored
// snapshots, bad data, the same bits on every machine, and the soak. It has no code of its own.
package tests
