package code

import (
	"slices"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/literal"
)

var pythonLibrary = sync.OnceValue(func() *library {
	return &library{
		byName:       indexCalls(slices.Concat(pythonNetwork(), pythonFiles(), pythonSystem())),
		global:       "builtins",
		environments: []string{"os.environ"},
		normal:       func(name string) string { return name },
		packageOf:    PythonPackage,
		ecosystem:    "pypi",
	}
})

func pythonNetwork() []call {
	const verbs = ".get|post|put|patch|delete|head|options|request|stream|send|ws_connect"
	return []call{
		{
			names: "requests" + verbs + " requests.Session()" + verbs + " requests.session()" + verbs,
			does:  capability.Network, detail: address,
		},
		{
			names:  "httpx" + verbs + " httpx.Client()" + verbs + " httpx.AsyncClient()" + verbs,
			does:   capability.Network,
			detail: address,
		},
		{
			names: "aiohttp.request aiohttp.ClientSession()" + verbs + " curl_cffi.requests" + verbs,
			does:  capability.Network, detail: address,
		},
		{names: "requests.Session|session httpx.Client|AsyncClient aiohttp.ClientSession " +
			"urllib3.PoolManager|request urllib3.PoolManager().request pycurl.Curl httplib2.Http " +
			"cloudscraper.create_scraper", does: capability.Network, detail: address},
		{names: "urllib.request.urlopen|urlretrieve|build_opener urllib2.urlopen " +
			"urllib.request.build_opener().open websockets.connect websocket.create_connection|WebSocketApp " +
			"xmlrpc.client.ServerProxy wget.download gdown.download feedparser.parse trafilatura.fetch_url " +
			"git.Repo.clone_from yt_dlp.YoutubeDL", does: capability.Network, detail: address},
		{names: "http.client.HTTPConnection|HTTPSConnection smtplib.SMTP|SMTP_SSL imaplib.IMAP4|" +
			"IMAP4_SSL poplib.POP3|POP3_SSL ftplib.FTP|FTP_TLS telnetlib.Telnet socket.create_connection|" +
			"create_server|gethostbyname|getaddrinfo socket.socket().connect|connect_ex|bind|" +
			"sendto asyncio.open_connection|start_server paramiko.SSHClient().connect http.server.HTTPServer|" +
			"ThreadingHTTPServer socketserver.TCPServer|ThreadingTCPServer grpc.insecure_channel|secure_channel " +
			"dns.resolver.resolve", does: capability.Network, detail: server},
		{
			names: "uvicorn.run flask.Flask().run psycopg.connect psycopg2.connect asyncpg.connect|create_pool " +
				"pymysql.connect mysql.connector.connect pyodbc.connect pymongo.MongoClient redis.Redis|from_url " +
				"snowflake.connector.connect mssql_python.connect elasticsearch.Elasticsearch zeep.Client",
			does: capability.Network, detail: address,
		},
		{
			names: "pandas.read_csv|read_json|read_html|read_excel|read_parquet sqlalchemy.create_engine .get|post|" +
				"put|patch|request|open",
			does: capability.Network, detail: address, when: startsWithURL,
		},
		{
			names: ".goto selenium.webdriver.Chrome|Firefox|Edge|Remote", does: capability.Network, detail: address,
			when: not(opensLocalPage),
		},

		{
			names:  "openai.OpenAI|AsyncOpenAI openai.chat.completions.create openai.ChatCompletion.create",
			does:   capability.Network,
			detail: addressOr("api.openai.com"),
		},
		{names: "anthropic.Anthropic|AsyncAnthropic", does: capability.Network, detail: addressOr("api.anthropic.com")},
		{
			names: "google.genai.Client google.generativeai.GenerativeModel", does: capability.Network,
			detail: addressOr("generativelanguage.googleapis.com"),
		},
		{names: "github.Github", does: capability.Network, detail: addressOr("api.github.com")},
		{names: "huggingface_hub.HfApi|hf_hub_download|snapshot_download|InferenceClient datasets.load_dataset " +
			"transformers.pipeline .from_pretrained", does: capability.Network, detail: always("huggingface.co")},
		{
			names: "boto3.client|resource boto3.Session().client|" +
				"resource googleapiclient.discovery.build google.cloud.storage.Client google.cloud.bigquery.Client " +
				"openai.AzureOpenAI litellm.completion|acompletion slack_sdk.WebClient jira.JIRA groq.Groq|AsyncGroq " +
				"mistralai.Mistral cohere.Client|ClientV2 together.Together ollama.chat|generate|Client " +
				"tavily.TavilyClient exa_py.Exa firecrawl.Firecrawl|FirecrawlApp elevenlabs.ElevenLabs " +
				"elevenlabs.client.ElevenLabs fal_client.* edge_tts.Communicate notion_client.Client tweepy.Client|API " +
				"praw.Reddit gitlab.Gitlab atlassian.* apify_client.ApifyClient arxiv.Client " +
				"youtube_transcript_api.YouTubeTranscriptApi duckduckgo_search.DDGS ddgs.DDGS twilio.rest.Client " +
				"replicate.run yfinance.download|Ticker Bio.Entrez.efetch|esearch|esummary|elink langchain_openai.* " +
				"langchain_anthropic.* supabase.create_client wandb.init " +
				"google.analytics.data_v1beta.BetaAnalyticsDataClient bioservices.* gget.* mp_api.client.MPRester",
			does: capability.Network, detail: address,
		},
	}
}

