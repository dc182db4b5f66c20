//go:build !wasm

package main

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"syscall"
	"time"

	"github.com/skillvet/skillvet/core"
)

func get(address string, maxBytes int, timeout time.Duration) (int, map[string]string, []byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return 0, nil, nil, networkError(err)
	}
	request.Header.Set("User-Agent", "skillvet/"+core.Version)
	// Unlike a client, a transport follows no redirect.
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return 0, nil, nil, networkError(err)
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(io.LimitReader(response.Body, int64(maxBytes)))
	if err != nil {
		return 0, nil, nil, networkError(err)
	}
	headers := map[string]string{}
	for name := range response.Header {
		headers[strings.ToLower(name)] = response.Header.Get(name)
	}
	return response.StatusCode, headers, body, nil
}

// networkError keeps the cause of a failure and drops the addresses, which the caller knows.
func networkError(err error) error {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return systemError{errno}
	}
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return errors.New(lookup.Err)
	}
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return errors.New("timed out")
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the connection was closed early")
	}
	return err
}
