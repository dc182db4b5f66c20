package command

import (
	"bytes"
	"errors"
	"io"
	"runtime"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

const (
	// maxTreeDepth bounds a statement's syntax tree. Each "$(" takes four levels and each "&&" two.
	maxTreeDepth = 400
	// maxParserFrames keeps the parser far from the 9,000 calls that end a js build. The frames are
	// counted again whenever the text read since could have added framesPerCount.
	maxParserFrames, framesPerCount = 1500, 2240
	// A bracket or an operator of arithmetic can cost the parser 35 frames. A word such as "if" costs
	// fewer than 4 for each of its bytes.
	framesPerMark, framesPerPlainByte = 35, 4
	// rereadFactor bounds how often recovery may read a text again, in multiples of its length.
	rereadFactor = 8
	// maxRepairs is how many offending words are dropped from a bad line before it is given up.
	maxRepairs = 4
	// maxBadLines ends the reading of a text that is not shell. A line that nests too deeply
	// counts as deepLineWeight lines, since it costs as much.
	maxBadLines, deepLineWeight = 500, 50
	// maxStatements is far more than a script that anyone wrote has at its top level.
	maxStatements = 20_000
)

var errTooDeep = errors.New("nested too deeply")

// parsers are reused, since each holds buffers that are far larger than the usual snippet.
var parsers = sync.Pool{New: func() any { return syntax.NewParser(syntax.KeepComments(true)) }}

// Problem is the first place where a script breaks the rules of its language.
type Problem struct {
	Offset int
	// TooComplex tells that the script is past a limit on nesting, length or errors. Otherwise it
	// has a syntax error.
	TooComplex bool
}

// Statement is one top-level statement of a shell script.
type Statement struct {
	*syntax.Stmt
	// Base is the offset in the script from which the tree's positions count.
	Base int
}

// Statements returns the statements of a Bash script. After a syntax error it saves what it can of
// the statement's first line and goes on with the next, so one bad line loses nothing else.
func Statements(text string) ([]Statement, *Problem) {
	p := shellParser{parser: parsers.Get().(*syntax.Parser)}
	defer parsers.Put(p.parser)
	budget := rereadFactor * len(text)
	for at, badLines := 0, 0; at < len(text); {
		end := len(text)
		if p.bytesRead > budget {
			end = logicalLineEnd(text, at)
		}
		resume, problem := p.parse(text[at:end], at)
		if problem == nil {
			at = end + 1
			continue
		}
		if badLines++; problem.TooComplex {
			badLines += deepLineWeight
		}
		if badLines > maxBadLines || len(p.statements) >= maxStatements {
			return p.statements, &Problem{Offset: problem.Offset, TooComplex: true}
		}
		if p.problem == nil || problem.TooComplex && !p.problem.TooComplex {
			p.problem = problem
		}
		resume = skipBlank(text, resume)
		end = logicalLineEnd(text, resume)
		if !problem.TooComplex {
			p.repair([]byte(text[resume:end]), resume)
		}
		at = end + 1
	}
	return p.statements, p.problem
}

type shellParser struct {
	parser     *syntax.Parser
	statements []Statement
	problem    *Problem
	bytesRead  int
}

// parse keeps the statements before the first problem, and returns the offset after them.
func (p *shellParser) parse(text string, base int) (resume int, problem *Problem) {
	reader := shallowReader{rest: text}
	resume = base
	// The loop runs to its end, because the parser yields once more after an error.
	for stmt, err := range p.parser.StmtsSeq(&reader) {
		switch {
		case problem != nil:
		case err != nil:
			problem = &Problem{Offset: max(resume, base+min(errorOffset(err), len(text))), TooComplex: reader.tooDeep}
		case isTooDeep(stmt) || len(p.statements) >= maxStatements:
			problem = &Problem{Offset: base + int(stmt.Pos().Offset()), TooComplex: true}
			reader.unread, reader.rest = len(reader.rest), ""
		default:
			reader.uncounted = 0
			p.statements = append(p.statements, Statement{stmt, base})
			resume = max(resume, base+min(int(stmt.End().Offset()), len(text)))
		}
	}
	p.bytesRead += len(text) - len(reader.rest) - reader.unread
	return resume, problem
}

// repair blanks the words that the parser objects to, such as the "if" of a block that never ends.
func (p *shellParser) repair(line []byte, base int) {
	for range maxRepairs + 1 {
		resume, problem := p.parse(string(line), base)
		if problem == nil || problem.TooComplex || problem.Offset-base >= len(line) {
			return
		}
		at := problem.Offset - base
		end := at + 1
		for isWordByte(line[at]) && end < len(line) && isWordByte(line[end]) {
			end++
		}
		// In "run.sh (optional)" the parser blames the name, which it takes for a function's.
		if name, _, found := bytes.Cut(line[at:], []byte(" (")); found && !bytes.ContainsAny(name, " '\"`(") {
			at = at + len(name) + 1
			end = at + 1
		}
		copy(line, strings.Repeat(" ", resume-base))
		copy(line[at:], strings.Repeat(" ", end-at))
	}
}

func errorOffset(err error) int {
	if parseError, ok := errors.AsType[syntax.ParseError](err); ok {
		return int(parseError.Pos.Offset())
	}
	if langError, ok := errors.AsType[syntax.LangError](err); ok {
		return int(langError.Pos.Offset())
	}
	return 0
}

// skipBlank returns the offset of the first byte that is not white space or part of a comment.
func skipBlank(text string, at int) int {
	for at < len(text) {
		switch text[at] {
		case ' ', '\t', '\n':
			at++
		case '#':
			at = lineEnd(text, at)
		default:
			return at
		}
	}
	return at
}

func logicalLineEnd(text string, at int) int {
	end := lineEnd(text, at)
	for end > at && end < len(text) && text[end-1] == '\\' {
		end = lineEnd(text, end+1)
	}
	return end
}

// shallowReader stops feeding a parser that has recursed too far. The parser has no limit of its
// own, and counting brackets beforehand is fooled by quotes and misses "if if if" and "! ! !".
type shallowReader struct {
	rest    string
	tooDeep bool
	// unread counts the bytes that were taken from rest to end the parse early.
	unread int
	// uncounted is the most frames that the current statement can have added since the last count.
	// Counting is costly, and most statements end before one is due.
	uncounted int
}

func (r *shallowReader) Read(buffer []byte) (int, error) {
	if r.rest == "" {
		return 0, io.EOF
	}
	if r.uncounted >= framesPerCount {
		var frame [1]uintptr
		if runtime.Callers(maxParserFrames, frame[:]) > 0 {
			r.tooDeep = true
			return 0, errTooDeep
		}
		r.uncounted = 0
	}
	n := 0
	for ; n < min(len(buffer), len(r.rest)) && r.uncounted < framesPerCount; n++ {
		if c := r.rest[n]; isWordByte(c) || c == ' ' || c == '\n' || c == '.' {
			r.uncounted += framesPerPlainByte
		} else {
			r.uncounted += framesPerMark
		}
	}
	copy(buffer, r.rest[:n])
	r.rest = r.rest[n:]
	return n, nil
}

// isTooDeep finds the long chains, such as "a && b && ...", that the parser builds without recursing.
func isTooDeep(stmt *syntax.Stmt) bool {
	depth, tooDeep := 0, false
	syntax.Walk(stmt, func(node syntax.Node) bool {
		if node == nil {
			depth--
			return true
		}
		if tooDeep = tooDeep || depth == maxTreeDepth; tooDeep {
			return false
		}
		depth++
		return true
	})
	return tooDeep
}

// lineEnd returns the offset of the first newline at or after offset, or the length of the text.
func lineEnd(text string, offset int) int {
	if n := strings.IndexByte(text[offset:], '\n'); n >= 0 {
		return offset + n
	}
	return len(text)
}

func isWordByte(c byte) bool {
	return c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}
