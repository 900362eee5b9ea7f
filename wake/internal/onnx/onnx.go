// Package onnx reads the weights of the convolutions in an ONNX model, and nothing else of it.
package onnx

import (
	"encoding/binary"
	"errors"
	"math"

	"google.golang.org/protobuf/encoding/protowire"
)

// Field numbers from onnx.proto.
const (
	modelGraph       = 7
	graphNode        = 1
	graphInitializer = 5
	nodeInput        = 1
	nodeOperator     = 4
	tensorName       = 8
	tensorRawData    = 9
)

// Convolution holds the values of a Conv node. Weights run over outputs, inputs, rows and columns, the last fastest.
type Convolution struct{ Weights, Bias []float32 }

// Convolutions returns the model's convolutions in order. It gives up on a model with more than limit of them.
func Convolutions(model []byte, limit int) ([]Convolution, error) {
	var r reader
	graph := r.last(model, modelGraph)
	tensors := map[string][]byte{}
	for _, tensor := range r.all(graph, graphInitializer) {
		tensors[string(r.last(tensor, tensorName))] = r.last(tensor, tensorRawData)
	}
	var found []Convolution
	for _, node := range r.all(graph, graphNode) {
		if string(r.last(node, nodeOperator)) != "Conv" {
			continue
		}
		inputs := r.all(node, nodeInput)
		if len(inputs) < 2 || len(found) == limit {
			return nil, errors.New("unexpected convolution")
		}
		convolution := Convolution{Weights: r.floats(tensors[string(inputs[1])])}
		if len(inputs) > 2 {
			convolution.Bias = r.floats(tensors[string(inputs[2])])
		}
		found = append(found, convolution)
	}
	return found, r.err
}

// reader remembers that something was malformed.
type reader struct{ err error }

// all returns every length-delimited value of one field.
func (r *reader) all(message []byte, field protowire.Number) (values [][]byte) {
	for len(message) > 0 {
		number, kind, size := protowire.ConsumeField(message)
		if size < 0 {
			r.err = protowire.ParseError(size)
			return nil
		}
		if number == field && kind == protowire.BytesType {
			_, _, tag := protowire.ConsumeTag(message)
			value, _ := protowire.ConsumeBytes(message[tag:])
			values = append(values, value)
		}
		message = message[size:]
	}
	return values
}

func (r *reader) last(message []byte, field protowire.Number) []byte {
	values := r.all(message, field)
	if len(values) == 0 {
		return nil
	}
	return values[len(values)-1]
}

func (r *reader) floats(raw []byte) []float32 {
	values := make([]float32, len(raw)/4)
	for i := range values {
		values[i] = math.Float32frombits(binary.LittleEndian.Uint32(raw[4*i:]))
		if !(math.Abs(float64(values[i])) <= math.MaxFloat32) {
			r.err = errors.New("a weight is not a number")
		}
	}
	return values
}
