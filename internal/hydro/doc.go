// Package hydro is the geometry of floating: how much of a body lies under a plane,
// and which of its faces the water can reach.
//
// A [Carving] turns a body's shapes into a [Hull] when they are edited. It removes
// their overlaps, drops their hidden faces, and sorts the rest into a few regions,
// over each of which the water's surface counts as flat. A region's cells are in a
// tree whose nodes know their volume, so a tick clips only what the surface crosses.
//
// Cutting polyhedra exactly blows up where many overlap. So each piece has a budget of work, and one that
// would pass it is measured by sample points instead.
package hydro
