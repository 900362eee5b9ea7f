package openai

import (
	"net/url"
	"strings"
)

const (
	defaultModel = "gpt-realtime-2.1"
	// wholeReply fits four minutes of speech in one message, which is how LocalAI sends it.
	wholeReply = 16 << 20
)

// vendor is how a server differs from OpenAI's. It is recognised by any one of host, path and modelPrefix.
type vendor struct {
	host, path, modelPrefix string

	model, voice, transcriber, profile string // defaults
	modelParameter                     string // if not "model"
	keyHeader                          string // if not a bearer token
	inputRate                          int    // if not pcmRate
	maxMessage                         int64  // if not transport.MaxMessage
	layout                             layout // if not the profile's

	// bareRequests: response.create takes no tool_choice, and response.cancel no id.
	bareRequests bool
	noTruncate   bool
	// noTextItems: text can reach the model only as instructions.
	noTextItems bool
	// oneSystemItem: each system item replaces the last, and stays in force for every later reply.
	oneSystemItem bool
	// alwaysDetects: it ignores "turn_detection":null, and never answers a commit.
	alwaysDetects bool
	// pipeline: it answers a commit unasked, and may give one utterance a new id in each event.
	pipeline bool
	// selfHosted: it may be running on a laptop's CPU.
	selfHosted bool
}

var (
	openAI = vendor{host: "api.openai.com", model: defaultModel, voice: "marin", transcriber: "gpt-4o-mini-transcribe"}

	vendors = []vendor{
		openAI,
		// Azure's preview route, then its current one.
		{path: "/openai/realtime", profile: profileCompat, modelParameter: "deployment", keyHeader: "api-key",
			model: "gpt-realtime", voice: "alloy", transcriber: "whisper-1"},
		{host: "azure.com", path: "/openai/v1/realtime", keyHeader: "api-key",
			model: "gpt-realtime", voice: "marin", transcriber: "whisper-1"},
		{host: "x.ai", modelPrefix: "grok-", layout: xaiSession, bareRequests: true,
			model: "grok-voice-latest", voice: "eve", transcriber: "grok-transcribe"},
		{host: "aliyuncs.com", path: "/api-ws/v1/realtime", layout: qwenSession, inputRate: 16000,
			bareRequests: true, noTruncate: true, noTextItems: true,
			model: "qwen3.8-omni-flash-realtime", transcriber: "qwen3-asr-flash-realtime"},
	}

	// unlisted is a gateway to OpenAI, until its greeting shows it to be one of the two after it.
	unlisted       = vendor{model: defaultModel, transcriber: openAI.transcriber, maxMessage: wholeReply}
	localAI        = vendor{selfHosted: true, pipeline: true}
	speechToSpeech = vendor{selfHosted: true, oneSystemItem: true, alwaysDetects: true}
)

func vendorOf(endpoint *url.URL, model string) vendor {
	for _, v := range vendors {
		if v.host != "" && strings.HasSuffix("."+endpoint.Hostname(), "."+v.host) ||
			v.path != "" && endpoint.Path == v.path ||
			v.modelPrefix != "" && strings.HasPrefix(model, v.modelPrefix) {
			return v
		}
	}
	return unlisted
}

// refine recognises the servers that have no address of their own. OpenAI's sessions begin with a model
// and no recogniser. LocalAI's name a recogniser, and naming another would break them. Those of
// Hugging Face's speech-to-speech name neither.
func (v vendor) refine(greeting *serverEvent) vendor {
	switch {
	case v.host+v.path != "" || greeting.Type != "session.created":
		return v
	case greeting.Session.transcriber() != "":
		return localAI
	case greeting.Session.Model == "":
		return speechToSpeech
	}
	return v
}
