package recording

import "fmt"

// Shape gives the type of each field of some values, by its path. A field that was only ever null has the type "".
type Shape map[string]string

// Add takes in one more value.
func (s Shape) Add(path string, value Value) {
	if value.Any != nil {
		s[path] = fmt.Sprintf("%T", value.Any)
	} else if _, known := s[path]; !known {
		s[path] = ""
	}
	switch v := value.Any.(type) {
	case map[string]any:
		for name, field := range v {
			s.Add(path+"."+name, Value{field})
		}
	case []any:
		for _, element := range v {
			s.Add(path+"[]", Value{element})
		}
	}
}

// Beyond lists the fields that other lacks or has with another type.
func (s Shape) Beyond(other Shape) (paths []string) {
	for path, kind := range s {
		if theirs, known := other[path]; !known || kind != "" && theirs != "" && kind != theirs {
			paths = append(paths, path)
		}
	}
	return paths
}
