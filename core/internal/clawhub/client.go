package clawhub

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/secret"
)

// Limits on one run, which docs/limits.md lists.
const (
	answerTimeout   = 30 * time.Second
	downloadTimeout = 2 * time.Minute
	maxAnswerBytes  = 8 << 20
	maxRedirects    = 5
	// The site counts requests by the minute, so maxWait outlasts two of its windows.
	maxWait = 2 * time.Minute
	// After maxRetries refusals of one request, or maxFailures requests in a row without any answer,
	// the site is not asked again.
	maxRetries  = 3
	maxFailures = 2
)

const (
	statusOK              = 200
	statusNotFound        = 404
	statusConflict        = 409
	statusTooManyRequests = 429
)

// Client talks to one site, and to no other. It makes one request at a time.
type Client struct {
	Site *url.URL
	// Get, Now and Sleep are those of the command line's System. Now and Sleep may be nil.
	Get   func(url string, maxBytes int, timeout time.Duration) (int, map[string]string, []byte, error)
	Now   func() time.Time
	Sleep func(time.Duration)
	// Progress is told what the client is waiting for.
	Progress func(text string)
	// Unchecked counts the downloads for which the site gave no list of files to check them against.
	Unchecked int

	waited     time.Duration
	failures   int
	downloaded int
	// gaveUp is why no more requests are made.
	gaveUp error
}

// refusal is an answer other than 200.
type refusal struct {
	status int
	body   string
}

func (r *refusal) Error() string {
	text := "the site answered " + strconv.Itoa(r.status)
	// The API words its errors in plain text. Anything else is a page from something in front of it.
	if body := oneLine(r.body); body != "" && body[0] != '<' && body[0] != '{' {
		text += ": " + diag.Quote(body)
	}
	return text
}

// oneLine makes the site's text fit for a report.
func oneLine(text string) string {
	const longest = 160
	return diag.Shorten(strings.Join(strings.Fields(secret.Redact(strings.ToValidUTF8(text, "?"))), " "), longest)
}

// route returns the URL of a route of the API for one skill. The query holds keys and values in turn.
func (c *Client) route(name Name, segments []string, query ...string) *url.URL {
	values := url.Values{}
	for query = append(query, "ownerHandle", name.Owner); len(query) > 0; query = query[2:] {
		if query[1] != "" {
			values.Set(query[0], query[1])
		}
	}
	address := c.Site.JoinPath("/", apiPath)
	for _, segment := range segments {
		address = address.JoinPath(url.PathEscape(segment))
	}
	address.RawQuery = values.Encode()
	return address
}

func (c *Client) getJSON(address *url.URL, into any) error {
	body, err := c.get(address, maxAnswerBytes, answerTimeout)
	if err == nil && json.Unmarshal(body, into) != nil {
		return errNotTheAPI
	}
	return err
}

var errNotTheAPI = errors.New("the answer is not one of ClawHub's API")

// get returns the body of a 200 answer. It follows redirects within the site, and waits when told to.
func (c *Client) get(address *url.URL, maxBytes int, timeout time.Duration) ([]byte, error) {
	for redirects, retries := 0, 0; c.gaveUp == nil; {
		status, headers, body, err := c.Get(address.String(), maxBytes+1, timeout)
		if err != nil {
			err = fmt.Errorf("no answer from the site: %w", err)
			if c.failures++; c.failures >= maxFailures {
				c.gaveUp = err
			}
			return nil, err
		}
		c.failures = 0
		switch {
		case status == statusOK && len(body) > maxBytes:
			return nil, diag.LimitError(fmt.Sprintf("the answer is larger than the limit of %d MiB", maxBytes>>20))
		case status == statusOK:
			return body, nil
		case status == statusTooManyRequests:
			retries++
			c.gaveUp = c.wait(c.delay(headers), retries)
		case status/100 == 3 && headers["location"] != "":
			if redirects++; redirects > maxRedirects {
				return nil, fmt.Errorf("the site redirects more than %d times", maxRedirects)
			}
			if address, err = c.redirect(address, headers["location"]); err != nil {
				return nil, err
			}
		default:
			return nil, &refusal{status, string(body)}
		}
	}
	return nil, c.gaveUp
}

// redirect allows the same scheme, host and port, and the step from http to https.
func (c *Client) redirect(from *url.URL, location string) (*url.URL, error) {
	to, err := from.Parse(location)
	if err != nil {
		return nil, errors.New("the site redirects to a malformed address")
	}
	isUpgrade := origin(from) == "http://"+from.Hostname()+":80" && origin(to) == "https://"+from.Hostname()+":443"
	if to.User != nil || origin(to) != origin(from) && !isUpgrade {
		return nil, fmt.Errorf("the site redirects to %s, and only the site that you named is contacted",
			diag.Quote(oneLine(to.Scheme+"://"+to.Host)))
	}
	return to, nil
}

func origin(address *url.URL) string {
	port := cmp.Or(address.Port(), map[string]string{"http": "80", "https": "443"}[address.Scheme])
	return address.Scheme + "://" + strings.ToLower(address.Hostname()) + ":" + port
}

// delay reads the headers of a 429 in the order that the API's guide gives.
func (c *Client) delay(headers map[string]string) time.Duration {
	for _, name := range []string{"retry-after", "ratelimit-reset"} {
		if seconds, err := strconv.ParseUint(headers[name], 10, 32); err == nil {
			return time.Duration(seconds) * time.Second
		}
	}
	if reset, err := strconv.ParseInt(headers["x-ratelimit-reset"], 10, 64); err == nil && c.Now != nil {
		return max(0, time.Unix(reset, 0).Sub(c.Now()))
	}
	return time.Second
}

func (c *Client) wait(delay time.Duration, retries int) error {
	seconds := diag.Count(int(delay.Round(time.Second).Seconds()), "second")
	if retries > maxRetries || delay > maxWait-c.waited || c.Sleep == nil {
		return fmt.Errorf("the site answered 429, as it limits the rate of requests; try again in %s", seconds)
	}
	c.Progress("waiting " + seconds + ", as the site asks")
	c.waited += delay
	c.Sleep(delay)
	return nil
}
