// Package reader turns glTF, OBJ and STL files into welded triangles. It trusts nothing in a file: every
// index and length is checked, and what a file may cost in memory and in work is bounded by counts.
//
// A glTF document is parsed by github.com/qmuntal/gltf. Its buffers and accessors are read here, because that
// library allocates whatever length a file states and panics on bad offsets and sparse indices.
//
// OBJ and STL have readers of our own, because the libraries lose parts of ordinary files.
// github.com/udhos/gwob v1.0.0 silently drops polygons of over four corners, vertices with colours and lines
// with tabs, and panics on a bad index. github.com/hschendel/stl v1.0.4 reads only the first solid, and
// refuses upper case and any byte after a binary file's last triangle.
package reader
