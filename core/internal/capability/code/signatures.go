package code

// Names that the evaluator of Python and JavaScript sees through.
const (
	moduleLoaders = "globalThis.require globalThis.import builtins.__import__ importlib.import_module"
	pathJoiners   = "os.path.join pathlib.Path path.join path.resolve"
	// passThroughFunctions return their first argument in another form.
	passThroughFunctions = "builtins.str os.fspath os.path.expanduser os.path.abspath os.path.realpath " +
		"os.path.expandvars shutil.which shlex.split shlex.quote textwrap.dedent urllib.parse.urljoin " +
		"urllib.request.Request globalThis.String globalThis.Request Bun.file Bun.which"
	// passThroughMethods leave a path or an address recognisable.
	passThroughMethods = "format strip rstrip lstrip trim replace replaceAll split toString href " +
		"expanduser resolve absolute as_posix joinpath with_suffix name"
	// variadicSpawners take a command line as separate arguments.
	variadicSpawners = "asyncio.create_subprocess_exec os.execl os.execlp"

	// endpointWords are in the names of addresses that a script contacts, and notEndpointWords in those it only shows.
	endpointWords    = "url uri endpoint api base host server webhook"
	notEndpointWords = "doc help print log error warn schema namespace example sample homepage license referer " +
		"redirect_uri"
)

// pythonStandardModules is sys.stdlib_module_names without the private ones.
const pythonStandardModules = "abc aifc annotationlib antigravity argparse array ast asynchat asyncio " +
	"asyncore atexit audioop base64 bdb binascii bisect builtins bz2 cProfile calendar cgi cgitb chunk cmath " +
	"cmd code codecs codeop collections colorsys compileall compression concurrent configparser contextlib " +
	"contextvars copy copyreg crypt csv ctypes curses dataclasses datetime dbm decimal difflib dis distutils " +
	"doctest email encodings ensurepip enum errno faulthandler fcntl filecmp fileinput fnmatch fractions " +
	"ftplib functools gc genericpath getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac html " +
	"http idlelib imaplib imghdr imp importlib inspect io ipaddress itertools json keyword lib2to3 linecache " +
	"locale logging lzma mailbox mailcap marshal math mimetypes mmap modulefinder msilib msvcrt " +
	"multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode operator optparse os ossaudiodev " +
	"pathlib pdb pickle pickletools pipes pkgutil platform plistlib poplib posix posixpath pprint profile " +
	"pstats pty pwd py_compile pyclbr pydoc pydoc_data pyexpat queue quopri random re readline reprlib " +
	"resource rlcompleter runpy sched secrets select selectors shelve shlex shutil signal site smtpd smtplib " +
	"sndhdr socket socketserver spwd sqlite3 sre_compile sre_constants sre_parse ssl stat statistics string " +
	"stringprep struct subprocess sunau symtable sys sysconfig syslog tabnanny tarfile telnetlib tempfile " +
	"termios test textwrap this threading time timeit tkinter token tokenize tomllib trace traceback " +
	"tracemalloc tty turtle turtledemo types typing unicodedata unittest urllib uu uuid venv warnings wave " +
	"weakref webbrowser winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo"

// nodeStandardModules is module.builtinModules, with Bun's own.
const nodeStandardModules = "assert async_hooks buffer bun child_process cluster console constants crypto " +
	"dgram diagnostics_channel dns domain events fs http http2 https inspector module net os path perf_hooks " +
	"process punycode querystring readline repl stream string_decoder sys timers tls trace_events tty url " +
	"util v8 vm wasi worker_threads zlib"
