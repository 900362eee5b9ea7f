package openai

import (
	"net/url"
	"strings"
)

const (
	defaultModel       = "gpt-realtime-2.1"
	defaultTranscriber = "gpt-transcribe"
	// compatTranscriber is the name that other vendors' beta servers know. OpenAI's retirement of it does not touch them.
	compatTranscriber = "gpt-4o-mini-transcribe"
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
	// answersCommit: it reports speech within a hold, ends it only at our commit, and then replies unasked.
	answersCommit bool
	// revises: it may complete one item's transcript several times, each time with all its words so far.
	revises bool
	// detects: it ends turns by itself even in a hold. A server that is not known for that shows it by its events.
	detects bool
	// ownRecogniser: its session names a recogniser before we do. That one is kept, and the model waits for its text.
	ownRecogniser bool
	// callsNeedToken: a WebRTC offer needs a short-lived token in place of the key.
	callsNeedToken bool
}

var (
	openAI = vendor{host: "api.openai.com", model: defaultModel, voice: "marin", transcriber: defaultTranscriber}
	xAI    = vendor{host: "x.ai", modelPrefix: "grok-", layout: xaiSession, bareRequests: true, answersCommit: true, revises: true,
		model: "grok-voice-latest", voice: "eve", transcriber: "grok-transcribe"}

	vendors = []vendor{
		openAI, xAI,
		// Azure's preview route, then its current one. Its models are named by their deployments.
		{path: "/openai/realtime", profile: profileCompat, modelParameter: "deployment", keyHeader: "api-key",
			model: defaultModel, voice: "alloy", transcriber: defaultTranscriber},
		{host: "azure.com", path: "/openai/v1/realtime", keyHeader: "api-key", callsNeedToken: true,
			model: defaultModel, voice: "marin", transcriber: defaultTranscriber},
		{host: "aliyuncs.com", path: "/api-ws/v1/realtime", layout: qwenSession, inputRate: 16000,
			bareRequests: true, noTruncate: true, noTextItems: true,
			model: "qwen3.8-omni-flash-realtime", transcriber: "qwen3-asr-flash-realtime"},
	}

	// unlisted is taken for a gateway to OpenAI.
	unlisted = vendor{model: defaultModel, transcriber: defaultTranscriber, maxMessage: wholeReply}
	// speechToSpeech is Hugging Face's server, which has no address of its own. A profile names it.
	speechToSpeech = vendor{model: defaultModel, maxMessage: wholeReply, oneSystemItem: true, detects: true}
)

func vendorOf(endpoint *url.URL, model, profile string) vendor {
	if profile == profileSpeechToSpeech {
		return speechToSpeech
	}
	for _, v := range vendors {
		if v.host != "" && strings.HasSuffix("."+endpoint.Hostname(), "."+v.host) ||
			v.path != "" && endpoint.Path == v.path ||
			v.modelPrefix != "" && strings.HasPrefix(model, v.modelPrefix) {
			return v
		}
	}
	v := unlisted
	if profile == profileCompat {
		v.transcriber = compatTranscriber
	}
	return v
}
