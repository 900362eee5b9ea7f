package standby

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"earshot/internal/audio"
	"earshot/internal/mic"
	"earshot/internal/mic/mictest"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voice"
	"earshot/wake"
)

func TestEnrolmentAsksAgainForABadTake(t *testing.T) {
	phrase := voice.Samples(t, voice.Say(t, "Hey Earshot."), mic.Rate)
	var shouted []int16
	for _, sample := range phrase {
		shouted = append(shouted, audio.Clip(20*float64(sample)))
	}
	for name, c := range map[string]struct {
		said    [][]int16
		refused []notices.Code
		ends    notices.Code
	}{
		"mended":  {append([][]int16{shouted}, slices.Repeat([][]int16{phrase}, 6)...), []notices.Code{notices.WakeTakeClipped, notices.WakeTakeInconsistent}, ""},
		"silence": {[][]int16{phrase}, nil, notices.WakeTakeSilent},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				device := mictest.New()
				var refused []notices.Code
				microphone, lessons := mic.New(device.Open, nil), 0
				enrolment := Enrolment{
					Acquire: func() (*mic.Lease, error) { return microphone.Acquire(t.Context(), protocol.MicEnrolment, "") },
					Show:    func(protocol.Enrolment) {},
					Refuse:  func(err error) { refused = append(refused, notices.CodeOf(err)) },
					Learn: func(_ context.Context, takes [][]int16, _ wake.EnrollOptions) (*wake.Model, error) {
						must.Equal(t, []bool{len(takes) == takeCount, device.IsOpen()}, []bool{true, false})
						lessons++
						if lessons == 1 {
							return nil, &wake.TakeError{Index: 2, Err: notices.WakeTakeInconsistent.Err()}
						}
						return &wake.Model{}, nil
					},
				}
				go func() {
					for i := 0; t.Context().Err() == nil; i++ {
						device.Feed(make([]int16, mic.Rate))
						time.Sleep(time.Second)
						if i < len(c.said) {
							device.Feed(c.said[i])
						}
					}
				}()
				_, err := enrolment.Run(t.Context())
				must.Code(t, err, c.ends)
				must.Equal(t, refused, c.refused)
				t.Cleanup(func() { time.Sleep(time.Second) })
			})
		})
	}
}
