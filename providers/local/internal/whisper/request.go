package whisper

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"math"
	"mime/multipart"
	"net/http"
	"slices"
	"strconv"
	"time"

	"earshot/internal/audio/wav"
	"earshot/internal/notices"
)

// Rate is the only sample rate that Whisper takes.
const Rate = 16000

const (
	requestLimit = 3 * time.Minute
	maxAnswer    = 4 << 20

	// The encoder's work follows its audio context, which counts 20 ms positions.
	// The model was trained on the full 30 s, and loops or drops words unless it gets room beyond the clip.
	samplesPerPosition = Rate / 50
	fullContext        = 1500
	leastContext       = 256
	spareContext       = 96
	contextStep        = 32

	// padding is silence around the clip: a word that touches either end is often lost.
	padding = Rate / 5
)

// Request is one clip of at most 29 s, and how to decode it.
type Request struct {
	PCM      []int16
	Language string
	Prompt   string
	// Identify asks for Result.Languages, which costs a second run of the encoder.
	Identify bool
	Effort   Effort
}

// Effort is how hard Whisper looks for the right words.
type Effort int

const (
	// Quick takes the likeliest token each time.
	Quick Effort = iota
	// Careful is a beam search, which costs little more on a short clip.
	Careful
	// Thorough decodes as whisper-cli does, at several times the cost.
	Thorough
)

// Result is what the server heard.
type Result struct {
	Segments  []Segment          `json:"segments"`
	Languages map[string]float64 `json:"language_probabilities"`
}

// Segment is about one sentence. Start is in seconds from the start of the clip.
type Segment struct {
	Text   string  `json:"text"`
	Start  float64 `json:"start"`
	Tokens []Token `json:"words"`
}

// Token is a word or a part of one.
type Token struct {
	Probability float64 `json:"probability"`
}

// Confidence is the geometric mean of the tokens' probabilities.
func (s Segment) Confidence() float64 {
	var sum float64
	for _, token := range s.Tokens {
		sum += math.Log(token.Probability)
	}
	return math.Exp(sum / float64(max(1, len(s.Tokens))))
}

// Transcribe runs one request; the server takes them in turn. Cancelling ctx aborts it, except inside the encoder.
// A server that fails a request is stopped, so that the next use starts a new one.
func (s *Server) Transcribe(ctx context.Context, r Request) (Result, error) {
	limited, cancel := context.WithTimeout(ctx, requestLimit)
	defer cancel()
	result, err := s.post(limited, r)
	if err == nil {
		return result, nil
	}
	if ctx.Err() == nil {
		s.Stop()
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return Result{}, notices.RecogniserBehind.Wrap(err)
	}
	return Result{}, notices.RecogniserFailed.Wrap(err)
}

func (s *Server) post(ctx context.Context, r Request) (result Result, err error) {
	body, contentType := r.form()
	request, _ := http.NewRequestWithContext(ctx, http.MethodPost, s.url+"/inference", body)
	request.Header.Set("Content-Type", contentType)
	response, err := client.Do(request)
	if err != nil {
		return result, errors.Unwrap(err) // without the URL, which is a secret
	}
	defer response.Body.Close()
	if err := json.NewDecoder(io.LimitReader(response.Body, maxAnswer)).Decode(&result); err != nil {
		return result, err
	}
	if response.StatusCode != http.StatusOK || result.Segments == nil {
		return result, errors.New("whisper-server answered without a result: " + response.Status)
	}
	for i := range result.Segments {
		result.Segments[i].Start -= float64(padding) / Rate
	}
	return result, nil
}

func (r Request) form() (body *bytes.Buffer, contentType string) {
	pcm := slices.Concat(make([]int16, padding), r.PCM, make([]int16, padding))
	positions := (len(pcm)/samplesPerPosition + spareContext + contextStep - 1) / contextStep * contextStep
	positions, beams, warming := min(max(positions, leastContext), fullContext), "1", "0"
	switch r.Effort {
	case Careful:
		beams = "5"
	case Thorough:
		positions, beams, warming = fullContext, "5", "0.2"
	}

	body = new(bytes.Buffer)
	form := multipart.NewWriter(body) // writes to a buffer cannot fail
	// Every field is sent every time, because some versions keep an aborted request's values.
	for name, value := range map[string]string{
		"response_format":           "verbose_json",
		"language":                  r.Language,
		"prompt":                    r.Prompt,
		"audio_ctx":                 strconv.Itoa(positions),
		"beam_size":                 beams,
		"temperature_inc":           warming,
		"no_language_probabilities": strconv.FormatBool(!r.Identify),
		"no_context":                "true",
		"no_timestamps":             "false", // without timestamps a short context says "Yes. Yes. Yes. …"
		"token_timestamps":          "false",
		"max_len":                   "100000", // or segments are broken every 60 bytes, even inside a character
	} {
		_ = form.WriteField(name, value)
	}
	file, _ := form.CreateFormFile("file", "clip.wav")
	_ = wav.Write(file, pcm, Rate)
	_ = form.Close()
	return body, form.FormDataContentType()
}
