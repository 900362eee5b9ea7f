// Package transcribecpp calls transcribe.cpp's library, which runs Parakeet, Whisper and other speech models.
// It is for the worker process alone: the library holds a gigabyte and can crash.
package transcribecpp

import (
	"fmt"
	"strings"

	"github.com/ebitengine/purego"
)

// Version is the only one that fits the structs in this file. scripts/setup-engine pins the same.
const Version = "0.4.1"

type status int32

const (
	statusOK         status = 0
	statusTruncated  status = 18
	statusRepetition status = 19
	statusTooShort   status = 21

	featureContextPrompt = 8
)

// Each struct begins with its size, and is filled with defaults by a function of the library.

type backendParams struct {
	_      uint64
	folder *byte
	_      uint32
}

type runParams struct {
	_        uint64
	_        [5]int32 // task, timestamps, punctuation, number formatting, speakers
	language *byte
	_        [6]uintptr // translation, tags, extension, drafts, vocabulary and its length
	prompt   *byte
	_        uintptr
}

type capabilities struct {
	_               uint64
	_               int32
	languageCount   int32
	languages       **byte
	_               int32
	detectsLanguage bool
	_               [3]uint64
}

type segmentRow struct {
	_       uint64
	startMs int64
	_       int64
	_       [4]int32
	text    *byte
	_       int32
}

type wordRow struct {
	_                      uint64
	startMs, endMs         int64
	_                      int32
	firstToken, tokenCount int32
	text                   *byte
}

type tokenRow struct {
	_     uint64
	_     int32
	score float32
	_     [2]int64
	_     [2]int32
	text  *byte
}

type whisperTrace struct {
	_                  uint64
	_                  [2]int64
	_                  [2]float32
	meanLogProbability float32
	_                  [3]int32
}

// library has the functions that are used, without their transcribe_ prefix.
type library struct {
	statusString      func(status) string
	backendParamsInit func(*backendParams)
	initBackends      func(*backendParams) status
	open              func(path string, loadParams, sessionParams uintptr, session *uintptr) status
	setAbortCallback  func(session, callback, data uintptr)

	model            func(session uintptr) uintptr
	architecture     func(model uintptr) string
	metadata         func(model uintptr, key string) string
	supports         func(model uintptr, feature int32) bool
	capabilitiesInit func(*capabilities)
	capabilities     func(model uintptr, out *capabilities) status

	runParamsInit func(*runParams)
	run           func(session uintptr, samples *float32, count int32, params *runParams) status

	fullText, detectedLanguage                        func(session uintptr) string
	segmentCount, wordCount, tokenCount, whisperCount func(session uintptr) int32

	segmentInit func(*segmentRow)
	segment     func(session uintptr, index int32, out *segmentRow) status
	wordInit    func(*wordRow)
	word        func(session uintptr, index int32, out *wordRow) status
	tokenInit   func(*tokenRow)
	token       func(session uintptr, index int32, out *tokenRow) status
	whisperInit func(*whisperTrace)
	whisper     func(session uintptr, index int32, out *whisperTrace) status
}

func bind(handle uintptr) (*library, error) {
	var version func() string
	purego.RegisterLibFunc(&version, handle, "transcribe_version")
	if found := version(); !strings.HasPrefix(found+"-", Version+"-") {
		return nil, fmt.Errorf("transcribe.cpp is version %s, not %s", found, Version)
	}
	l := &library{}
	for name, function := range map[string]any{
		"status_string": &l.statusString, "backend_init_params_init": &l.backendParamsInit, "init_backends_ex": &l.initBackends,
		"open": &l.open, "set_abort_callback": &l.setAbortCallback,
		"get_model": &l.model, "model_arch_string": &l.architecture, "model_meta_val_str": &l.metadata, "model_supports": &l.supports,
		"capabilities_init": &l.capabilitiesInit, "model_get_capabilities": &l.capabilities,
		"run_params_init": &l.runParamsInit, "run": &l.run, "full_text": &l.fullText, "detected_language": &l.detectedLanguage,
		"n_segments": &l.segmentCount, "segment_init": &l.segmentInit, "get_segment": &l.segment,
		"n_words": &l.wordCount, "word_init": &l.wordInit, "get_word": &l.word,
		"n_tokens": &l.tokenCount, "token_init": &l.tokenInit, "get_token": &l.token,
		"get_whisper_chunk_count": &l.whisperCount, "whisper_chunk_trace_init": &l.whisperInit, "get_whisper_chunk_trace": &l.whisper,
	} {
		purego.RegisterLibFunc(function, handle, "transcribe_"+name)
	}
	return l, nil
}

func (l *library) check(s status) error {
	if s == statusOK {
		return nil
	}
	return fmt.Errorf("transcribe.cpp: %s", l.statusString(s))
}

// cString is nil for an empty string, which the library takes as "not set".
func cString(s string) *byte {
	if s == "" {
		return nil
	}
	return &append([]byte(s), 0)[0]
}
