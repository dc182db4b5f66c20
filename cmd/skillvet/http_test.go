//go:build !wasm

package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"
)

func TestGetStopsAtItsLimits(t *testing.T) {
	neverEnds := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, "0123456789")
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	}))
	defer neverEnds.Close()
	if _, _, body, err := get(neverEnds.URL, 4, time.Minute); err != nil || string(body) != "0123" {
		t.Errorf("got %q, %v; want the first four bytes", body, err)
	}
	if _, _, _, err := get(neverEnds.URL, 100, 50*time.Millisecond); err == nil || err.Error() != "timed out" {
		t.Errorf("got %v, want a timeout", err)
	}
}
