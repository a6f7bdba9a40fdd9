package doc

import (
	"errors"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/suggest"
)

// Object hands out a JSON object's values by key, in any letter case. The keys that it is asked
// for are the known ones, so no reader lists them a second time.
type Object struct {
	Value
	members []member
	known   []string
	missing string // the first key that was needed and not given
}

type member struct {
	*hujson.ObjectMember
	key  string
	read bool
}

// Object opens an object. The caller asks for every key that it knows, then calls [Object.End].
func (v Value) Object() *Object {
	o := &Object{Value: v}
	if !v.IsObject() {
		v.Want("an object")
		return o
	}
	members := v.node.Value.(*hujson.Object).Members
	o.members = make([]member, len(members))
	for i := range members {
		o.members[i] = member{ObjectMember: &members[i], key: unquote(&members[i].Name)}
	}
	return o
}

// Get returns a key's value. Null counts as absent, since that is how programs write "not set".
func (o *Object) Get(key string) Value {
	if !slices.Contains(o.known, key) {
		o.known = append(o.known, key)
	}
	value, seen := Value{doc: o.doc}, false
	for i := range o.members {
		m := &o.members[i]
		if len(m.key) != len(key) || !strings.EqualFold(m.key, key) {
			continue
		}
		if seen {
			o.keyOf(m).Failf("the key %q is given twice", key)
			break
		}
		m.read, seen = true, true
		if m.Value.Value.Kind() != 'n' {
			value.node = &m.Value
		}
	}
	return value
}

// Need is Get for a key that must be given. Its absence is reported by [Object.End], when a
// misspelling of it can be told from the other keys.
func (o *Object) Need(key string) Value {
	value := o.Get(key)
	if !value.Given() && o.missing == "" {
		o.missing = key
	}
	return value
}

// End reports a key that is missing or unknown, and whether the document is still without mistake.
func (o *Object) End() bool {
	if o.doc.Ended != nil && o.Given() {
		o.doc.Ended(o.Value, o.known)
	}
	suspects := o.known
	if o.missing != "" {
		// Which other keys are known may depend on the missing one, as on a shape's type.
		suspects = []string{o.missing}
	}
	for i := 0; i < len(o.members) && !o.Failed(); i++ {
		m := &o.members[i]
		if m.read {
			continue
		}
		if _, near := suggest.Nearest(m.key, suspects); near || o.missing == "" {
			o.keyOf(m).Failf("unknown key %s%s", Quote(m.key), suggest.Hint(m.key, suspects))
		}
	}
	if o.missing != "" {
		o.Failf("the key %q is missing", o.missing)
	}
	return !o.Failed()
}

// Check reports the error of a Validate method, if there is one, at the key of the field that it names.
func (o *Object) Check(err error) {
	if err == nil {
		return
	}
	if wrong, ok := errors.AsType[*geom3.ValueError](err); ok {
		key, axis, _ := strings.Cut(wrong.Name, ".")
		value := o.Get(key)
		if i := slices.Index([]string{"X", "Y", "Z"}, axis); i >= 0 && i < value.Len() {
			value.node = &value.elements()[i]
		}
		value.Failf("%v", wrong.Err)
	}
	o.Failf("%v", err) // only if no key matched, since the first mistake is the one kept
}

func (o *Object) keyOf(m *member) Value { return Value{o.doc, &m.Name} }
