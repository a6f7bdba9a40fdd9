package record

import (
	"fmt"
	"net/url"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A Subject takes the facts of one thing.
type Subject struct {
	record *Record
	name   string
}

// Of returns the subject whose name is these words.
func (r *Record) Of(words ...any) Subject {
	return Subject{r, strings.TrimSpace(fmt.Sprintln(words...))}
}

// Note adds a fact. A def gives one for each of its fields, so a new field needs no code here, unless it is an interface.
func (s Subject) Note(key string, match Match, value any) {
	v := reflect.ValueOf(value)
	if isDef(v.Type()) {
		for field, inner := range v.Fields() {
			if field.IsExported() && field.Type.Kind() != reflect.Interface {
				s.Note(key+"."+field.Name, match, inner.Interface())
			}
		}
		return
	}
	f := fact{match: match}
	if !v.IsZero() {
		f.text = spell(v)
	}
	s.record.put(s.name, key, f)
}

// isDef reports whether a type is a struct of settings, and not a value such as a vector or a handle.
func isDef(t reflect.Type) bool {
	_, handle := t.MethodByName("ID")
	_, optional := t.MethodByName("Get")
	plain := slices.Contains([]string{"geom2", "geom3", "color"}, path.Base(t.PkgPath()))
	return t.Kind() == reflect.Struct && !handle && !optional && !plain
}

// spell returns a value as words between commas. It reads no private field, as those may change.
func spell(v reflect.Value) string {
	switch value := v.Interface().(type) {
	case float64:
		return strconv.FormatFloat(value, 'g', -1, 64)
	case float32:
		return strconv.FormatFloat(float64(value), 'g', -1, 32)
	case string:
		return url.QueryEscape(value)
	case interface{ CosSin() (cos, sin float64) }:
		cos, sin := value.CosSin()
		return spell(reflect.ValueOf([]float64{cos, sin}))
	case interface{ Quat() (x, y, z, w float64) }:
		x, y, z, w := value.Quat()
		return spell(reflect.ValueOf([]float64{x, y, z, w}))
	}
	if get := v.MethodByName("Get"); get.IsValid() { // an optional
		return spell(get.Call(nil)[0])
	}
	var words []string
	switch id := v.MethodByName("ID"); {
	case id.IsValid():
		return spell(id.Call(nil)[0])
	case v.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			words = append(words, spell(field))
		}
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		for _, item := range v.Seq2() {
			words = append(words, spell(item))
		}
	default:
		return fmt.Sprint(v.Interface())
	}
	return strings.Join(words, ",")
}
