package scan

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
)

// The marks of a word, which tell where its value comes from.
const (
	downloaded uint8 = 1 << iota
	decoded
	fromPlainHTTP
	fromIPAddress
	fromAnonymousHost
	fromLiteral
)

// concernMarks pairs each concern with its mark, from the greatest concern down.
var concernMarks = [...]struct {
	concern capability.Concern
	mark    uint8
}{
	{capability.EncodedLiteral, fromLiteral},
	{capability.AnonymousHost, fromAnonymousHost},
	{capability.IPAddress, fromIPAddress},
	{capability.PlainHTTP, fromPlainHTTP},
}

// MarksOf calls analyse, and returns the marks of what the commands that it met would print.
func (s *Scanner) MarksOf(analyse func()) uint8 {
	before := s.marks
	s.marks = 0
	analyse()
	met := s.marks
	s.marks |= before
	return met
}

// DownloadMarks returns the marks of a download.
func DownloadMarks(concern capability.Concern) uint8 {
	for _, pair := range concernMarks {
		if pair.concern == concern {
			return downloaded | pair.mark
		}
	}
	return downloaded
}

// Decode returns the marks of decoded text. If the input is a literal, it keeps the text in case it is run.
func (s *Scanner) Decode(encoded string) uint8 {
	text, isLiteral := signature.DecodeLiteral(encoded)
	if !isLiteral {
		return decoded
	}
	s.decodedText = text
	return decoded | fromLiteral
}

// RunsHiddenCode records that code comes from a download or a decoder, if it does. The code of an
// encoded literal is then analysed, unless the language is "".
func (s *Scanner) RunsHiddenCode(language command.Language, code command.Word, at diag.Span) bool {
	if code.Marks&(downloaded|decoded) == 0 {
		return false
	}
	if code.End > code.Start {
		at = diag.Span{Start: min(at.Start, code.Start), End: max(at.End, code.End)}
	}
	detail, concern := capability.DecodedCode, capability.NoConcern
	for _, pair := range concernMarks {
		if code.Marks&pair.mark != 0 {
			concern = max(concern, pair.concern)
		}
	}
	if code.Marks&downloaded != 0 && concern != capability.EncodedLiteral {
		detail = capability.RemoteCode
	}
	const longestPipeline = 80
	if from := s.decodedFrom; concern == capability.EncodedLiteral && from.Len() > 0 && from.End <= at.Start &&
		at.Start-from.End < longestPipeline && !strings.Contains(s.Text[from.End:at.Start], "\n") {
		at.Start = from.Start
	}
	s.Add(capability.DynamicCode, detail, at)
	if last := len(s.Found) - 1; s.Found[last].Detail == detail {
		s.Found[last].Concern = concern
	}
	if text := s.decodedText; concern == capability.EncodedLiteral && language != "" {
		s.decodedText = ""
		s.Embed(language, text, at, false)
	}
	return true
}

// RaiseConcern gives at least a concern to each download that is run, among the evidence so far.
func (s *Scanner) RaiseConcern(concern capability.Concern) {
	for i := range s.Found {
		if e := &s.Found[i]; e.Detail == capability.RemoteCode {
			e.Concern = max(e.Concern, concern)
		}
	}
}
