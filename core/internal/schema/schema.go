// Package schema describes skillvet's TOML files as JSON Schemas, which editors use to complete and check them.
package schema

import (
	"reflect"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/config"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/hosts"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/rules"
)

// Schema is a JSON Schema of draft 7, the newest that the common TOML editors read.
type Schema map[string]any

func (s Schema) with(key string, value any) Schema {
	s[key] = value
	return s
}

func (s Schema) about(description string) Schema { return s.with("description", description) }

func (s Schema) document(title string) Schema {
	return s.with("$schema", "http://json-schema.org/draft-07/schema#").with("title", title)
}

func typed(name string) Schema   { return Schema{"type": name} }
func listOf(item Schema) Schema  { return typed("array").with("items", item) }
func oneOf[T any](of []T) Schema { return Schema{"enum": of} }

func table(keys map[string]Schema, required ...string) Schema {
	s := typed("object").with("properties", keys).with("additionalProperties", false)
	if len(required) > 0 {
		s["required"] = required
	}
	return s
}

// Config describes skillvet.toml.
func Config() Schema {
	byName := map[string]Schema{}
	for _, rule := range rules.All() {
		byName[rule.Name] = ofRule(rule)
	}
	ruleTable, texts := Schema{"$ref": "#/definitions/rules"}, func() Schema { return listOf(typed("string")) }
	return table(map[string]Schema{
		"presets":       listOf(oneOf(config.Presets())).about("The sets of rules to start from, in order."),
		"hosts":         listOf(oneOf(hosts.Names())).about("The agent hosts whose rules to add."),
		"exclude":       texts().about("Globs for the files and folders to leave out."),
		"strict":        typed("boolean").about("Fail on warnings too."),
		"baseline":      typed("string").about("A file of accepted findings, as --write-baseline writes it."),
		"ignore_claims": texts().about("Globs for the claims whose findings to leave out. A * crosses slashes."),
		"history":       typed("boolean").about("Read git's history to find what a change broke."),
		"rules":         ruleTable,
		"overrides": listOf(table(map[string]Schema{
			"paths": texts().with("minItems", 1).about("Globs for the files that these settings are for."),
			"rules": ruleTable,
		}, "paths")).about("Other settings for some files."),
	}).with("definitions", Schema{"rules": table(byName)}).document(config.FileName)
}

func ofRule(rule *lint.Rule) Schema {
	keys := map[string]Schema{"severity": oneOf(diag.SeverityNames[:])}
	for _, option := range rule.ListOptions() {
		keys[option.Name] = ofType(reflect.TypeOf(option.Default), option.Tag).
			about(option.Doc).with("default", option.Default)
	}
	return table(keys).about("Reports when " + rule.Summary + ".")
}

// ofType follows the types and tags that the configuration's reader takes.
func ofType(t reflect.Type, tag reflect.StructTag) Schema {
	switch t.Kind() {
	case reflect.Bool:
		return typed("boolean")
	case reflect.Int:
		return typed("integer").with("minimum", 0)
	case reflect.Slice:
		return listOf(ofType(t.Elem(), tag))
	case reflect.Map:
		return typed("object").with("additionalProperties", ofType(t.Elem(), tag))
	case reflect.Struct:
		keys, required := map[string]Schema{}, []string(nil)
		for field := range t.Fields() {
			keys[field.Tag.Get("toml")] = ofType(field.Type, field.Tag)
			if field.Tag.Get("required") != "" {
				required = append(required, field.Tag.Get("toml"))
			}
		}
		return table(keys, required...)
	default:
		if choices := tag.Get("oneof"); choices != "" {
			return oneOf(strings.Fields(choices))
		}
		return typed("string")
	}
}

// Policy describes the file that --policy names.
func Policy() Schema {
	some := func(item Schema) Schema { return listOf(item).with("minItems", 1) }
	allowed := Schema{"anyOf": []Schema{oneOf(capability.Names()), typed("string").with("pattern", "^(network|source):.")}}
	return table(map[string]Schema{
		"deny":    listOf(oneOf(capability.Names())).about("The capabilities that no skill may have."),
		"network": listOf(typed("string")).about("The only hosts that skills may reach, such as *.example.com."),
		"sources": listOf(typed("string")).about("The only places that skills may come from, such as github.com/acme/*."),
		"exceptions": listOf(table(map[string]Schema{
			"paths":  some(typed("string")).about("Globs for the skills that the exception is for."),
			"allow":  some(allowed).about("Capabilities, network:HOST or source:PATTERN."),
			"reason": typed("string").with("pattern", `\S`).about("Why the exception is made."),
		}, "paths", "allow", "reason")),
	}).document("skillvet policy")
}
