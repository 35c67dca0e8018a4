package reader

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/qmuntal/gltf"
)

func parseDocument(text []byte) (*gltf.Document, error) {
	// An object of two bytes takes hundreds in memory. Marks within strings only make the count err high.
	objects := bytes.Count(text, []byte("{"))
	values := bytes.Count(text, []byte(",")) + bytes.Count(text, []byte("["))
	if objects > maxJSONObjects || values > maxJSONValues {
		return nil, fmt.Errorf("its JSON has more than %d objects or %d values, which is the most; join some of its nodes",
			maxJSONObjects, maxJSONValues)
	}

	var o outline
	err := unmarshal(text, &o)
	if o.Asset.Version != "" && !strings.HasPrefix(o.Asset.Version, "2") {
		return nil, fmt.Errorf("it is glTF version %.20q; export it as glTF 2.0", o.Asset.Version)
	}
	if err != nil {
		return nil, explainJSON(text, err)
	}
	err = o.check()
	if err != nil {
		return nil, err
	}

	var document gltf.Document
	err = unmarshal(text, &document)
	if err != nil {
		return nil, explainJSON(text, err)
	}
	return &document, nil
}

// unmarshal also takes a whole number that is written as 3.0 or 3e0, as glTF allows.
func unmarshal(text []byte, into any) error {
	err := json.Unmarshal(text, into)
	mismatch, isMismatch := errors.AsType[*json.UnmarshalTypeError](err)
	if !isMismatch || !strings.HasPrefix(mismatch.Value, "number ") {
		return err
	}
	var tree any
	err = json.Unmarshal(text, &tree)
	if err != nil {
		return err
	}
	respelled, err := json.Marshal(tree)
	if err != nil {
		return err
	}
	return json.Unmarshal(respelled, into)
}

func explainJSON(text []byte, err error) error {
	syntax, isSyntax := errors.AsType[*json.SyntaxError](err)
	if !isSyntax {
		return fmt.Errorf("it is not valid glTF: %w", err)
	}
	at := max(0, syntax.Offset-1)
	line := 1 + bytes.Count(text[:at], []byte("\n"))
	if strings.HasPrefix(syntax.Error(), "unexpected end") {
		return atLine(line, errors.New("the JSON is cut off; copy or export the file again"))
	}
	return atLine(line, fmt.Errorf("it is not valid JSON at %.20q: %w", text[at:], err))
}

// item returns what an index in a document refers to.
func item[T any](list []*T, index int, kind string) (*T, error) {
	if index < 0 || index >= len(list) || list[index] == nil {
		return nil, fmt.Errorf("there is no %s %d; the file has %d, counted from 0", kind, index, len(list))
	}
	return list[index], nil
}

// within adds to an error the item of the document in which it arose.
func within(kind string, index int, name string, err error) error {
	if name == "" {
		return fmt.Errorf("%s %d: %w", kind, index, err)
	}
	return fmt.Errorf("%s %d (%.60q): %w", kind, index, name, err)
}
