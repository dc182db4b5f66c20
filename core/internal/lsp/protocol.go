package lsp

// The parts of the Language Server Protocol 3.17 that the server uses. The Go modules that hold all of
// its types would add a third to the js build.
type (
	// position counts from 0, and Character in UTF-16 units.
	position struct {
		Line      int `json:"line"`
		Character int `json:"character"`
	}
	textRange struct {
		Start position `json:"start"`
		End   position `json:"end"`
	}
	location struct {
		URI   string    `json:"uri"`
		Range textRange `json:"range"`
	}
	textEdit struct {
		Range   textRange `json:"range"`
		NewText string    `json:"newText"`
	}
	resource struct {
		URI string `json:"uri"`
	}

	initializeParams struct {
		RootURI          string
		WorkspaceFolders []resource
		Capabilities     struct {
			Workspace struct {
				DidChangeWatchedFiles struct{ DynamicRegistration bool }
			}
		}
	}
	// documentParams serves every method that is about one document.
	documentParams struct {
		TextDocument struct {
			URI, Text string
			Version   int
		}
		ContentChanges []struct {
			Range *textRange
			Text  string
		}
		Position position
		Range    textRange
		Context  struct{ Only []string }
	}
	// workspaceParams serves the notifications about files and folders.
	workspaceParams struct {
		Changes []struct {
			URI  string
			Type int
		}
		Files []struct{ URI, OldURI, NewURI string }
		Event struct{ Added, Removed []resource }
	}

	diagnostic struct {
		Range           textRange `json:"range"`
		Severity        int       `json:"severity"`
		Code            string    `json:"code,omitempty"`
		CodeDescription struct {
			Href string `json:"href"`
		} `json:"codeDescription,omitzero"`
		Source  string        `json:"source"`
		Message string        `json:"message"`
		Related []relatedInfo `json:"relatedInformation,omitempty"`
	}
	relatedInfo struct {
		Location location `json:"location"`
		Message  string   `json:"message"`
	}
	publishParams struct {
		URI         string       `json:"uri"`
		Version     *int         `json:"version,omitempty"`
		Diagnostics []diagnostic `json:"diagnostics"`
	}

	codeAction struct {
		Title       string       `json:"title"`
		Kind        string       `json:"kind"`
		Diagnostics []diagnostic `json:"diagnostics,omitempty"`
		IsPreferred bool         `json:"isPreferred,omitempty"`
		Edit        struct {
			Changes map[string][]textEdit `json:"changes"`
		} `json:"edit"`
	}
	completion struct {
		Label         string   `json:"label"`
		Kind          int      `json:"kind"`
		Documentation *markup  `json:"documentation,omitempty"`
		TextEdit      textEdit `json:"textEdit"`
	}
	hover struct {
		Contents markup    `json:"contents"`
		Range    textRange `json:"range"`
	}
	markup struct {
		Kind  string `json:"kind"`
		Value string `json:"value"`
	}
)

// The protocol's numbers.
const (
	syncIncremental = 2
	fileChanged     = 2
	messageError    = 1

	completionProperty = 10
	completionValue    = 12
	completionFile     = 17
)

// The kinds of code action.
const (
	quickFix = "quickfix"
	fixAll   = "source.fixAll.skillvet"
)

// plainText is used for all that may quote a skill, so that no editor renders it.
func plainText(text string) markup { return markup{"plaintext", text} }

type object = map[string]any

func capabilities() object {
	everyFile := object{"filters": []object{{"scheme": "file", "pattern": object{"glob": "**"}}}}
	return object{
		"textDocumentSync":   object{"openClose": true, "change": syncIncremental, "save": true},
		"codeActionProvider": object{"codeActionKinds": []string{quickFix, fixAll}},
		"completionProvider": object{"triggerCharacters": []string{"/", "(", "`"}},
		"hoverProvider":      true,
		"definitionProvider": true,
		"workspace": object{
			"workspaceFolders": object{"supported": true, "changeNotifications": true},
			"fileOperations":   object{"didCreate": everyFile, "didRename": everyFile, "didDelete": everyFile},
		},
	}
}

func watchEveryFile() object {
	return object{"registrations": []object{{
		"id": "files", "method": "workspace/didChangeWatchedFiles",
		"registerOptions": object{"watchers": []object{{"globPattern": "**/*"}}},
	}}}
}
