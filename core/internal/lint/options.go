package lint

import "reflect"

// Option describes one of a rule's options.
type Option struct {
	Name    string `json:"name"`
	Default any    `json:"default"`
	Doc     string `json:"doc"`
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
		options = append(options, Option{field.Tag.Get("toml"), value.Interface(), field.Tag.Get("doc")})
	}
	return options
}
