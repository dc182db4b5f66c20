package code

import (
	"strconv"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
)

// noteEffects adds what a call shows besides its capability, whose evidence starts at an index.
func (c *code) noteEffects(at site, first int, place diag.Span) {
	function := at.name[strings.LastIndexByte(at.name, '.')+1:]
	switch at.signature.does {
	case capability.Network:
		if first < len(c.Found) && c.Found[first].Light {
			return
		}
		if write := c.httpWrite(at, function); write != "" {
			c.Add(capability.RemoteWrite, write, place)
		}
	case capability.FSWrite:
		mode := c.tokens.At(c.argumentIndex(at, 1, "mode"))
		if has("write_text write_bytes writeFile writeFileSync createWriteStream", function) ||
			function == "open" && strings.HasPrefix(mode.Text, "w") {
			c.NoteOverwrite(c.pathSpelling(at))
		}
	case capability.FSDelete:
		if has("remove unlink unlinkSync", function) {
			c.LightenCleanUp(first, c.pathSpelling(at))
		}
	}
}

// httpWrite finds the method of a request in the function's name or in its arguments.
func (c *code) httpWrite(at site, function string) string {
	method := function
	if named := c.named(at.open, "method"); named > 0 {
		method = c.value(named)
	} else if function == "request" {
		method = argument(0)(c, at)
	}
	return signature.HTTPWrite(method)
}

// pathSpelling returns the variable or the literal that names a call's file, or "". A variable is told
// from others of its name by where it got its value.
func (c *code) pathSpelling(at site) string {
	i := c.argumentIndex(at, 0, "")
	isReceiver := at.dot > 0 && c.language == command.Python
	if isReceiver {
		i = at.first
	}
	if i == 0 || isReceiver && i+1 != at.dot || !isReceiver && !c.endsExpression(i+1) {
		return ""
	}
	bound, _ := c.lookup(c.tokens[i].Text, i)
	return c.tokens[i].Text + " " + strconv.Itoa(bound.from)
}
