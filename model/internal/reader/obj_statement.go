package reader

import (
	"iter"
	"strings"
)

// statement is a line of an OBJ or material file, together with the lines that continue it.
type statement struct {
	line    int    // where it begins
	keyword string // in lower case
	rest    string
	unended bool // The file ends within it, with no line break.
}

// name returns the rest as one name. That may hold spaces and even "#", as "Material #25" does.
func (s statement) name() string {
	name, _, _ := strings.Cut(s.rest, " # ")
	return keepName(strings.TrimFunc(name, isBlank))
}

// statements yields all statements but comments. A backslash at the end of a line continues it.
func statements(text string) iter.Seq[statement] {
	return func(yield func(statement) bool) {
		var held statement // It is yielded once it is known whether a line follows.
		var joined strings.Builder
		first := 0
		for number, line := range lines(text) {
			if held.keyword != "" && !yield(held) {
				return
			}
			held = statement{}
			if joined.Len() == 0 {
				first = number
				if line == "" || line[0] == '#' {
					continue
				}
			}
			start, continues := strings.CutSuffix(line, `\`)
			if continues || joined.Len() > 0 {
				joined.WriteString(start)
				joined.WriteByte(' ')
				line = joined.String()
			}
			if !continues {
				held = newStatement(first, line)
				joined.Reset()
			}
		}
		if joined.Len() > 0 {
			held = newStatement(first, joined.String())
		}
		if held.keyword != "" {
			held.unended = true
			yield(held)
		}
	}
}

func newStatement(line int, text string) statement {
	keyword, rest := cutWord(strings.TrimFunc(text, isBlank))
	return statement{line: line, keyword: strings.ToLower(keyword), rest: rest}
}
