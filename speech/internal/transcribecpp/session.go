package transcribecpp

import (
	"context"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"
	"unsafe"

	"github.com/ebitengine/purego"

	"earshot/internal/notices"
	"earshot/speech"
)

// Session is a loaded model. It lasts as long as the process, and takes one request at a time.
type Session struct {
	lib    *library
	handle uintptr

	languages       []string
	detectsLanguage bool
	takesPrompt     bool
	// entropyScores is true of transducers, whose score for a token is not a probability.
	entropyScores bool

	cancelled func() bool // of the request under way
}

// Open loads the library, and a model into it.
func Open(libraryPath, modelPath string) (*Session, error) {
	handle, err := load(libraryPath)
	if err != nil {
		return nil, notices.RecogniserMissing.Errorf("%v", err)
	}
	lib, err := bind(handle)
	if err != nil {
		return nil, notices.RecogniserMissing.Errorf("%v", err)
	}
	var backends backendParams
	lib.backendParamsInit(&backends)
	backends.folder = cString(filepath.Dir(libraryPath))
	if err := lib.check(lib.initBackends(&backends)); err != nil {
		return nil, notices.RecogniserMissing.Errorf("%v", err)
	}
	var session uintptr
	if err := lib.check(lib.open(modelPath, 0, 0, &session)); err != nil {
		return nil, notices.RecogniserNotStarted.Errorf("%v", err)
	}
	s := &Session{lib: lib, handle: session}
	s.describe(lib.model(session))
	lib.setAbortCallback(session, purego.NewCallback(func(uintptr) uintptr {
		if s.cancelled() {
			return 1
		}
		return 0
	}), 0)
	return s, nil
}

func (s *Session) describe(model uintptr) {
	var able capabilities
	s.lib.capabilitiesInit(&able)
	s.lib.capabilities(model, &able)
	for _, code := range unsafe.Slice(able.languages, able.languageCount) {
		s.languages = append(s.languages, goString(code))
	}
	s.detectsLanguage = able.detectsLanguage
	s.takesPrompt = s.lib.supports(model, featureContextPrompt)
	s.entropyScores = s.lib.architecture(model) == "parakeet" && s.lib.metadata(model, "stt.parakeet.head_kind") != "ctc"
}

// Recognise looks at ctx only between the steps of decoding, and for Parakeet only before it begins.
func (s *Session) Recognise(ctx context.Context, request speech.Request) (speech.Result, error) {
	result := speech.Result{Effort: speech.Thorough}
	if len(request.PCM) == 0 {
		return result, nil
	}
	var params runParams
	s.lib.runParamsInit(&params)
	if request.Language != "" && (!request.Identify || !s.detectsLanguage) {
		hint, known := s.hintFor(request.Language)
		if !known {
			return result, notices.LanguageUnknown.Errorf("%q", request.Language)
		}
		params.language, result.Language = cString(hint), request.Language
	}
	if s.takesPrompt {
		params.prompt = cString(request.Prompt)
	}
	samples := make([]float32, len(request.PCM))
	for i, sample := range request.PCM {
		samples[i] = float32(sample) / -math.MinInt16
	}
	s.cancelled = func() bool { return ctx.Err() != nil }
	outcome := s.lib.run(s.handle, &samples[0], int32(len(samples)), &params)
	cutShort := outcome == statusTruncated || outcome == statusRepetition
	switch {
	case outcome == statusTooShort:
		return result, nil
	case outcome != statusOK && !cutShort:
		return result, notices.RecogniserFailed.Errorf("%v", s.lib.check(outcome))
	}
	confidence := 0.0
	if !cutShort {
		confidence = s.confidence()
		result.Words = s.words()
	}
	result.Segments = s.segments(confidence)
	if detected, _, _ := strings.Cut(s.lib.detectedLanguage(s.handle), "-"); detected != "" {
		// The library gives no probability for its choice. A wrong language shows in the text's confidence.
		result.Language, result.Languages = detected, map[string]float64{detected: confidence}
	}
	return result, nil
}

// hintFor returns the model's own code for a language, which may have a region in it.
func (s *Session) hintFor(language string) (hint string, known bool) {
	i := slices.IndexFunc(s.languages, func(code string) bool { return strings.HasPrefix(code+"-", language+"-") })
	if i < 0 {
		return "", len(s.languages) == 0
	}
	return s.languages[i], true
}

// confidence is in the whole text. It is 0 for a model that gives no probabilities, so that its commands are asked about.
func (s *Session) confidence() float64 {
	probabilities := s.probabilities(0, s.lib.tokenCount(s.handle))
	for i := range s.lib.whisperCount(s.handle) {
		var trace whisperTrace
		s.lib.whisperInit(&trace)
		s.lib.whisper(s.handle, i, &trace)
		probabilities = append(probabilities, math.Exp(float64(trace.meanLogProbability)))
	}
	if len(probabilities) == 0 {
		return 0
	}
	return speech.GeometricMean(probabilities)
}

// probabilities are those of a run of tokens, without punctuation, about which doubt does not matter.
func (s *Session) probabilities(first, count int32) (all []float64) {
	const vocabulary = 8193 // Parakeet v3's. A smaller one only makes the estimate more cautious
	for i := range count {
		var token tokenRow
		s.lib.tokenInit(&token)
		s.lib.token(s.handle, first+i, &token)
		p := float64(token.score)
		if !strings.ContainsFunc(goString(token.text), func(r rune) bool { return !unicode.IsPunct(r) }) {
			continue
		}
		switch {
		case math.IsNaN(p):
			p = 0
		case s.entropyScores:
			// The score is 1 - entropy/ln(vocabulary), and exp(-entropy) is a lower bound of the token's probability.
			p = math.Pow(vocabulary, min(p, 1)-1)
		}
		all = append(all, p)
	}
	return all
}

func (s *Session) words() (words []speech.Word) {
	if s.lib.tokenCount(s.handle) == 0 {
		return nil
	}
	for i := range s.lib.wordCount(s.handle) {
		var row wordRow
		s.lib.wordInit(&row)
		s.lib.word(s.handle, i, &row)
		if text := strings.TrimSpace(goString(row.text)); text != "" {
			words = append(words, speech.Word{
				Text: text, Start: time.Duration(row.startMs) * time.Millisecond, End: time.Duration(row.endMs) * time.Millisecond,
				Confidence: speech.GeometricMean(s.probabilities(row.firstToken, row.tokenCount)),
			})
		}
	}
	return words
}

func (s *Session) segments(confidence float64) (segments []speech.Segment) {
	for i := range s.lib.segmentCount(s.handle) {
		var row segmentRow
		s.lib.segmentInit(&row)
		s.lib.segment(s.handle, i, &row)
		segments = append(segments, speech.Segment{Text: goString(row.text), Start: time.Duration(row.startMs) * time.Millisecond, Confidence: confidence})
	}
	if text := s.lib.fullText(s.handle); segments == nil && text != "" {
		return []speech.Segment{{Text: text, Confidence: confidence}}
	}
	return segments
}
