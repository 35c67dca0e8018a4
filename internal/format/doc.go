// Package format is the stored form of a snapshot. Its types are used for nothing else, so the rest of
// Clinker can change without changing what is stored.
//
// In little-endian order, a file is a signature, the version in 4 bytes, the length of the whole in 8,
// the payload, and the CRC-32 of all that. Every version keeps this envelope.
//
// The payload of version 2 is a list of sections, each with a name, a version, and records that package
// wire writes with their fields' names. To store more, add a field whose zero value means what its absence
// did, or add a section. Never rename a field or give it another meaning; for that, raise the section's
// version and convert the old one when it is read.
//
// A section is either stated or a cache. What is stated is never dropped: a file with a stated section or
// value that this release does not know is refused as newer. A cache is what the solver had worked out.
// It makes a restored world go on with the same bits, and one that this release cannot use is dropped.
package format
