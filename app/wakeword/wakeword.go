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

// Detector loads a detector for the enrolled phrase.
func Detector(sensitivity float64) (standby.Detector, error) {
	backbone, model, err := Open()
	if err != nil {
		return nil, err
	}
	return backbone.NewDetector(model, sensitivity), nil
}

// Enrol runs a guided enrolment, and saves its model.
func Enrol(ctx context.Context, guided standby.Enrolment) error {
	backbone, err := Backbone()
	if err != nil {
		return err
	}
	guided.Learn = backbone.Enroll
	model, err := guided.Run(ctx)
	if err != nil {
		return err
	}
	return model.Save(paths.WakeModel())
}
