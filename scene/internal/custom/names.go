package custom

import "fmt"

// Names counts how many things have had each name. Editors let many share one, and a scene does not.
type Names map[string]int

// Unique returns a name as it is the first time, and then as "name#2" and so on. The empty name stays empty.
func (n Names) Unique(given string) string {
	name := given
	for count := n[given]; name != "" && n[name] > 0; {
		count++
		name, n[given] = fmt.Sprintf("%s#%d", given, count), count
	}
	n[name]++
	return name
}
