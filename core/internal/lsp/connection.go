package lsp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"

	"go.lsp.dev/jsonrpc2"
)

// connection is the client's end of the conversation.
type connection struct {
	stream jsonrpc2.Stream
	// ended is set once the client can no longer be read from or written to.
	ended bool
}

// message is a request or a notification, or a fault that stood in the place of one.
type message struct {
	id     jsonrpc2.ID
	isCall bool
	method string
	params []byte
	fault  error
}

// errEnded stands for the end of the input.
var errEnded = errors.New("the client has gone")

// streams joins standard input and output. It gives the library no more than a line at a time, so that
// after a bad header it can skip to the next message.
type streams struct {
	io.Writer
	in *bufio.Reader
	// failed tells the end of the input from a malformed message, which the library reports alike.
	failed bool
}

func (s *streams) Read(into []byte) (int, error) {
	if _, err := s.in.Peek(1); err != nil {
		s.failed = true
		return 0, err
	}
	ready, _ := s.in.Peek(min(s.in.Buffered(), len(into)))
	if end := bytes.IndexByte(ready, '\n'); end >= 0 {
		ready = ready[:end+1]
	}
	return s.in.Read(into[:len(ready)])
}

func (s *streams) Close() error { return nil }

func (s *streams) skipToHeader() {
	const header = "Content-Length:"
	for next, err := s.in.Peek(len(header)); err == nil && string(next) != header; next, err = s.in.Peek(len(header)) {
		_, _ = s.in.Discard(1)
	}
}

// connect returns a connection, and the function that waits for its next message.
func connect(in io.Reader, out io.Writer) (*connection, func() message) {
	both := &streams{Writer: out, in: bufio.NewReader(in)}
	c := &connection{stream: jsonrpc2.NewHeaderStream(both)}
	isLost := false
	return c, func() message {
		for {
			if isLost {
				both.skipToHeader()
			}
			read, _, err := c.stream.Read(context.Background())
			isLost = errors.Is(err, jsonrpc2.ErrInvalidHeader)
			switch request, isRequest := read.(jsonrpc2.RequestMessage); {
			case err != nil && both.failed:
				return message{fault: errEnded}
			case errors.Is(err, jsonrpc2.ErrInvalidRequest):
				return message{fault: err}
			case err != nil:
				return message{fault: jsonrpc2.NewError(jsonrpc2.ParseError, err.Error())}
			case isRequest:
				// The library reuses the memory of both at the next read.
				m := message{method: strings.Clone(request.Method()), params: slices.Clone(request.Params())}
				if call, isCall := request.(*jsonrpc2.Call); isCall {
					m.id, m.isCall = call.ID(), true
				}
				return m
			}
		}
	}
}

func (c *connection) send(m jsonrpc2.Message) {
	if _, err := c.stream.Write(context.Background(), m); err != nil {
		c.ended = true
	}
}

func (c *connection) reply(id jsonrpc2.ID, result any, err error) {
	if err != nil {
		c.send(jsonrpc2.NewResponse(id, nil, err))
	} else {
		c.send(jsonrpc2.NewResponse(id, encode(result), nil))
	}
}

func (c *connection) notify(method string, params any) {
	c.send(jsonrpc2.NewNotification(method, encode(params)))
}

// ask sends a request whose answer is of no use.
func (c *connection) ask(method string, params any) {
	c.send(jsonrpc2.NewCall(jsonrpc2.NewStringID(method), method, encode(params)))
}

func encode(value any) []byte {
	data, _ := json.Marshal(value) // The protocol's types hold nothing that cannot be encoded.
	return data
}

// decoding makes a handler of a function that takes its parameters decoded.
func decoding[Params any](handle func(*Params) any) func([]byte) (any, error) {
	return func(data []byte) (any, error) {
		var params Params
		if err := json.Unmarshal(data, &params); err != nil {
			return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
		}
		return handle(&params), nil
	}
}
