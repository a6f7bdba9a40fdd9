package scene

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/tailscale/hujson"

	"github.com/carom-physics/carom/scene/internal/doc"
)

type tree = map[string]any

// plain returns a scene file's content.
func plain(t *testing.T, path string) (content tree) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err == nil {
		text, err = hujson.Standardize(text)
	}
	if err == nil {
		err = json.Unmarshal(text, &content)
	}
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func compiled(t *testing.T) (*jsonschema.Schema, tree) {
	t.Helper()
	var source tree
	if err := json.Unmarshal([]byte(Schema()), &source); err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("scene.schema.json", source); err != nil {
		t.Fatal(err)
	}
	return compiler.MustCompile("scene.schema.json"), source
}

func glob(patterns ...string) (paths []string) {
	for _, pattern := range patterns {
		found, _ := filepath.Glob(pattern)
		paths = append(paths, found...)
	}
	return paths
}

func TestTheSchemaAcceptsEverySample(t *testing.T) {
	schema, _ := compiled(t)
	for _, path := range glob("testdata/*.json", "testdata/v1/*.json", "testdata/written/*.json", "../cmd/carom/scenes/*.json") {
		if err := schema.Validate(plain(t, path)); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

// definitionsOf notes the name of the definition that each object of a file falls under, by its path.
func definitionsOf(root, schema tree, value any, path string, into map[string]string) {
	object, _ := value.(tree)
	if ref, is := schema["$ref"].(string); is {
		name := strings.TrimPrefix(ref, "#/definitions/")
		schema = root["definitions"].(tree)[name].(tree)
		if object != nil && schema["additionalProperties"] == false {
			into[strings.TrimPrefix(path, ".")] = name
		}
	}
	choices, _ := schema["anyOf"].([]any)
	for _, choice := range choices {
		definitionsOf(root, choice.(tree), value, path, into)
	}
	variants, _ := schema["allOf"].([]any)
	for _, variant := range variants {
		for key, want := range variant.(tree)["if"].(tree)["properties"].(tree) {
			if object[key] == want.(tree)["const"] {
				definitionsOf(root, variant.(tree)["then"].(tree), value, path, into)
			}
		}
	}
	properties, _ := schema["properties"].(tree)
	for key, child := range object {
		if property, is := properties[key].(tree); is {
			definitionsOf(root, property, child, path+"."+key, into)
		}
	}
	list, _ := value.([]any)
	for i, child := range list {
		if items, is := schema["items"].(tree); is {
			definitionsOf(root, items, child, path+"["+strconv.Itoa(i)+"]", into)
		}
	}
}

func TestTheReaderTheSchemaAndTheVersionedFilesHaveTheSameKeys(t *testing.T) {
	_, root := compiled(t)
	asked, used := map[string][]string{}, map[string]bool{}
	kindOf := regexp.MustCompile(`^[23]D\.[^.]+`)
	for _, path := range glob("testdata/v1/*.json") {
		definitions := map[string]string{}
		definitionsOf(root, root, plain(t, path), "", definitions)
		text, _ := os.ReadFile(path)
		document := doc.Parse(path, text)
		document.Meshes.Open, document.Meshes.Parse = besidePath(path, new([]string)), parseSurface
		document.Ended = func(o doc.Value, keys []string) {
			name := definitions[o.Path()]
			asked[name] = append(asked[name], keys...)
			for key := range o.Members() {
				used[kindOf.FindString(name)+"."+key] = true
			}
		}
		if _, err := read(document); err != nil {
			t.Fatal(err)
		}
	}
	for name, definition := range root["definitions"].(tree) {
		if definition.(tree)["additionalProperties"] != false {
			continue
		}
		want := slices.Sorted(maps.Keys(definition.(tree)["properties"].(tree)))
		if got := slices.Compact(slices.Sorted(slices.Values(asked[name]))); !slices.Equal(got, want) {
			t.Errorf("%s:\nthe reader knows %v\nthe manual has   %v", name, got, want)
		}
		for _, key := range want {
			if !used[kindOf.FindString(name)+"."+key] {
				t.Errorf("%s: no file in testdata/v1 has the key %q", name, key)
			}
		}
	}
}

// eachKey visits every key of every object within a value.
func eachKey(value any, visit func(object tree, key string)) {
	list, _ := value.([]any)
	for _, item := range list {
		eachKey(item, visit)
	}
	object, _ := value.(tree)
	for _, key := range slices.Sorted(maps.Keys(object)) {
		visit(object, key)
		eachKey(object[key], visit)
	}
}

// The reader knows more than a schema can say, so it may refuse more, but never a mere kind of value.
func TestTheSchemaAcceptsWhatTheReaderDoesAndRefusesWrongKinds(t *testing.T) {
	schema, _ := compiled(t)
	for _, path := range []string{"testdata/v1/2D.json", "testdata/v1/3D.json"} {
		content, count := plain(t, path), 0
		eachKey(content, func(object tree, key string) {
			count++
			if testing.Short() && count%16 != 0 {
				return
			}
			original := object[key]
			defer func() { object[key] = original }()
			verdicts := func(value any) (reader, bySchema func() error) {
				object[key] = value
				text, _ := json.Marshal(content)
				return func() error { _, err := parse(path, text, besidePath(path, new([]string))); return err }, func() error { return schema.Validate(content) }
			}
			if _, number := original.(float64); number {
				value := []float64{-1, 0, 1.5}[count%3]
				if reader, bySchema := verdicts(value); reader() == nil && bySchema() != nil {
					t.Errorf("%s: only the reader accepts %q: %v", path, key, value)
				}
			}
			if reader, bySchema := verdicts([]any{true}); count%4 == 0 && (reader() == nil || bySchema() == nil) {
				t.Errorf("%s: %q: [true] is accepted", path, key)
			}
		})
	}
}
