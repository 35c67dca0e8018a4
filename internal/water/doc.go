// Package water is the forces of water and air on a body, with no ECS in it.
//
// A [Floater] keeps a body's baked hull and its compartments. On each tick a [Worker] samples the water
// over each region of the hull, lifts the body at the centre of what it displaces, lets water in and out,
// and hands the solver the stiffness, drag and added mass of its wet panels.
package water
