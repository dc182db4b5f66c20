package resolve

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// pythonImports reads import statements. A module is looked for beside the script, and in each
// folder above it up to top, from where "python -m" may run it.
func pythonImports(text, folder, top string) []Import {
	tokens, _ := lex.Python(text)
	r := pythonTokens{text, tokens}
	var imports []Import
	var blocks []bool // for each open block, whether it is a try or what handles one
	inTry := false
	for i, token := range tokens {
		previous := r.at(i - 1).Kind
		switch {
		case token.Kind == lex.Indent:
			blocks = append(blocks, inTry)
		case token.Kind == lex.Dedent:
			blocks = blocks[:max(len(blocks)-1, 0)]
		case i == 0 || previous == lex.End || previous == lex.Indent || previous == lex.Dedent:
			inTry = token.Is("try") || token.Is("except")
			for _, found := range r.modules(i) {
				found.Optional = found.Optional || slices.Contains(blocks, true)
				if found.locate(folder, top) {
					imports = append(imports, found)
				}
			}
		}
	}
	return imports
}

// modules returns the modules of the statement that starts at a token, if it is an import.
func (r pythonTokens) modules(i int) []Import {
	prefix := ""
	if r.at(i).Is("from") {
		module, next := r.dottedName(i + 1)
		if module.isFrom = true; !r.at(next).Is("import") || module.Text == "" {
			return nil
		}
		if strings.Trim(module.Text, ".") != "" {
			return []Import{module}
		}
		i, prefix = next, module.Text
	}
	var modules []Import
	for more := r.at(i).Is("import"); more; more = r.at(i).Is(",") {
		var module Import
		if module, i = r.dottedName(i + 1); module.Text == "" {
			break
		}
		if prefix != "" {
			// In "from . import a", the name may be defined in __init__.py.
			module.Module, module.Optional = prefix+module.Text, true
		}
		if modules = append(modules, module); r.at(i).Is("as") {
			i += 2
		}
	}
	return modules
}

// dottedName reads a name such as "..a.b", and returns the token after it.
func (r pythonTokens) dottedName(first int) (Import, int) {
	i := first
	for r.at(i).Is(".") || r.at(i).Kind == lex.Name && !r.at(i).Is("import") && (i == first || r.at(i-1).Is(".")) {
		i++
	}
	if i == first {
		return Import{}, i
	}
	span := diag.Span{Start: r.at(first).Start, End: r.at(i - 1).End}
	return Import{Span: span, Text: r.text[span.Start:span.End], Module: r.text[span.Start:span.End]}, i
}

// locate sets a Python import's candidates, and reports false for the standard library.
func (i *Import) locate(folder, top string) bool {
	name := strings.TrimLeft(i.Module, ".")
	var folders []string
	if dots := len(i.Module) - len(name); dots > 0 {
		folders, i.Module = []string{path.Join(folder, strings.Repeat("../", dots-1))}, ""
	} else if first, _, _ := strings.Cut(name, "."); literal.InList(standardLibrary, first) {
		return false
	} else if folders = []string{folder}; tree.Within(top, folder) {
		folders = FoldersUp(top, folder)
	}
	for _, dir := range folders {
		module := path.Join(dir, strings.ReplaceAll(name, ".", "/"))
		i.Candidates = append(i.Candidates, module+".py", module)
	}
	return true
}

// standardLibrary is Python's sys.stdlib_module_names, less the private ones.
const standardLibrary = "abc aifc antigravity argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb " +
	"binascii bisect builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop " +
	"collections colorsys compileall concurrent configparser contextlib contextvars copy copyreg " +
	"crypt csv ctypes curses dataclasses datetime dbm decimal difflib dis distutils doctest email " +
	"encodings ensurepip enum errno faulthandler fcntl filecmp fileinput fnmatch fractions ftplib " +
	"functools gc genericpath getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac html " +
	"http idlelib imaplib imghdr imp importlib inspect io ipaddress itertools json keyword lib2to3 " +
	"linecache locale logging lzma mailbox mailcap marshal math mimetypes mmap modulefinder msilib " +
	"msvcrt multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode operator optparse " +
	"os ossaudiodev pathlib pdb pickle pickletools pipes pkgutil platform plistlib poplib posix " +
	"posixpath pprint profile pstats pty pwd py_compile pyclbr pydoc pydoc_data pyexpat queue quopri " +
	"random re readline reprlib resource rlcompleter runpy sched secrets select selectors shelve " +
	"shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3 sre_compile " +
	"sre_constants sre_parse ssl stat statistics string stringprep struct subprocess sunau symtable " +
	"sys sysconfig syslog tabnanny tarfile telnetlib tempfile termios textwrap this threading time " +
	"timeit tkinter token tokenize tomllib trace traceback tracemalloc tty turtle turtledemo types " +
	"typing unicodedata unittest urllib uu uuid venv warnings wave weakref webbrowser winreg winsound " +
	"wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo __future__"
