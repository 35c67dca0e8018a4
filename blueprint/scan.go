package blueprint

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var errCutOff = errors.New("the file ends too soon; it is cut off, or lacks a closing bracket")

// scanner yields JSON tokens and knows their lines, which json.Unmarshal does not.
type scanner struct {
	json   *json.Decoder
	text   []byte
	offset int
	line   int // at offset
}

func newScanner(text []byte) scanner {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	return scanner{json: decoder, text: text, line: 1}
}

// plainText returns a file as UTF-8 with no byte-order mark, and with "\n" ending each line.
func plainText(text []byte) []byte {
	text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), text) // It replaces what it cannot decode, and never fails.
	text = bytes.TrimSuffix(text, []byte("\ufffd"))                        // Such as a one-byte newline that a tool has added to UTF-16.
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	return bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
}

func (s *scanner) next(path string) (json.Token, error) {
	token, err := s.json.Token()
	end := int(s.json.InputOffset())
	passed := s.text[s.offset:end]
	s.offset = end
	s.line += bytes.Count(passed, []byte("\n"))
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return nil, s.fault(path, errCutOff)
	case err != nil:
		s.skipSpace()
		return nil, s.fault(path, fmt.Errorf("it is not JSON: %w", err))
	case !utf8.Valid(passed): // The decoder would replace the bytes silently.
		return nil, s.fault(path, errors.New("the text is not UTF-8; save the file as UTF-8"))
	}
	return token, nil
}

// skipSpace reports whether anything follows it.
func (s *scanner) skipSpace() bool {
	rest := s.text[s.offset:]
	space := rest[:len(rest)-len(bytes.TrimLeft(rest, " \t\n"))]
	s.offset += len(space)
	s.line += bytes.Count(space, []byte("\n"))
	return len(space) < len(rest)
}

func (s *scanner) fault(path string, err error) error { return faultAt(s.line, path, err) }

func (s *scanner) mismatch(path string, got json.Token, want string) error {
	found := fmt.Sprintf("%.40s", fmt.Sprint(got))
	switch got := got.(type) {
	case nil:
		found = "null"
	case string:
		found = fmt.Sprintf("%.40q", got)
	case json.Delim:
		found = map[json.Delim]string{'{': "an object", '[': "a list"}[got]
	}
	return s.fault(path, fmt.Errorf("it is %s; it must be %s", found, want))
}

// scalar reads a token of one type.
func scalar[T json.Token](s *scanner, path, want string) (T, error) {
	token, err := s.next(path)
	value, ok := token.(T)
	if err == nil && !ok {
		err = s.mismatch(path, token, want)
	}
	return value, err
}

// sequence reads an object or a list, calling each to read every member.
func (s *scanner) sequence(path string, open json.Delim, want string, each func(i int) error) error {
	token, err := s.next(path)
	if err == nil && token != open {
		err = s.mismatch(path, token, want)
	}
	for i := 0; err == nil && s.json.More(); i++ {
		err = each(i)
	}
	if err == nil {
		_, err = s.next(path)
	}
	return err
}
