package format

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
)

// A snapshot that cannot be read gives an error that wraps one of these.
var (
	ErrCutOff  = errors.New("the snapshot is cut off")
	ErrDamaged = errors.New("the snapshot is damaged")
	ErrNewer   = errors.New("the snapshot is from a newer release")
)

const (
	signature      = "CLINKER\x00"
	currentVersion = 2
	lengthOffset   = len(signature) + 4
	headerSize     = lengthOffset + 8
)

func seal(payload []byte) []byte {
	data := binary.LittleEndian.AppendUint32([]byte(signature), currentVersion)
	data = binary.LittleEndian.AppendUint64(data, uint64(headerSize+len(payload)+crc32.Size))
	data = append(data, payload...)
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

func unseal(data []byte) (payload []byte, version uint32, err error) {
	if !bytes.HasPrefix([]byte(signature), data[:min(len(data), len(signature))]) {
		return nil, 0, fmt.Errorf("%w: it does not begin as a snapshot does", ErrDamaged)
	}
	end := len(data) - crc32.Size
	if end < headerSize {
		return nil, 0, fmt.Errorf("%w: it has only %d bytes", ErrCutOff, len(data))
	}
	version = binary.LittleEndian.Uint32(data[len(signature):])
	switch length := binary.LittleEndian.Uint64(data[lengthOffset:]); {
	case uint64(len(data)) < length:
		err = fmt.Errorf("%w: it has %d bytes of %d", ErrCutOff, len(data), length)
	case uint64(len(data)) > length:
		err = fmt.Errorf("%w: it has %d bytes and should have %d", ErrDamaged, len(data), length)
	case crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) || version == 0:
		err = fmt.Errorf("%w: its checksum is wrong", ErrDamaged)
	case version > currentVersion:
		err = fmt.Errorf("%w: it is of version %d, and this release reads up to %d", ErrNewer, version, currentVersion)
	}
	return data[headerSize:end], version, err
}
