// Package body holds the records that the stages of a tick share: a rigid body,
// its parts, and the tolerances that they all work to.
package body
