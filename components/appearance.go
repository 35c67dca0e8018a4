package components

import (
	"bytes"
	"fmt"
	"unicode/utf8"
)

// Appearance is how the viewer shows an entity, and what a blueprint calls it. The simulation ignores it.
type Appearance struct {
	Name   Name
	Color  Optional[uint32] // 0xRRGGBB; by default the viewer chooses
	Hidden bool
}

// Name is up to 48 bytes of UTF-8, in a form that a component can hold.
type Name [48]byte

// NameOf returns a text as a name, cut at a character if it is too long.
func NameOf(text string) (name Name) {
	for len(text) > len(name) {
		_, size := utf8.DecodeLastRuneInString(text)
		text = text[:len(text)-size]
	}
	copy(name[:], text)
	return name
}

// String returns the text.
func (n Name) String() string { return string(bytes.TrimRight(n[:], "\x00")) }

// MarshalText returns the text.
func (n Name) MarshalText() ([]byte, error) { return []byte(n.String()), nil }

// UnmarshalText refuses a text that is too long.
func (n *Name) UnmarshalText(text []byte) error {
	if len(text) > len(n) {
		return fmt.Errorf("a name of %d bytes is longer than %d", len(text), len(n))
	}
	*n = NameOf(string(text))
	return nil
}
