package reader

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/qmuntal/gltf"
)

// buffers reads a document's buffers as they are needed, so one that holds only textures may be missing.
type buffers struct {
	document *gltf.Document
	source   *Source
	chunk    []byte // a GLB file's binary chunk
}

// view returns the bytes of a buffer view, and its stride, which is zero if its elements are packed.
func (b *buffers) view(index int) (data []byte, stride int, err error) {
	view, err := item(b.document.BufferViews, index, "buffer view")
	if err != nil {
		return nil, 0, err
	}
	data, err = b.buffer(view.Buffer)
	if err != nil {
		return nil, 0, within("buffer view", index, "", err)
	}
	if view.ByteOffset < 0 || view.ByteLength < 0 || view.ByteLength > len(data)-view.ByteOffset {
		return nil, 0, fmt.Errorf("buffer view %d: its %d bytes from byte %d are not within the %d of buffer %d",
			index, view.ByteLength, view.ByteOffset, len(data), view.Buffer)
	}
	return data[view.ByteOffset:][:view.ByteLength], view.ByteStride, nil
}

func (b *buffers) buffer(index int) ([]byte, error) {
	buffer, err := item(b.document.Buffers, index, "buffer")
	if err != nil {
		return nil, err
	}
	if buffer.Data != nil {
		return buffer.Data, nil
	}

	var data []byte
	name := ""
	switch {
	case strings.HasPrefix(buffer.URI, "data:"):
		data, err = decodeDataURI(buffer.URI)
	case buffer.URI != "":
		name = unescape(buffer.URI)
		data, err = b.source.readNamed(name)
	case index == 0 && b.chunk != nil:
		data = b.chunk
	default:
		err = errors.New("it has no URI, and no binary chunk holds it; export the model again")
	}
	if err != nil {
		return nil, within("buffer", index, name, err)
	}
	if len(data) < buffer.ByteLength {
		err = fmt.Errorf("it is cut off after %d of its %d bytes; copy or export it again", len(data), buffer.ByteLength)
		return nil, within("buffer", index, name, err)
	}
	buffer.Data = data
	return data, nil
}

func decodeDataURI(uri string) ([]byte, error) {
	header, content, _ := strings.Cut(uri, ",")
	content = unescape(content)
	if !strings.HasSuffix(header, ";base64") {
		return []byte(content), nil
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(content, "=\r\n"))
	if err != nil {
		return nil, fmt.Errorf("its data URI is damaged: %w", err)
	}
	return data, nil
}

// unescape undoes percent-encoding. A name such as "100%.bin", which was never encoded, stays as it is.
func unescape(uri string) string {
	plain, err := url.PathUnescape(uri)
	if err != nil {
		return uri
	}
	return plain
}
