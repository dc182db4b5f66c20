package scan

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/diag"
)

const (
	// maxAddresses is for one file. A list with more hosts than that is data which nobody reviews.
	maxAddresses = 1000
	// leadBytes is how much of its line before an address says what the address is for.
	leadBytes = 60
)

// NoteLiteral mentions the addresses in a string of a script. In a message, which has spaces, only
// those count that a page would load.
func (s *Scanner) NoteLiteral(at diag.Span) {
	if text := s.Text[at.Start:at.End]; !s.InMarkdown && strings.Contains(text, "://") {
		s.NoteAddresses(at, strings.ContainsAny(strings.TrimSpace(text), " \n"))
	}
}

// NoteAddresses mentions the addresses in a part of the text, but not links for a person to read.
func (s *Scanner) NoteAddresses(at diag.Span, onlyLoaded bool) {
	for url := range signature.URLs(s.Text[at.Start:at.End]) {
		url = diag.Span{Start: at.Start + url.Start, End: at.Start + url.End}
		address := signature.AddressOf(s.Text[url.Start:url.End])
		source := signature.CodeSourceOf(s.Text[url.Start:url.End])
		if address == "" || s.addresses[address+" "+source] {
			continue
		}
		before := s.Text[max(0, url.Start-leadBytes):url.Start]
		before = before[strings.LastIndexAny(before, "\n,;")+1:]
		if !signature.IsLoadedByPage(before) &&
			(onlyLoaded || signature.IsForReading(before, s.Text[url.Start:url.End])) {
			continue
		}
		if len(s.addresses) == maxAddresses {
			s.Unexamined = capability.ReasonAddresses
			return
		}
		if s.addresses == nil {
			s.addresses = map[string]bool{}
		}
		s.addresses[address+" "+source] = true
		s.Add(capability.Address, address, url)
		s.NoteSource(source, url)
	}
}

// NoteSource mentions where code is taken from. A branch also gives its repository, so that pinning
// it later mentions nothing new.
func (s *Scanner) NoteSource(source string, at diag.Span) {
	if source == "" {
		return
	}
	s.Add(capability.Source, source, at)
	if n := strings.LastIndexByte(source, '@'); n > 0 && strings.Contains(source[:n], ".") {
		s.Add(capability.Source, source[:n], at)
	}
}
