// Package geom holds the vectors, rotations and elementary functions of the
// simulation's scalar code.
//
// Every result has the same bits on every architecture. Go may fuse a*b + c
// into one instruction with one rounding unless the product is converted
// explicitly, so products that feed a sum are written float64(a*b), here and in
// every package above this one.
package geom
