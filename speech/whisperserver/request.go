package whisperserver

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"slices"
	"strconv"
	"time"

	"earshot/internal/audio/wav"
	"earshot/internal/notices"
	"earshot/speech"
)

const (
	requestLimit = 3 * time.Minute
	maxAnswer    = 4 << 20

	// The encoder's work follows its audio context, which counts 20 ms positions.
	// The model was trained on the full 30 s, and loops or drops words unless it gets room beyond the clip.
	samplesPerPosition = speech.Rate / 50
	fullContext        = 1500
	leastContext       = 256
	spareContext       = 96
	contextStep        = 32

	// padding is silence around the clip: a word that touches either end is often lost.
	padding = speech.Rate / 5
)

// answer is the server's verbose_json.
type answer struct {
	Segments []struct {
		Text   string  `json:"text"`
		Start  float64 `json:"start"`
		Tokens []struct {
			Probability float64 `json:"probability"`
		} `json:"words"`
	} `json:"segments"`
	Languages map[string]float64 `json:"language_probabilities"`
}

func (a answer) result(r speech.Request) speech.Result {
	result := speech.Result{Language: r.Language, Languages: a.Languages, Effort: r.Effort}
	for _, segment := range a.Segments {
		var probabilities []float64
		for _, token := range segment.Tokens {
			probabilities = append(probabilities, token.Probability)
		}
		start := time.Duration((segment.Start - float64(padding)/speech.Rate) * float64(time.Second))
		result.Segments = append(result.Segments, speech.Segment{Text: segment.Text, Start: start, Confidence: speech.GeometricMean(probabilities)})
	}
	return result
}

// Recognise runs one request; the server takes them in turn. Cancelling ctx aborts it, except inside the encoder.
func (s *Server) Recognise(ctx context.Context, r speech.Request) (speech.Result, error) {
	if err := s.Await(ctx); err != nil {
		return speech.Result{}, err
	}
	limited, cancel := context.WithTimeout(ctx, requestLimit)
	defer cancel()
	heard, err := s.post(limited, r)
	if err == nil {
		return heard.result(r), nil
	}
	if ctx.Err() == nil {
		s.Stop()
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return speech.Result{}, notices.RecogniserBehind.Wrap(err)
	}
	return speech.Result{}, notices.RecogniserFailed.Wrap(err)
}

func (s *Server) post(ctx context.Context, r speech.Request) (result answer, err error) {
	body, contentType := formOf(r)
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
	return result, nil
}

func formOf(r speech.Request) (body *bytes.Buffer, contentType string) {
	pcm := slices.Concat(make([]int16, padding), r.PCM, make([]int16, padding))
	positions := (len(pcm)/samplesPerPosition + spareContext + contextStep - 1) / contextStep * contextStep
	positions, beams, warming := min(max(positions, leastContext), fullContext), "1", "0"
	switch r.Effort {
	case speech.Careful:
		beams = "5"
	case speech.Thorough:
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
	_ = wav.Write(file, pcm, speech.Rate)
	_ = form.Close()
	return body, form.FormDataContentType()
}
