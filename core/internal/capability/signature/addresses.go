package signature

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/literal"
)

const (
	// namespaceHosts name vocabularies and licences, and are never contacted.
	namespaceHosts = "www.w3.org w3.org json-schema.org schema.org purl.org ns.adobe.com www.apache.org " +
		"opensource.org creativecommons.org www.gnu.org spdx.org example.com www.example.com example.org"
	// readingWords, before an address on its line, show that it is for a person to read.
	readingWords = "doc docs documentation help homepage website license licence manual readme guide see visit " +
		"guides sponsor sponsors reference referer schema xmlns namespace bugs issues repository funding author citation " +
		"print println echo printf warn"
)

// URLs returns the place of each URL in a text.
func URLs(text string) iter.Seq[diag.Span] {
	return func(yield func(diag.Span) bool) {
		const longestScheme, longestURL = 12, 2048
		for at := 0; ; {
			n := strings.Index(text[at:], "://")
			if n < 0 {
				return
			}
			start, end := at+n, at+n+len("://")
			for start > max(at, at+n-longestScheme) && (text[start-1] == '+' || isLetter(text[start-1])) {
				start--
			}
			for end < min(len(text), start+longestURL) && ' ' < text[end] && text[end] < utf8.RuneSelf &&
				strings.IndexByte("\"'`<>()[]{}\\|,;$", text[end]) < 0 {
				end++
			}
			at = end
			if !yield(diag.Span{Start: start, End: start + len(strings.TrimRight(text[start:end], ".:!?*"))}) {
				return
			}
		}
	}
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// AddressOf returns the host of a URL, with the owner where a host has many. It returns "" for the
// machine itself and for a namespace.
func AddressOf(url string) string {
	host := HostOfURL(url)
	switch {
	case !strings.Contains(host, ".") || IsLoopback(host) || host == "0.0.0.0" || has(namespaceHosts, host) ||
		strings.HasPrefix(host, "schemas."):
		return ""
	case has(codeHosts, host):
		return PageOf(url)
	}
	return host
}

// PageOf returns the host of a URL with the first part of its path, which often names its owner.
func PageOf(url string) string {
	host, rest := splitAddress(url)
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		rest = rest[:end]
	}
	if host == "" || rest == "" {
		return host
	}
	return host + "/" + strings.ToLower(rest)
}

// IsLoadedByPage reports whether a browser fetches the URL that follows some markup without a click.
func IsLoadedByPage(before string) bool {
	before = strings.ToLower(strings.TrimRight(before, "\"'`\\ "))
	if tag := before[strings.LastIndexByte(before, '<')+1:]; strings.HasSuffix(before, "href=") {
		return literal.ContainsAny(tag, "link image base use")
	}
	return slices.ContainsFunc(
		[]string{
			"src=",
			"srcset=",
			"action=",
			"poster=",
			"data=",
			"ping=",
			"url=",
			"url(",
			"fetch(",
			"beacon(",
			"import",
		},
		func(lead string) bool { return strings.HasSuffix(before, lead) },
	)
}

// IsForReading reports whether an address is a link for a person: by the text before it, such as
// "DOCS_URL = ", or, in a list with no such text, by its own words.
func IsForReading(before, url string) bool {
	if !strings.ContainsFunc(before, unicode.IsLetter) {
		before = url
	}
	start := 0
	for i := 0; i <= len(before); i++ {
		isHump := i > 0 && i < len(before) && before[i-1] >= 'a' && before[i] <= 'Z'
		if i < len(before) && isLetter(before[i]) && !isHump {
			continue
		}
		if has(readingWords, strings.ToLower(before[start:i])) {
			return true
		}
		if start = i; i == len(before) || !isLetter(before[i]) {
			start++
		}
	}
	return strings.Contains(before, "console.")
}
