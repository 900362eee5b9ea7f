package device

import (
	"strings"
	"time"
)

const listLimit = 3 * time.Second

// Info is a device that the sound server lists.
type Info struct {
	// Name is the server's id for it. The audio.input and audio.output settings accept it, and the Description too.
	Name        string `json:"name"`
	Description string `json:"description"`
	// Default marks the one that is opened when the setting names none.
	Default bool `json:"default"`
	// A monitor records what a speaker plays. It is opened only by name.
	Monitor   bool `json:"monitor"`
	Bluetooth bool `json:"bluetooth"`
}

// Devices is what is plugged in now.
type Devices struct {
	Inputs  []Info `json:"inputs"`
	Outputs []Info `json:"outputs"`
}

// describe reads the names that PulseAudio and PipeWire give: bluez_source.* and bluez_input.* are both headsets.
func describe(name, description string, isDefault bool) Info {
	monitor := strings.HasSuffix(name, ".monitor")
	return Info{
		Name: name, Description: description, Default: isDefault,
		Monitor: monitor, Bluetooth: !monitor && strings.HasPrefix(name, "bluez_"),
	}
}

// List asks the sound server, and waits up to three seconds for its answer. It opens no device.
func List() (Devices, error) {
	var found Devices
	answered := make(chan error, 1)
	go func() {
		var err error
		found.Inputs, err = input.list()
		if err == nil {
			found.Outputs, err = output.list()
		}
		answered <- err
	}()
	select {
	case err := <-answered:
		if err != nil {
			return Devices{}, input.notFound.Wrap(err)
		}
		input.markDefault(found.Inputs)
		output.markDefault(found.Outputs)
		return found, nil
	case <-time.After(listLimit):
		return Devices{}, input.notFound.Errorf("the sound server does not answer")
	}
}

// Input is the microphone that OpenInput would open for that name. It waits as List does.
func Input(deviceName string) (Info, error) {
	devices, err := List()
	if err != nil {
		return Info{}, err
	}
	index, err := input.choose(devices.Inputs, deviceName)
	if err != nil {
		return Info{}, err
	}
	return devices.Inputs[index], nil
}

// markDefault replaces the server's choice with ours.
func (d direction) markDefault(listed []Info) {
	chosen, err := d.choose(listed, "")
	for i := range listed {
		listed[i].Default = err == nil && i == chosen
	}
}