func pythonFiles() []call {
	const openers = "builtins.open io.open codecs.open gzip.open bz2.open lzma.open tarfile.open " +
		"zipfile.ZipFile aiofiles.open h5py.File"
	return []call{
		{names: openers, does: capability.FSWrite, detail: argument(0), when: writingMode(1)},
		{names: openers, does: reads, detail: argument(0), when: not(writingMode(1))},
		{names: ".open", does: capability.FSWrite, detail: receiver, when: writingMode(0)},
		{names: ".open", does: reads, detail: receiver, when: not(writingMode(0))},
		{names: ".read_text|read_bytes", does: reads, detail: receiver},
		{names: "shutil.copy|copy2|copyfile|copytree", does: reads, detail: argument(0)},
		{names: "os.open", does: capability.FSWrite, detail: argument(0), when: mentions("O_WRONLY O_RDWR O_CREAT")},
		{names: ".write_text|write_bytes|touch|symlink_to|hardlink_to", does: capability.FSWrite, detail: receiver},
		{names: ".rename|replace", does: capability.FSWrite, detail: argument(0), when: movesPath},
		{names: ".mkdir", does: capability.FSWrite, detail: receiver, light: true},
		{names: "os.mkdir|makedirs", does: capability.FSWrite, detail: argument(0), light: true},
		{names: "shutil.copy|copy2|copyfile|copytree|move|unpack_archive os.rename|replace|symlink|link " +
			"urllib.request.urlretrieve joblib.dump torch.save", does: capability.FSWrite, detail: argument(1)},
		{
			names: "os.truncate shutil.make_archive numpy.save|savez|savez_compressed|" +
				"savetxt cv2.imwrite imageio.imwrite|mimsave sqlite3.connect shelve.open logging.FileHandler " +
				"pandas.ExcelWriter xlsxwriter.Workbook pathlib.Path().rename|replace reportlab.pdfgen.canvas.Canvas " +
				"reportlab.platypus.SimpleDocTemplate pypdf.PdfWriter().write fpdf.FPDF().output .extractall",
			does:   capability.FSWrite,
			detail: argument(0),
		},
		{
			names: ".save|savefig|to_csv|to_excel|to_json|to_parquet|to_pickle|to_feather|to_hdf|to_netcdf|" +
				"write_html|write_image|write_pdf|write_csv|write_parquet|write_h5ad|save_pretrained", does: capability.FSWrite,
			detail: argument(0), when: hasArgument,
		},
		{names: ".screenshot|pdf", does: capability.FSWrite, detail: namedArgument("path"), when: hasNamed("path")},
		{
			names: "tempfile.mkstemp|mkdtemp|NamedTemporaryFile|TemporaryFile|TemporaryDirectory", does: capability.FSWrite,
			detail: always(signature.Temporary),
		},

		{
			names:  "os.remove|unlink|rmdir|removedirs shutil.rmtree send2trash.send2trash",
			does:   capability.FSDelete,
			detail: argument(0),
		},
		{names: ".unlink|rmdir", does: capability.FSDelete, detail: receiver},
	}
}

