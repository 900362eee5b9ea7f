// Command build derives tables.bin from the background speech that package corpus sets aside for it:
//
//	go run ./wake/internal/tables/build WEIGHTS CORPUS wake/internal/tables/tables.bin
package main

import (
	"bytes"
	"errors"
	"log"
	"math"
	"os"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"earshot/wake/internal/backbone"
	"earshot/wake/internal/corpus"
	"earshot/wake/internal/features"
	"earshot/wake/internal/mel"
	"earshot/wake/internal/scene"
	"earshot/wake/internal/tables"
)

func main() {
	if len(os.Args) != 4 {
		log.Fatal("usage: build WEIGHTS CORPUS OUTPUT")
	}
	if err := build(os.Args[1], os.Args[2], os.Args[3]); err != nil {
		log.Fatal(err)
	}
}

func build(weightsPath, corpusPath, outputPath string) error {
	weights, err := os.ReadFile(weightsPath)
	if err != nil {
		return err
	}
	network, err := backbone.Parse(weights)
	if err != nil {
		return err
	}
	recordings, err := readRecordings(corpusPath)
	if err != nil {
		return err
	}
	maker := scene.NewMaker(excerpts(recordings, math.MaxInt), 1)
	plain := restage(maker, recordings, false, 35, 50)
	t := tables.Tables{Speech: excerpts(recordings, 80)}
	t.Whitening, err = whiten(network.NewStream(), plain)
	if err != nil {
		return err
	}
	t.Background = features.NewExtractor(network, t.Whitening).Rows(
		slices.Concat(plain, restage(maker, recordings, true, 20, 45), restage(maker, recordings, true, 3, 15)))
	var out bytes.Buffer
	if err := t.Write(&out); err != nil {
		return err
	}
	return os.WriteFile(outputPath, out.Bytes(), 0o644)
}

func readRecordings(corpusPath string) (recordings [][]mel.Frame, err error) {
	all, err := corpus.Open(corpusPath)
	if err != nil {
		return nil, err
	}
	for _, recording := range all {
		if recording.ForTables {
			pcm, err := recording.Samples()
			if err != nil {
				return nil, err
			}
			recordings = append(recordings, mel.Frames(pcm))
		}
	}
	return recordings, nil
}

// excerpts joins up to length frames from the middle of each recording, at one level.
func excerpts(recordings [][]mel.Frame, length int) (joined []mel.Frame) {
	for _, frames := range recordings {
		excerpt := make([]mel.Frame, min(length, len(frames)))
		scene.Add(excerpt, frames[(len(frames)-len(excerpt))/2:][:len(excerpt)], scene.Decibels(90))
		joined = append(joined, excerpt...)
	}
	return joined
}

// restage cuts the recordings into short utterances with pauses, as wake words are, and adds noise between two SNRs.
func restage(maker *scene.Maker, recordings [][]mel.Frame, vary bool, lowSNR, highSNR float64) (staged []mel.Frame) {
	for _, frames := range recordings {
		for level := scene.Level(frames); len(frames) > 40; {
			length := min(64+maker.IntN(336), len(frames))
			piece := slices.Concat(frames[:length], make([]mel.Frame, maker.IntN(48)))
			frames = frames[length:]
			gain := float32(1)
			if vary {
				maker.Shift(piece, 0.15)
				maker.Colour(piece, 7)
				if maker.Chance(0.4) {
					maker.Reverberate(piece)
				}
				gain = scene.Decibels(maker.Between(-15, 10))
			}
			maker.AddNoise(piece, level, maker.Between(lowSNR, highSNR))
			scene.Amplify(piece, gain)
			staged = append(staged, piece...)
		}
	}
	return staged
}

// whiten finds the map that gives the backbone's rows no mean and about the same variance in every direction.
func whiten(stream *backbone.Stream, frames []mel.Frame) (features.Whitening, error) {
	const width, shrinkage = features.Width, 0.05
	rows := mat.NewDense(len(frames)/features.Step, width, nil)
	mean := mat.NewVecDense(width, nil)
	count, _ := rows.Dims()
	for i := range count {
		for j, value := range stream.Push((*[features.Step]mel.Frame)(frames[i*features.Step:])) {
			rows.Set(i, j, float64(value))
		}
		mean.AddScaledVec(mean, 1/float64(count), rows.RowView(i))
	}
	var covariance mat.SymDense
	stat.CovarianceMatrix(&covariance, rows, nil)
	var eigen mat.EigenSym
	if !eigen.Factorize(&covariance, true) {
		return nil, errors.New("the covariance has no eigenvectors")
	}
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	variances := eigen.Values(nil)
	whitening := make(features.Whitening, features.WhiteningSize)
	for output, variance := range variances {
		scale := 1 / math.Sqrt(variance+shrinkage*stat.Mean(variances, nil))
		for input := range width {
			whitening[output*width+input] = float32(scale * vectors.At(input, output))
		}
		whitening[width*width+output] = float32(-scale * mat.Dot(mean, vectors.ColView(output)))
	}
	return whitening, nil
}
