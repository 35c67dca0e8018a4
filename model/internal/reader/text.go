package reader

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/clinker-physics/clinker/internal/geom"
)

var errShortVertex = errors.New("a vertex has fewer than 3 coordinates, so the file is damaged or cut off; export it again")

// toUTF8 decodes UTF-8, or UTF-16 that has a byte-order mark.
func toUTF8(data []byte) []byte {
	// These decoders never fail: they replace what they cannot decode.
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return text
}

// lines yields each line with its number, trimmed. A line ends with LF, CRLF or CR.
func lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for stretch := range strings.SplitSeq(text, "\n") {
			for line := range strings.SplitSeq(strings.TrimRight(stretch, "\r"), "\r") {
				number++
				if !yield(number, strings.TrimFunc(line, isBlank)) {
					return
				}
			}
		}
	}
}

// isBlank takes in control characters, with which some programs pad a name or end a file, and the
// byte-order marks that are left where files have been joined.
func isBlank(r rune) bool { return r <= ' ' || r == '\u00a0' || r == '\ufeff' }

// cutWord splits trimmed text into its first word and the trimmed rest.
func cutWord(text string) (word, rest string) {
	end := strings.IndexFunc(text, isBlank)
	if end < 0 {
		return text, ""
	}
	return text[:end], strings.TrimLeftFunc(text[end:], isBlank)
}

// words yields the words of trimmed text, up to one that begins a comment.
func words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for text != "" && text[0] != '#' {
			word, rest := cutWord(text)
			if !yield(word) {
				return
			}
			text = rest
		}
	}
}

// parseNumbers fills a list from the words of a text, and returns the part that it filled.
func parseNumbers(text string, list []float64) ([]float64, error) {
	count := 0
	for word := range words(text) {
		if count == len(list) {
			return nil, fmt.Errorf("%.60q has more than %d numbers", text, len(list))
		}
		// Exporters that print in the user's locale write a decimal comma.
		number, err := strconv.ParseFloat(strings.Replace(word, ",", ".", 1), 64)
		if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
			return nil, fmt.Errorf("%.40q is not a finite number; mend the model and export it again", word)
		}
		list[count] = number
		count++
	}
	return list[:count], nil
}

// keepName copies a name out of a file's text, all of which it would otherwise keep alive. It keeps 1,024
// characters at most, because a name is looked up again for each face.
func keepName(name string) string { return fmt.Sprintf("%.1024s", name) }

// vectorOf returns the first three of some numbers.
func vectorOf(numbers []float64) geom.Vec3 { return geom.V([3]float64(numbers)) }

func atLine(number int, err error) error { return fmt.Errorf("line %d: %w", number, err) }
