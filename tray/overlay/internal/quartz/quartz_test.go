package quartz

import (
	"image"
	"testing"

	"earshot/test/testkit/must"
)

var laptop = Desktop{Width: 1440, Height: 900}

func TestScreensAreCountedFromTheTop(t *testing.T) {
	aboveTheDock, aboveAndLeft := Rect{0, 70, 1440, 805}, Rect{-1920, 900, 1920, 1080}
	must.Equal(t, laptop.Pixels(aboveTheDock), image.Rect(0, 50, 2880, 1660))
	must.Equal(t, laptop.Pixels(aboveAndLeft), image.Rect(-3840, -2160, 0, 0))
	must.Equal(t, laptop.Pixel(Point{-0.25, 900.25}), image.Pt(-1, -1))
}

func TestAFrameIsWholePointsAndDoesNotStretchThePicture(t *testing.T) {
	for bounds, want := range map[image.Rectangle][2]Rect{
		image.Rect(100, 1500, 900, 1620): {{50, 90, 400, 60}, {0, 0, 400, 60}},
		image.Rect(-801, -122, 0, -1):    {{-401, 900, 401, 61}, {0, 0, 400.5, 60.5}},
	} {
		frame, picture := laptop.Frame(bounds)
		must.Equal(t, [2]Rect{frame, picture}, want)
	}
}

func TestATrackpadScrollsByDistanceAndAWheelByNotch(t *testing.T) {
	var wheel Wheel
	var notches []int
	for _, delta := range []float64{20, 20, 20, -30, -70} {
		notches = append(notches, wheel.Turn(delta, true))
	}
	must.Equal(t, notches, []int{0, 1, 0, 0, -2})
	must.Equal(t, []int{wheel.Turn(0.1, false), wheel.Turn(-3, false), wheel.Turn(0, false)}, []int{1, -3, 0})
}
