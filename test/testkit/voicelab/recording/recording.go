// Package recording reads real traffic of the voice services from ../shared/recordings, which is not part of the project.
// The files are pydantic-ai's test cassettes (MIT). A test that asks for one skips without them.
package recording

import (
	"encoding/base64"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
)

// Value is any JSON value. Its methods give zero values for what is absent.
type Value struct{ Any any }

// Parse reads JSON.
func Parse(t testing.TB, data []byte) (v Value) {
	t.Helper()
	must.Code(t, json.Unmarshal(data, &v.Any), "")
	return v
}

// UnmarshalYAML gives the value the types that it would have from JSON.
func (v *Value) UnmarshalYAML(node *yaml.Node) error {
	if err := node.Decode(&v.Any); err != nil {
		return err
	}
	return json.Unmarshal(v.JSON(), &v.Any)
}

// JSON writes the value.
func (v Value) JSON() []byte {
	data, _ := json.Marshal(v.Any) // it came from JSON
	return data
}

// At follows a path of field names joined by dots.
func (v Value) At(path string) Value {
	for name := range strings.SplitSeq(path, ".") {
		fields, _ := v.Any.(map[string]any)
		v = Value{fields[name]}
	}
	return v
}

// Has reports whether there is a value other than null at path.
func (v Value) Has(path string) bool { return v.At(path).Any != nil }

// Text is the string at path.
func (v Value) Text(path string) string {
	text, _ := v.At(path).Any.(string)
	return text
}

// Number is the number at path.
func (v Value) Number(path string) float64 {
	number, _ := v.At(path).Any.(float64)
	return number
}

// List is the array at path.
func (v Value) List(path string) (values []Value) {
	elements, _ := v.At(path).Any.([]any)
	for _, element := range elements {
		values = append(values, Value{element})
	}
	return values
}

// Bytes is the base64 at path, in either alphabet.
func (v Value) Bytes(path string) []byte {
	data, _ := base64.StdEncoding.DecodeString(strings.NewReplacer("-", "+", "_", "/").Replace(v.Text(path)))
	return data
}

// Message is one WebSocket message.
type Message struct {
	Value
	FromClient bool
}

// Exchange is one HTTP request with its response.
type Exchange struct {
	Request struct {
		URI     string
		Headers map[string][]string
		Body    string
		JSON    Value `yaml:"parsed_body"`
	}
	Response struct {
		Status  struct{ Code int }
		Headers map[string][]string
		Body    struct{ String string }
		JSON    Value `yaml:"parsed_body"`
	}
}

func folder() string { return filepath.Join(desktop.Root(), "..", "shared", "recordings") }

// Sockets names every recording of a WebSocket, as in "openai/tool_call_round".
func Sockets(t testing.TB) (names []string) {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(folder(), "*", "*.yaml"))
	if len(files) == 0 {
		t.Skipf("the services' recordings are absent from %s", folder())
	}
	for _, file := range files {
		names = append(names, filepath.Base(filepath.Dir(file))+"/"+strings.TrimSuffix(filepath.Base(file), ".yaml"))
	}
	return slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "webrtc_offer") })
}

func read[I any](t testing.TB, name string) []I {
	t.Helper()
	Sockets(t)
	data, err := os.ReadFile(filepath.Join(folder(), name+".yaml"))
	must.Code(t, err, "")
	var file struct{ Interactions []I }
	must.Code(t, yaml.Unmarshal(data, &file), "")
	return file.Interactions
}

// Exchanges reads a recording of HTTP. The addresses in it must never be dialled.
func Exchanges(t testing.TB, name string) []Exchange { return read[Exchange](t, name) }

// Connections reads a recording of WebSockets. The server closed each but the last.
func Connections(t testing.TB, name string) [][]Message {
	connections := make([][]Message, 1)
	for _, entry := range read[struct {
		Kind, Direction string
		Data            Value
	}](t, name) {
		if entry.Kind == "close" {
			connections = append(connections, nil)
			continue
		}
		mend(entry.Data)
		last := &connections[len(connections)-1]
		*last = append(*last, Message{entry.Data, entry.Direction == "sent"})
	}
	return connections
}

// mend drops the half sample at which the recordings cut their audio short,
// and spells Gemini's messages in the one of its two equal ways that Earshot uses.
func mend(message Value) {
	trim := func(holder Value, field string) {
		if data := holder.Bytes(field); len(data) > 0 {
			holder.Any.(map[string]any)[field] = base64.StdEncoding.EncodeToString(data[:len(data)&^1])
		}
	}
	trim(message, "audio")
	if message.Text("type") == "response.output_audio.delta" {
		trim(message, "delta")
	}
	for _, part := range message.List("serverContent.modelTurn.parts") {
		trim(part.At("inlineData"), "data")
	}
	fields := message.Any.(map[string]any)
	for snake, camel := range map[string]string{"client_content": "clientContent", "realtime_input": "realtimeInput", "tool_response": "toolResponse"} {
		if value, found := fields[snake]; found {
			fields[camel] = value
			delete(fields, snake)
		}
	}
}
