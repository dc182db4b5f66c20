//go:build !wasm

package main

import (
	"archive/zip"
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/testscript"
)

// clawHub acts out the site's documented API, from folders named OWNER/SLUG/VERSION.
//
// OWNER/SLUG/skill.json adds keys to the skill's answer, and OWNER/SLUG/github.json is the download
// of a skill that is kept on GitHub. OWNER/SLUG/VERSION.fault holds one of these:
//
//	STATUS TEXT   the download is refused
//	deleted       the version is left out of its page
//	lose FILE     the zip lacks a file
//	limit N       the first N requests for the download get 429
//	elsewhere     the download redirects to another site
//	moved         the download redirects within the site
//	garbage       the download is no zip
//	hang-up       the connection is closed in mid-download
type clawHub struct {
	files     fs.FS
	elsewhere string
	// limited counts the requests for each download that got 429.
	limited sync.Map
}

// serveClawHub also starts the other site, which fails the scenario if it is contacted.
func serveClawHub(ts *testscript.TestScript, args []string) {
	var strayed atomic.Bool
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { strayed.Store(true) }))
	hub, routes := &clawHub{files: os.DirFS(ts.MkAbs(args[0])), elsewhere: other.URL}, http.NewServeMux()
	routes.HandleFunc("GET /api/v1/skills/{slug}", hub.withSkill(hub.describe))
	routes.HandleFunc("GET /api/v1/skills/{slug}/versions", hub.withSkill(hub.list))
	routes.HandleFunc("GET /api/v1/skills/{slug}/versions/{version}", hub.withSkill(hub.listFiles))
	routes.HandleFunc("GET /api/v1/download", hub.withSkill(hub.download))
	site := httptest.NewServer(routes)
	ts.Setenv("REGISTRY", site.URL)
	ts.Defer(func() {
		site.Close()
		other.Close()
		if strayed.Load() {
			ts.Fatalf("skillvet contacted a site that the user did not name")
		}
	})
}

type object = map[string]any

func (h *clawHub) withSkill(serve func(http.ResponseWriter, *http.Request, string)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		slug := cmp.Or(r.PathValue("slug"), r.FormValue("slug"))
		dirs, _ := fs.Glob(h.files, cmp.Or(r.FormValue("ownerHandle"), "*")+"/"+slug)
		switch len(dirs) {
		case 0:
			http.Error(w, "Skill not found", http.StatusNotFound)
		case 1:
			serve(w, r, dirs[0])
		default:
			var matches []object
			for _, dir := range dirs {
				matches = append(matches, object{"ownerHandle": path.Dir(dir), "slug": slug})
			}
			w.WriteHeader(http.StatusConflict)
			_ = json.NewEncoder(w).Encode(object{"code": "AMBIGUOUS_SKILL_SLUG", "matches": matches})
		}
	}
}

// versions returns a skill's versions, newest first, one a day from the start of 2026.
func (h *clawHub) versions(dir string) (versions []object) {
	const start, day = 1767225600000, 24 * 60 * 60 * 1000
	entries, _ := fs.ReadDir(h.files, dir)
	for _, entry := range entries {
		if entry.IsDir() {
			versions = slices.Insert(versions, 0, object{
				"version": entry.Name(), "createdAt": start + day*int64(len(versions)), "changelog": "Release\n" + entry.Name(),
			})
		}
	}
	return versions
}

func (h *clawHub) fault(dir, version string) (kind, detail string) {
	text, _ := fs.ReadFile(h.files, dir+"/"+version+".fault")
	kind, detail, _ = strings.Cut(strings.TrimSpace(string(text)), " ")
	return kind, detail
}

func (h *clawHub) describe(w http.ResponseWriter, _ *http.Request, dir string) {
	versions := h.versions(dir)
	answer := object{
		"skill": object{"slug": path.Base(dir), "stats": object{"versions": len(versions)}},
		"owner": object{"handle": path.Dir(dir)}, "latestVersion": nil, "moderation": nil,
	}
	if len(versions) > 0 {
		answer["latestVersion"] = versions[0]
	}
	if extra, err := fs.ReadFile(h.files, dir+"/skill.json"); err == nil {
		_ = json.Unmarshal(extra, &answer)
	}
	_ = json.NewEncoder(w).Encode(answer)
}

// list gives pages of two, so that a short history has several.
func (h *clawHub) list(w http.ResponseWriter, r *http.Request, dir string) {
	versions := h.versions(dir)
	start, _ := strconv.Atoi(r.FormValue("cursor"))
	end, items, next := min(start+2, len(versions)), []object{}, any(nil)
	for _, version := range versions[start:end] {
		if kind, _ := h.fault(dir, fmt.Sprint(version["version"])); kind != "deleted" {
			items = append(items, version)
		}
	}
	if end < len(versions) {
		next = strconv.Itoa(end)
	}
	_ = json.NewEncoder(w).Encode(object{"items": items, "nextCursor": next})
}

func (h *clawHub) contents(dir string) fstest.MapFS {
	files := fstest.MapFS{}
	_ = fs.WalkDir(h.files, dir, func(name string, _ fs.DirEntry, _ error) error {
		if data, err := fs.ReadFile(h.files, name); err == nil {
			files[name[len(dir)+1:]] = &fstest.MapFile{Data: data}
		}
		return nil
	})
	return files
}

func (h *clawHub) listFiles(w http.ResponseWriter, r *http.Request, dir string) {
	var files []object
	for name, file := range h.contents(dir + "/" + r.PathValue("version")) {
		files = append(files, object{"path": name, "size": len(file.Data)})
	}
	_ = json.NewEncoder(w).Encode(object{"version": object{"version": r.PathValue("version"), "files": files}})
}

func (h *clawHub) download(w http.ResponseWriter, r *http.Request, dir string) {
	version := r.FormValue("version")
	if version == "" {
		http.ServeFileFS(w, r, h.files, dir+"/github.json")
		return
	}
	files := h.contents(dir + "/" + version)
	files["_meta.json"] = &fstest.MapFile{Data: fmt.Appendf(nil, `{"slug": %q, "version": %q}`, path.Base(dir), version)}
	kind, detail := h.fault(dir, version)
	if kind == "lose" {
		delete(files, detail)
	} else if h.fail(w, r, kind, detail) {
		return
	}
	archive := zip.NewWriter(w)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		entry, _ := archive.Create(name)
		_, _ = entry.Write(files[name].Data)
	}
	_ = archive.Close()
}

// fail acts out a fault, and reports whether it has answered the request.
func (h *clawHub) fail(w http.ResponseWriter, r *http.Request, kind, detail string) bool {
	status, _ := strconv.Atoi(kind)
	times, _ := strconv.Atoi(detail)
	requests, _ := h.limited.LoadOrStore(r.URL.String(), new(atomic.Int64))
	switch {
	case status != 0:
		http.Error(w, detail, status)
	case kind == "limit" && requests.(*atomic.Int64).Add(1) <= int64(times):
		w.Header().Set("Retry-After", "0")
		http.Error(w, "Rate limit exceeded", http.StatusTooManyRequests)
	case kind == "elsewhere":
		http.Redirect(w, r, h.elsewhere+r.URL.String(), http.StatusFound)
	case kind == "moved" && r.FormValue("moved") == "":
		http.Redirect(w, r, r.URL.String()+"&moved=1", http.StatusTemporaryRedirect)
	case kind == "garbage":
		fmt.Fprint(w, "<html>Just a moment</html>")
	case kind == "hang-up":
		w.Header().Set("Content-Length", "1000")
		fmt.Fprint(w, "PK")
	default:
		return false
	}
	return true
}
