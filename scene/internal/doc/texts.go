package doc

// Texts reads an object of strings, numbers and switches, each as it is written. It returns nil for an empty one.
func (v Value) Texts() (texts map[string]string) {
	for key, value := range v.Members() {
		if _, taken := texts[key]; taken {
			value.Failf("is given twice")
		}
		if texts == nil {
			texts = map[string]string{}
		}
		texts[key] = value.Literal()
	}
	return texts
}
