package transport

import (
	"testing"
	"testing/synctest"

	"earshot/internal/notices"
	"earshot/providers"
	"earshot/test/testkit/must"
)

func readAll(s *Stream) (events []providers.Event) {
	for event := range s.Events() {
		events = append(events, event)
	}
	return events
}

func TestOnlyTheFirstFailureIsReported(t *testing.T) {
	s, first := NewStream(), notices.LiveRateLimited.Err()
	s.Emit(providers.Interrupted{})
	s.Fail(first)
	s.Fail(notices.LiveNetwork.Err())
	s.Emit(providers.Usage{})
	must.Equal(t, readAll(s), []providers.Event{providers.Interrupted{}, providers.Closed{Err: first}})
}

func TestASlowReceiverHoldsTheReaderBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, emitted := NewStream(), 0
		go func() {
			for ; s.Wait(); emitted++ {
				s.Emit(providers.Interrupted{})
			}
		}()
		synctest.Wait()
		must.Equal(t, emitted, pauseAtEvents+2) // one more is in the channel, and one on its way there
		s.Close()
		synctest.Wait()
		must.Equal(t, readAll(s), []providers.Event{providers.Closed{}})
	})
}

func TestEventsThatNobodyReadsAreBounded(t *testing.T) {
	s := NewStream()
	defer s.Close()
	for range 2 * maxEvents {
		s.Emit(providers.Interrupted{})
	}
	must.Code(t, s.Err(), notices.Internal)
}
