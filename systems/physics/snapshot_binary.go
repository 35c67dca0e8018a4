package physics

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"reflect"
	"slices"
	"unsafe"

	"github.com/clinker-physics/clinker/internal/wire"
	"github.com/mlange-42/arche/ecs"
)

// A stored snapshot that cannot be read gives an error that wraps one of these.
var (
	ErrCutOff  = errors.New("the snapshot is cut off")
	ErrDamaged = errors.New("the snapshot is damaged")
	ErrNewer   = errors.New("the snapshot is from a newer release")
)

// The stored form is, in little-endian order: the signature, the version in 4 bytes, the length of the
// whole in 8, a [storedSnapshot] as package wire writes it, and the CRC-32 of all that. Every version keeps
// this envelope. A change to any type that a storedSnapshot or a component holds makes a new version.
const (
	signature       = "CLINKER\x00"
	snapshotVersion = 1
	headerSize      = len(signature) + 4 + 8
)

var codec = wire.Codec{Skip: reflect.TypeFor[ecs.Entity]()}

type storedSnapshot struct {
	geometry []storedGeometry
	entities []contents // by key, with their components as package wire writes them
	moment
}

// MarshalBinary returns the snapshot's stored form, which every later release reads. Engines in the same
// state give the same bytes.
func (s *Snapshot) MarshalBinary() ([]byte, error) {
	if s.timeStep == 0 {
		return nil, errors.New("physics: the snapshot is empty")
	}
	stored := storedSnapshot{geometry: storeAssets(s.assets), moment: s.moment}
	for _, r := range slices.SortedFunc(slices.Values(apart(s.pages, nil)), byKey) {
		stored.entities = append(stored.entities, r.stored())
	}
	stored.kept = nil
	for _, k := range s.kept {
		stored.kept = append(stored.kept, kept{name: k.name, data: string(k.stored())})
	}
	return seal(codec.Append(nil, &stored)), nil
}

func seal(payload []byte) []byte {
	data := binary.LittleEndian.AppendUint32([]byte(signature), snapshotVersion)
	data = append(binary.LittleEndian.AppendUint64(data, uint64(headerSize+len(payload)+crc32.Size)), payload...)
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// UnmarshalBinary reads a stored snapshot. On an error s is as it was.
func (s *Snapshot) UnmarshalBinary(data []byte) error {
	payload, err := unseal(data)
	if err != nil {
		return fmt.Errorf("physics: %w", err)
	}
	read, err := readSnapshot(payload)
	if err != nil {
		return fmt.Errorf("physics: %w: %w", ErrDamaged, err)
	}
	*s = read
	return nil
}

func unseal(data []byte) (payload []byte, err error) {
	if !bytes.HasPrefix([]byte(signature), data[:min(len(data), len(signature))]) {
		return nil, fmt.Errorf("%w: it does not begin as a snapshot does", ErrDamaged)
	}
	end := len(data) - crc32.Size
	if end < headerSize {
		return nil, fmt.Errorf("%w: it has only %d bytes", ErrCutOff, len(data))
	}
	switch version, length := binary.LittleEndian.Uint32(data[len(signature):]), binary.LittleEndian.Uint64(data[headerSize-8:]); {
	case uint64(len(data)) < length:
		return nil, fmt.Errorf("%w: it has %d bytes of %d", ErrCutOff, len(data), length)
	case uint64(len(data)) > length:
		return nil, fmt.Errorf("%w: it has %d bytes and should have %d", ErrDamaged, len(data), length)
	case crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) || version == 0:
		return nil, fmt.Errorf("%w: its checksum is wrong", ErrDamaged)
	case version > snapshotVersion:
		return nil, fmt.Errorf("%w: it is of version %d, and this release reads up to %d", ErrNewer, version, snapshotVersion)
	}
	return data[headerSize:end], nil
}

func readSnapshot(payload []byte) (s Snapshot, err error) {
	var stored storedSnapshot
	if err := codec.Read(payload, &stored); err != nil {
		return s, err
	}
	if s.moment = stored.moment; !s.plausible() {
		return s, errors.New("no simulation could be in its state")
	}
	var before uint64
	for i, c := range stored.entities {
		if c.Key <= before || c.Key > engineKeys|s.lastKey || c.Kinds>>len(kinds) != 0 {
			return s, fmt.Errorf("entity %d has a key out of order or an unknown component", i)
		}
		if before = c.Key; i%pageSize == 0 {
			s.pages = append(s.pages, new(page))
		}
		if s.pages[i/pageSize][i%pageSize], err = readRecord(c); err != nil {
			return s, fmt.Errorf("entity %d: %w", i, err)
		}
	}
	s.assets, err = loadAssets(stored.geometry)
	return s, err
}

// plausible checks what the fold will not: it reads components as it would a game's, bad data and all. Impulses
// may be anything, since the solver recovers from an overflow.
func (m *moment) plausible() bool {
	return m.timeStep > 0 && m.lastKey < engineKeys/2 && len(m.motions) == len(m.sim.Bodies) && len(m.names) == len(m.entities()) &&
		codec.Finite(&m.sim.Bodies) && m.sim.Plausible() && m.sim.Gravity.Within(maxAcceleration)
}

// zeroOf returns a pointer to a new component, and its memory.
func zeroOf(k *kind) (pointer any, memory []byte) {
	value := reflect.New(k.Type)
	return value.Interface(), unsafe.Slice((*byte)(value.UnsafePointer()), k.Size())
}

// stored turns the components from this machine's layout into that of package wire.
func (c contents) stored() contents {
	var data []byte
	for i := range kinds {
		if c.Kinds>>i&1 != 0 {
			pointer, memory := zeroOf(&kinds[i])
			c.Components = c.Components[copy(memory, c.Components):]
			data = codec.Append(data, pointer)
		}
	}
	c.Components = string(data)
	return c
}

func readRecord(c contents) (_ *record, err error) {
	var native []byte
	rest := []byte(c.Components)
	for i := 0; i < len(kinds) && err == nil; i++ {
		if c.Kinds>>i&1 != 0 {
			pointer, memory := zeroOf(&kinds[i])
			rest, err = codec.ReadSome(rest, pointer)
			native = append(native, memory...)
		}
	}
	if c.Components = string(native); err == nil && len(rest) > 0 {
		err = errors.New("it goes on after its last component")
	}
	return &record{contents: c}, err
}
