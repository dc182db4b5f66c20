// Command print writes the schemas as one JSON object, keyed by their file names. The npm package's build runs it.
package main

import (
	"encoding/json"
	"fmt"
	"log"

	"github.com/skillvet/skillvet/core/internal/schema"
)

func main() {
	text, err := json.Marshal(map[string]schema.Schema{"config.json": schema.Config(), "policy.json": schema.Policy()})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(text))
}
