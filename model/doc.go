// Package model turns an artist's file into a boat or a level.
//
// [Load] reads glTF, GLB, OBJ and STL. [Model.Body] makes of it a body that collides and floats, and [Model.Level]
// static ground. Both return a blueprint, which a game can spawn at once, or save so that the work is done ahead of
// time. [LoadHeightMap] reads a PNG image as a height field. docs/models.md is the manual.
package model
