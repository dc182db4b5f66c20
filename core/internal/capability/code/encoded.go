package code

import (
	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
)

const (
	// codeRunners take code or a command line as their first argument.
	codeRunners = "builtins.exec builtins.eval globalThis.eval globalThis.Function"
	lineRunners = "os.system os.popen child_process.exec child_process.execSync"
	// decoders, as a name or as the encoding that Buffer.from is given, turn a literal into text.
	decoders = "b64decode b32decode decodebytes a2b_base64 fromhex unhexlify atob base64 hex"
)

// findEncodedCode looks for a call such as exec(base64.b64decode("...")).
func (c *code) findEncodedCode(at site, place diag.Span) {
	const reach = 32
	language := c.language
	if has(lineRunners, at.name) {
		language = command.Shell
	} else if !has(codeRunners, at.name) {
		return
	}
	if at.open == 0 || c.given != nil {
		return
	}
	var value command.Word
	decodes := false
	for i := at.open + 1; i < min(c.tokens[at.open].Partner, at.open+reach); i++ {
		switch token := c.tokens[i]; {
		case has(decoders, token.Text):
			decodes = true
		case c.tokens[i-1].Is("(") && (token.Kind == lex.String || token.Kind == lex.Name):
			if text := c.value(i); text != signature.Unknown {
				value.Marks |= c.Decode(text)
			}
		}
	}
	if decodes {
		c.RunsHiddenCode(language, value, place)
	}
}
