// Command build derives tables.bin from the corpus.
package main

import (
	"bytes"
	"log"
	"math"
	"os"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"earshot/wake/internal/backbone"
	"earshot/wake/internal/corpus"
	"earshot/wake/internal/mel"
	"earshot/wake/internal/tables"
)

func check[V any](value V, err error) V {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	const width = backbone.Width
	stream := check(backbone.Parse(check(os.ReadFile(os.Args[1])))).NewStream()
	var t tables.Tables
	var rows []float64
	for _, recording := range check(corpus.Open(os.Args[2])) {
		if !recording.ForTables {
			continue
		}
		frames := mel.Frames(check(recording.Samples()))
		if len(frames) > 600 {
			t.AddSpeech(frames[100:250])
		}
		for ; len(frames) >= backbone.Step; frames = frames[backbone.Step:] {
			for _, value := range stream.Push((*[backbone.Step]mel.Frame)(frames)) {
				rows = append(rows, float64(value))
			}
		}
	}
	all := mat.NewDense(len(rows)/width, width, rows)
	var covariance mat.SymDense
	stat.CovarianceMatrix(&covariance, all, nil)
	var eigen mat.EigenSym
	eigen.Factorize(&covariance, true)
	var vectors, whitened mat.Dense
	eigen.VectorsTo(&vectors)
	values := eigen.Values(nil)
	vectors.Apply(func(_, j int, v float64) float64 { return v / math.Sqrt(values[j]+0.05*stat.Mean(values, nil)) }, &vectors)
	whitened.Mul(all, &vectors)
	for _, v := range vectors.RawMatrix().Data {
		t.Projection = append(t.Projection, float32(v))
	}
	for j := range width {
		t.Projection = append(t.Projection, -float32(stat.Mean(mat.Col(nil, j, &whitened), nil)))
	}
	for i, v := range whitened.RawMatrix().Data {
		t.AddRows([]float32{float32(v) + t.Projection[width*width+i%width]})
	}
	var out bytes.Buffer
	check(0, t.Write(&out))
	check(0, os.WriteFile(os.Args[3], out.Bytes(), 0o644))
}
