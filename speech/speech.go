// Package speech says what a recogniser and a voice are. The packages below it have the engines, the models and the work on their text.
package speech

import (
	"context"
	"math"
	"time"
)

// Rate is the sample rate of all audio that a Recogniser takes, which is mono 16-bit PCM.
const Rate = 16000

// Model is a speech model's file.
type Model struct {
	Path string
	// Languages are the ISO 639-1 codes that it hears. If there are none, it is tried on any language.
	Languages []string
	// WhisperCpp is true of whisper.cpp's own format, which whisper-server can run as well as the engine.
	WhisperCpp bool
}

// Recogniser is one model in a process of its own. Its errors are coded.
type Recogniser interface {
	// Await returns once the model is loaded.
	Await(ctx context.Context) error
	// Recognise waits for the model, and for the requests before it. It returns as soon as ctx is cancelled,
	// although the engine may be busy a while longer. Any other failure ends the process.
	Recognise(ctx context.Context, request Request) (Result, error)
	// Exited is closed when the process has ended.
	Exited() <-chan struct{}
	PID() int
	// Stop ends the process and waits for that.
	Stop()
}

// Request is one clip of at most 29 s. A model ignores the hints that it cannot use.
type Request struct {
	PCM      []int16
	Language string
	// Prompt is text for the model to continue.
	Prompt string
	// Identify asks which language is spoken, which can cost as much again.
	Identify bool
	Effort   Effort
}

// Effort is how hard an engine looks for the right words.
type Effort int

const (
	// Quick takes the likeliest token each time.
	Quick Effort = iota
	// Careful is a beam search, which costs little more on a short clip.
	Careful
	// Thorough is all that the engine can do, at several times the cost.
	Thorough
)

// Result is the raw text of a clip.
type Result struct {
	Segments []Segment
	// Words has the same text, from models that time each word. Such a model's cost follows the clip's length.
	Words []Word
	// Language is the one that the text was written in, or "" if the model does not say.
	Language string
	// Languages answers Identify, with the probability of each, or of the likeliest alone.
	Languages map[string]float64
	// Effort is what was spent. An engine with only one way to decode calls that Thorough.
	Effort Effort
}

// Segment is about one sentence.
type Segment struct {
	Text string
	// Start counts from the start of the clip.
	Start time.Duration
	// Confidence is the geometric mean of the tokens' probabilities.
	Confidence float64
}

// Word includes the punctuation after it.
type Word struct {
	Text       string
	Start, End time.Duration
	// Confidence is the geometric mean of the probabilities of its tokens, other than punctuation.
	Confidence float64
}

// GeometricMean is how probabilities are combined into a confidence. That of none is 1.
func GeometricMean(probabilities []float64) float64 {
	var sum float64
	for _, p := range probabilities {
		sum += math.Log(p)
	}
	return math.Exp(sum / float64(max(1, len(probabilities))))
}
