package wake

import (
	"context"
	"math"
	"slices"

	"earshot/internal/view"
	"earshot/wake/internal/backbone"
	"earshot/wake/internal/kernel"
	"earshot/wake/internal/mel"
	"earshot/wake/internal/scene"
	"earshot/wake/internal/tables"
)

// EnrollOptions are the choices for Enroll.
type EnrollOptions struct {
	// Phrase names the wake word for display. Detection does not use it.
	Phrase string
	// Lenient is for files, which may hold several voices.
	Lenient bool
}

// Enroll makes a model from 3 to 20 takes of the phrase, in a few seconds. If one take is at fault, the error is a *TakeError.
func (b *Backbone) Enroll(ctx context.Context, takes [][]int16, options EnrollOptions) (*Model, error) {
	if len(takes) < 3 || len(takes) > 20 {
		return nil, view.WakeTakeCount.Errorf("got %d", len(takes))
	}
	t, err := tables.Load()
	if err != nil {
		return nil, err
	}
	p := parameters{Projection: t.Projection}
	e, maker, background := b.newEmbedder(p.Projection), scene.NewMaker(t.Frames(), 1), t.Background()
	embed := func(phrase []mel.Frame, noise float64, rows int) (out []float32) {
		frames := make([]mel.Frame, (max(rows, (len(phrase)+tail)/backbone.Step)+4)*backbone.Step)
		end, level := len(frames)-tail, scene.Level(phrase)
		copy(frames[end-len(phrase):], phrase)
		if noise < 40 && maker.Chance(0.4) {
			scene.Add(frames[end:], maker.Talk(tail), level)
		}
		scene.Add(frames, maker.Noise(len(frames)), level*scene.Decibels(-noise))
		for e.stream.Reset(); len(frames) > 0; frames = frames[backbone.Step:] {
			out = append(out, e.push((*[backbone.Step]mel.Frame)(frames))...)
		}
		return out[len(out)-rows*width:]
	}
	var phrases [][]mel.Frame
	length := 0
	for i, take := range takes {
		at, err := findPhrase(take, options.Lenient)
		if err != nil {
			return nil, &TakeError{i, err}
		}
		phrases = append(phrases, mel.Frames(take)[at.start:at.end])
		rows := max(at.length()/backbone.Step-1, 4)
		template := embed(phrases[i], 40, rows)
		for row := range slices.Chunk(template, width) {
			kernel.AddScaled(row, row, 1/float32(math.Sqrt(float64(kernel.Dot(row, row))))-1)
		}
		p.Templates, length = append(p.Templates, template), max(length, min(rows, 16))
	}
	var positives, negatives [][]float32
	for i := range 200 {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		phrase := maker.Pace(phrases[i%len(phrases)], 0.15)
		maker.Shift(phrase, 0.1)
		maker.Colour(phrase, 6)
		positives = append(positives, embed(phrase, maker.Between(3, 30), length))
		other := [][]mel.Frame{phrase[:len(phrase)/2], phrase[len(phrase)/2:], maker.Talk(len(phrase))}[i%3]
		negatives = append(negatives, embed(other, maker.Between(3, 30), length))
	}
	for at := 0; at+length*width < len(background); at += 2 * width {
		negatives = append(negatives, background[at:][:length*width])
	}
	p.Head = make([]float32, length*width)
	var bias float32
	for step := range 100000 {
		example, label := negatives[maker.IntN(len(negatives))], 0.0
		if step%8 == 0 {
			example, label = positives[maker.IntN(len(positives))], 1
		}
		push := float32(label - 1/(1+math.Exp(-float64(kernel.Dot(p.Head, example)+bias))))
		kernel.AddScaled(p.Head, p.Head, -1e-5)
		kernel.AddScaled(p.Head, example, 1e-3*push)
		bias += 0.05 * push
	}
	var scores [2][]float32
	s := newScorer(&p)
	for row := range slices.Chunk(background, width) {
		head, warp := s.push(row)
		scores[0], scores[1] = append(scores[0], head), append(scores[1], warp)
	}
	for i := range scores {
		found := peaks(scores[i])
		p.Top[i], p.Spread[i] = found[9], found[9]-found[199]
	}
	return &Model{options.Phrase, p}, nil
}
