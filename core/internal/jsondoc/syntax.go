package jsondoc

import (
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// Cause tells apart the mistakes that some loaders forgive, or that can be mended without a guess.
type Cause uint8

// The causes.
const (
	Other         Cause = iota
	TrailingComma       // the span is the comma
	Comment             // the span is the "/" that opens it
)

// SyntaxError is the first place at which a text is not JSON.
type SyntaxError struct {
	Cause Cause
	Span  diag.Span
	// Message says what is wrong, in lower case with no full stop.
	Message string
}

func (e *SyntaxError) Error() string { return e.Message }

// explain rewords the decoder's error, whose text differs between versions, for a person.
func explain(text string, err error) *SyntaxError {
	end := len(strings.TrimRight(text, blanks))
	if end == 0 {
		return &SyntaxError{Message: "the file is empty"}
	}
	syntactic, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok || errors.Is(err, io.ErrUnexpectedEOF) || int(syntactic.ByteOffset) >= len(text) {
		_, size := utf8.DecodeLastRuneInString(text[:end])
		return &SyntaxError{
			Span: diag.Span{Start: end - size, End: end}, Message: "the file ends before a bracket or quote is closed",
		}
	}
	at := int(syntactic.ByteOffset)
	found, _ := utf8.DecodeRuneInString(text[at:])
	before := strings.TrimRight(text[:at], blanks)
	next := text[skip(text, min(at+1, len(text)), blanks):]
	switch {
	case strings.Contains(err.Error(), "in string") && found == '\\':
		return errorAt(text, at, "a backslash starts no valid escape")
	case strings.Contains(err.Error(), "in string"):
		return errorAt(text, at, "a string holds a line break or other control character")
	case found == ',' && (strings.HasPrefix(next, "}") || strings.HasPrefix(next, "]")) && endsValue(before):
		return &SyntaxError{TrailingComma, diag.Span{Start: at, End: at + 1}, "a comma follows the last item"}
	case strings.ContainsRune(`"{[`, found) && endsValue(before) && strings.Contains(err.Error(), "','"):
		return errorAt(text, at, "a comma is missing before this")
	}
	return errorAt(text, at, "the character "+diag.Quote(string(found))+" is not expected here")
}

func endsValue(text string) bool {
	return text != "" && !strings.ContainsAny(text[len(text)-1:], "[{,:")
}

// errorAt blames the character at an offset, unless a comment starts there.
func errorAt(text string, at int, message string) *SyntaxError {
	_, size := utf8.DecodeRuneInString(text[at:])
	span := diag.Span{Start: at, End: at + size}
	if strings.HasPrefix(text[at:], "//") || strings.HasPrefix(text[at:], "/*") {
		return &SyntaxError{Comment, span, "comments are not allowed"}
	}
	return &SyntaxError{Other, span, message}
}
