package scene

import _ "embed"

//go:embed scene.schema.json
var schema string

// Schema returns the JSON Schema of scene files, for editors. It describes their plain spelling: the
// reader accepts more, such as comments, and checks more, such as that names exist.
func Schema() string { return schema }
