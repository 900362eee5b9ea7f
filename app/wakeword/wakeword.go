// Package wakeword finds the wake word's two files: the downloaded backbone, and the model of the user's phrase.
package wakeword

import (
	"context"

	"earshot/internal/platform/paths"
	"earshot/speech/models"
	"earshot/wake"
	"earshot/wake/standby"
)

// Backbone loads the network that every phrase shares.
func Backbone() (*wake.Backbone, error) {
	weights, err := models.Path(models.Wake)
	if err != nil {
		return nil, err
	}
	return wake.Load(weights)
}

// Open loads all that a detector needs.
func Open() (*wake.Backbone, *wake.Model, error) {
	backbone, err := Backbone()
	if err != nil {
		return nil, nil, err
	}
	model, err := wake.Open(paths.WakeModel())
	return backbone, model, err
}

// Check says what standby still lacks.
func Check() error {
	_, _, err := Open()
	return err
}

// Detector loads a detector for the enrolled phrase. The recogniser may be nil.
func Detector(sensitivity float64, recogniser wake.Recogniser) (*wake.Detector, error) {
	backbone, model, err := Open()
	if err != nil {
		return nil, err
	}
	return backbone.NewDetector(model, sensitivity, recogniser), nil
}

// Enrol runs a guided enrolment, and saves its model. The recogniser may be nil.
func Enrol(ctx context.Context, guided standby.Enrolment, recogniser wake.Recogniser) error {
	backbone, err := Backbone()
	if err != nil {
		return err
	}
	guided.Learn = func(ctx context.Context, takes [][]int16, options wake.EnrollOptions) (*wake.Model, error) {
		options.Recogniser = recogniser
		return backbone.Enroll(ctx, takes, options)
	}
	model, err := guided.Run(ctx)
	if err != nil {
		return err
	}
	return model.Save(paths.WakeModel())
}
