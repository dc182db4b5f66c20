package manifest

import (
	"regexp"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/jsondoc"
)

// scanDockerfile analyses what a build or a container runs and downloads.
func (s reader) scanDockerfile() {
	s.InProse = true
	end := 0
	for at := range command.LogicalLines(s.Text, diag.Span{End: len(s.Text)}) {
		line := strings.TrimLeft(s.Text[at.Start:at.End], " \t")
		instruction := line[:strings.IndexAny(line+" ", " \t")]
		rest := strings.TrimSpace(line[len(instruction):])
		for strings.HasPrefix(rest, "--") { // As in RUN --mount=type=cache.
			_, rest, _ = strings.Cut(rest, " ")
			rest = strings.TrimLeft(rest, " \\\n")
		}
		switch instruction = strings.ToUpper(instruction); {
		case at.Start < end || s.IsSpent():
		case has("RUN CMD ENTRYPOINT", instruction):
			end = s.runInstruction(rest, at)
		case instruction == "FROM":
			image, _, _ := strings.Cut(rest, " ")
			s.NoteSource(signature.ImageSourceOf(image), at)
		case has("ADD ENV ARG ONBUILD HEALTHCHECK", instruction):
			s.NoteAddresses(at, false)
		}
	}
	markLightInSandbox(s.Found)
}

// runInstruction analyses the argument of RUN in its three forms, and returns the offset where it ends.
func (s reader) runInstruction(argument string, at diag.Span) int {
	if list, err := jsondoc.Parse(argument); err == nil && list.Kind == jsondoc.List {
		s.RunArguments(fromJSON(list).texts(), at)
		return at.End
	}
	if match := hereDocument().FindStringSubmatch(argument); match != nil {
		delimiter := match[1]
		body := hereDocumentBody(s.Text[at.End:], delimiter)
		if at.End += len(body); strings.HasPrefix(argument, "<<") {
			argument = body
		} else {
			argument += body + "\n" + delimiter
		}
	}
	s.Embed(command.Shell, argument, at, false)
	return at.End
}

// hereDocument matches <<EOF, but not the here-string <<<"$A" or the shift in $((1<<BITS)).
var hereDocument = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[^<])<<-?[ \t]*["']?([A-Za-z_][\w.-]*)["']?(?:[\s;|&>]|$)`)
})

// hereDocumentBody returns the text before the line that holds only the delimiter, or else all of it.
func hereDocumentBody(text, delimiter string) string {
	at := 0
	for line := range strings.Lines(text) {
		if at > 0 && strings.Trim(line, "\t\n") == delimiter {
			return text[:at-1]
		}
		at += len(line)
	}
	return text
}
