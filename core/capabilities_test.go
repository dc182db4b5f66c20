package core_test

import (
	"errors"
	"fmt"
	"io/fs"
	"log"
	"testing"
	"testing/fstest"

	"github.com/skillvet/skillvet/core"
)

func ExampleCapabilities() {
	files := fstest.MapFS{
		"notify/SKILL.md": {Data: []byte("---\nname: notify\n---\n\nRun `python3 send.py`.\n")},
		"notify/send.py": {
			Data: []byte("import os, requests\nrequests.post('https://chat.example', os.getenv('CHAT_TOKEN'))\n"),
		},
	}
	report, err := core.Capabilities(files, core.CapabilitiesOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for _, use := range report.Skills[0].Uses {
		fmt.Printf("%s:%d: %s %s\n", use.Path, use.Line, use.Capability, use.Detail)
	}
	fmt.Println("needs", report.Skills[0].Dependencies[0].Name)
	// Output:
	// notify/send.py:2: network chat.example
	// notify/send.py:2: credentials CHAT_TOKEN
	// needs requests
}

func TestCapabilitiesSaysWhatItCannotRead(t *testing.T) {
	files := fstest.MapFS{"a.zip": {Data: []byte("not an archive")}}
	report, err := core.Capabilities(files, core.CapabilitiesOptions{Paths: []string{"a.zip"}})
	if err != nil || len(report.Unreadable) != 1 || report.Unreadable[0].Path != "a.zip" {
		t.Errorf("a damaged archive gave %+v, %v", report, err)
	}
	if _, err := core.Capabilities(files, core.CapabilitiesOptions{Paths: []string{"absent"}}); !errors.Is(err,
		fs.ErrNotExist) {
		t.Errorf("a missing path gave %v", err)
	}
}
