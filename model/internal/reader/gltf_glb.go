package reader

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

// splitGLB returns the JSON and binary chunks of a GLB file. Any other file is all JSON.
func splitGLB(data []byte) (text, chunk []byte, err error) {
	const fileHeader, chunkHeader = 12, 8
	if !bytes.HasPrefix(data, []byte("glTF")) {
		return data, nil, nil
	}
	if len(data) < fileHeader {
		return nil, nil, fmt.Errorf("it is cut off at byte %d, within its header; copy or export it again", len(data))
	}
	version := binary.LittleEndian.Uint32(data[4:])
	if version != 2 {
		return nil, nil, fmt.Errorf("it is GLB version %d; export it as glTF 2.0", version)
	}
	length := int64(binary.LittleEndian.Uint32(data[8:]))
	if length > int64(len(data)) {
		return nil, nil, fmt.Errorf("it is cut off after %d of its %d bytes; copy or export it again", len(data), length)
	}

	for at := int64(fileHeader); at+chunkHeader <= length; {
		start := at + chunkHeader
		end := start + int64(binary.LittleEndian.Uint32(data[at:]))
		if end > length {
			return nil, nil, fmt.Errorf("the chunk at byte %d is cut off; copy or export the file again", at)
		}
		switch string(data[at+4 : start]) {
		case "JSON":
			text = data[start:end]
		case "BIN\x00":
			chunk = data[start:end]
		}
		at = end
	}
	if text == nil {
		return nil, nil, errors.New("it has no JSON chunk; export it again")
	}
	return bytes.TrimRight(text, "\x00"), chunk, nil // Some exporters pad with zeros in place of spaces.
}
