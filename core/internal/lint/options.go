package lint

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Option describes one of a rule's options.
type Option struct {
	Name    string `json:"name"`
	Default any    `json:"default"`
	Doc     string `json:"doc"`
	// Tag is that of the option's field.
	Tag reflect.StructTag `json:"-"`
}

// ListOptions describes the fields of the rule's Options, in order.
func (r *Rule) ListOptions() []Option {
	options := []Option{}
	if r.Options == nil {
		return options
	}
	for field, value := range reflect.ValueOf(r.Options).Fields() {
		switch {
		case value.Kind() == reflect.Slice && value.IsNil():
			value = reflect.MakeSlice(value.Type(), 0, 0)
		case value.Kind() == reflect.Map && value.IsNil():
			value = reflect.MakeMap(value.Type())
		}
		options = append(options, Option{field.Tag.Get("toml"), value.Interface(), field.Tag.Get("doc"), field.Tag})
	}
	return options
}

// TOML writes the default as skillvet.toml takes it. newline, which may be empty, parts the tables of a list.
func (o Option) TOML(newline string) string { return tomlValue(reflect.ValueOf(o.Default), newline) }

func tomlValue(value reflect.Value, newline string) string {
	var parts []string
	switch value.Kind() {
	case reflect.Slice:
		for i := range value.Len() {
			parts = append(parts, tomlValue(value.Index(i), ""))
		}
		if newline != "" && value.Type().Elem().Kind() == reflect.Struct {
			return "[" + newline + "  " + strings.Join(parts, ","+newline+"  ") + newline + "]"
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case reflect.Map:
		for _, key := range value.MapKeys() {
			parts = append(parts, tomlValue(key, "")+" = "+tomlValue(value.MapIndex(key), ""))
		}
		slices.Sort(parts)
	case reflect.Struct:
		for field, item := range value.Fields() {
			if !item.IsZero() {
				parts = append(parts, field.Tag.Get("toml")+" = "+tomlValue(item, ""))
			}
		}
	default:
		return fmt.Sprintf("%#v", value)
	}
	return "{" + strings.Join(parts, ", ") + "}"
}