func pythonSystem() []call {
	return []call{
		{names: "subprocess.run|call|check_call|check_output|Popen|getoutput|getstatusoutput os.system|popen|startfile " +
			"os.execl|execlp|execv|execve|execvp|execvpe|posix_spawn|posix_spawnp|spawnl|spawnlp|spawnv|spawnvp " +
			"asyncio.create_subprocess_exec|create_subprocess_shell pty.spawn pexpect.spawn|run sh.*", does: capability.Exec},
		{
			names: ".launch|launch_persistent_context", does: capability.Exec, detail: always("browser"),
			when: func(c *code, at site) bool {
				return has("chromium firefox webkit", c.tokens.At(at.dot-1).Text)
			},
		},
		{names: "webbrowser.open|open_new|open_new_tab", does: capability.Exec, detail: always("browser")},

		{names: "os.getenv os.environ.get|pop|setdefault", does: capability.Env, detail: argument(0)},
		{names: "dotenv.load_dotenv|dotenv_values", does: capability.Credentials, detail: always(".env")},
		{
			names:  "keyring.get_password|get_credential|set_password",
			does:   capability.Credentials,
			detail: always("keychain"),
		},
		{names: "getpass.getpass netrc.netrc browser_cookie3.* azure.identity.* google.auth.default " +
			"huggingface_hub.login|get_token google.oauth2.service_account.Credentials.* " +
			"google_auth_oauthlib.flow.InstalledAppFlow.* msal.* hvac.Client", does: capability.Credentials},
		{
			names: "openai.OpenAI|AsyncOpenAI", does: capability.Credentials, detail: always("OPENAI_API_KEY"),
			when: not(hasNamed("api_key")),
		},
		{
			names: "anthropic.Anthropic|AsyncAnthropic", does: capability.Credentials, detail: always("ANTHROPIC_API_KEY"),
			when: not(hasNamed("api_key")),
		},
		{names: "boto3.client|resource|Session", does: capability.Credentials, detail: always("~/.aws/")},

		{names: "builtins.eval|exec|execfile pickle.load|loads|Unpickler cPickle.load|loads dill.load|" +
			"loads cloudpickle.load|loads marshal.load|loads jsonpickle.decode joblib.load pandas.read_pickle " +
			"yaml.unsafe_load|unsafe_load_all runpy.run_path ctypes.CDLL ctypes.cdll.LoadLibrary", does: capability.DynamicCode},
		{
			names: "yaml.load|load_all",
			does:  capability.DynamicCode,
			when:  not(mentions("SafeLoader CSafeLoader BaseLoader")),
		},
		{names: "torch.load", does: capability.DynamicCode, when: not(mentions("True"))},
		{
			names: "numpy.load", does: capability.DynamicCode, when: func(c *code, at site) bool {
				return c.tokens.At(c.named(at.open, "allow_pickle")).Is("True")
			},
		},
		{
			names: ".from_pretrained", does: capability.DynamicCode, detail: always("trust_remote_code"),
			when: hasNamed("trust_remote_code"),
		},

		{names: "pip.main ensurepip.bootstrap", does: capability.Install},
		{names: "os.setuid|seteuid|setreuid|setgid|setegid|chroot", does: capability.Privilege},
		{names: "crontab.CronTab winreg.SetValue|SetValueEx", does: capability.Persistence},
	}
}

// movesPath tells tmp_path.replace(target) from the methods of strings and tables that share the name.
func movesPath(c *code, at site) bool {
	arguments := c.elements(at.open)
	return len(arguments) == 1 && !c.isNamed(arguments[0]) &&
		literal.ContainsAny(c.tokens.At(at.dot-1).Text, "path file tmp temp")
}

// PythonPackage returns the package behind an import. A few popular ones are not named after their module.
func PythonPackage(module string) string {
	top, _, _ := strings.Cut(module, ".")
	switch top {
	case "yaml":
		return "pyyaml"
	case "PIL":
		return "pillow"
	case "bs4":
		return "beautifulsoup4"
	case "cv2":
		return "opencv-python"
	case "sklearn":
		return "scikit-learn"
	case "skimage":
		return "scikit-image"
	case "Bio":
		return "biopython"
	case "mpl_toolkits":
		return "matplotlib"
	case "fitz":
		return "pymupdf"
	case "jwt":
		return "pyjwt"
	case "docx", "pptx", "dotenv", "dateutil":
		return "python-" + top
	}
	if top == "" || top[0] == '_' || has(pythonStandardModules, top) {
		return ""
	}
	return signature.NormalPythonName(top)
}
