package playback

import (
	"context"
	"io"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"earshot/internal/audio/playback/playbacktest"
	"earshot/internal/notices"
)

const rate = 16000

// ramp has no zero sample, so it can be told from silence.
func ramp(d time.Duration) []int16 {
	pcm := make([]int16, d*rate/time.Second)
	for i := range pcm {
		pcm[i] = int16(1 + i%30000)
	}
	return pcm
}

func withPlayer(t *testing.T, test func(*testing.T, *Player, *playbacktest.Speaker)) {
	synctest.Test(t, func(t *testing.T) {
		var tapped []int16
		speaker := playbacktest.New()
		p, err := Open(speaker.Open, "", rate, func(pcm []int16) { tapped = append(tapped, pcm...) })
		if err != nil {
			t.Fatal(err)
		}
		defer p.Close()
		time.Sleep(playbacktest.Period / 2) // so that the test never acts at the instant of a pull
		test(t, p, speaker)
		p.Close()
		if speaker.IsOpen() || !slices.Equal(tapped, speaker.Played()) {
			t.Error("the speaker is still open, or the tap saw something else than it did")
		}
	})
}

func enqueue(t testing.TB, p *Player, item string, pcm []int16) {
	t.Helper()
	if err := p.Enqueue(p.Epoch(), item, pcm); err != nil {
		t.Fatal(err)
	}
}

func TestAMinuteQueuedPlaysWhole(t *testing.T) {
	withPlayer(t, func(t *testing.T, p *Player, speaker *playbacktest.Speaker) {
		if p.Playing() {
			t.Error("playing before anything was queued")
		}
		pcm := ramp(time.Minute)
		for chunk := range slices.Chunk(pcm, 777) {
			enqueue(t, p, "a", chunk)
		}
		time.Sleep(time.Minute)
		if !p.Playing() {
			t.Error("not playing while the device holds the end")
		}
		time.Sleep(deviceDelay)
		if p.Playing() || !slices.Equal(speaker.Played()[:len(pcm)], pcm) {
			t.Error("still playing, or the sound was changed")
		}
		if item, played := p.Interrupt(); item != "" || played != 0 {
			t.Errorf("cut %q at %v after the end", item, played)
		}
	})
}

func TestInterruptReportsWhatWasHeard(t *testing.T) {
	withPlayer(t, func(t *testing.T, p *Player, speaker *playbacktest.Speaker) {
		enqueue(t, p, "first", ramp(time.Second))
		enqueue(t, p, "second", ramp(200*time.Millisecond))
		time.Sleep(2 * time.Second) // the provider stalls; that silence is no part of the item
		enqueue(t, p, "second", ramp(time.Second))
		enqueue(t, p, "third", ramp(time.Second))
		time.Sleep(300 * time.Millisecond)
		stale := p.Epoch()
		if item, played := p.Interrupt(); item != "second" || played != 500*time.Millisecond {
			t.Errorf("cut %q at %v", item, played)
		}
		if err := p.Enqueue(stale, "third", ramp(time.Second)); err != nil {
			t.Error(err)
		}
		time.Sleep(time.Second)
		if heard := len(speaker.Sound()); heard != rate*3/2 || p.Playing() {
			t.Errorf("%d samples were heard, playing %v", heard, p.Playing())
		}
		enqueue(t, p, "fourth", ramp(time.Second))
		time.Sleep(100 * time.Millisecond)
		if item, played := p.Interrupt(); item != "fourth" || played != 100*time.Millisecond {
			t.Errorf("then cut %q at %v", item, played)
		}
	})
}

func TestTheQueueIsBounded(t *testing.T) {
	withPlayer(t, func(t *testing.T, p *Player, _ *playbacktest.Speaker) {
		enqueue(t, p, "a", make([]int16, p.samples(MaxQueued)))
		if err := p.Enqueue(p.Epoch(), "a", []int16{1}); notices.CodeOf(err) != notices.LiveReplyTooLong {
			t.Error(err)
		}
		time.Sleep(time.Second)
		enqueue(t, p, "a", ramp(time.Second))
	})
}

func TestALostSpeaker(t *testing.T) {
	withPlayer(t, func(t *testing.T, p *Player, speaker *playbacktest.Speaker) {
		enqueue(t, p, "a", ramp(time.Second))
		speaker.Unplug()
		<-p.Done()
		if notices.CodeOf(p.Err()) != notices.LiveSpeakerLost || p.Playing() || p.Enqueue(p.Epoch(), "a", []int16{1}) == nil {
			t.Errorf("%v, playing %v", p.Err(), p.Playing())
		}
		if _, err := Open(speaker.Open, "", rate, nil); notices.CodeOf(err) != notices.LiveSpeakerNotFound {
			t.Error(err)
		}
	})
}

func TestASpeakerThatOpensTooLateIsClosed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		speaker := playbacktest.New()
		_, err := Open(func(name string, rate int, fill func([]int16), lost func(error)) (io.Closer, error) {
			time.Sleep(time.Minute)
			return speaker.Open(name, rate, fill, lost)
		}, "", rate, nil)
		time.Sleep(time.Hour)
		if notices.CodeOf(err) != notices.LiveSpeakerNotFound || speaker.IsOpen() {
			t.Errorf("%v, open %v", err, speaker.IsOpen())
		}
	})
}

func TestOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		speaker, pcm := playbacktest.New(), ramp(time.Second)
		if err := Once(t.Context(), speaker.Open, "", rate, pcm); err != nil || speaker.IsOpen() || !slices.Equal(speaker.Sound(), pcm) {
			t.Errorf("%v, open %v, %d samples", err, speaker.IsOpen(), len(speaker.Sound()))
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second/2)
		defer cancel()
		if err := Once(ctx, speaker.Open, "", rate, pcm); err == nil || speaker.IsOpen() || len(speaker.Sound()) > rate*3/2 {
			t.Errorf("cancelled: %v, open %v, %d samples", err, speaker.IsOpen(), len(speaker.Sound()))
		}
	})
}

func TestSteadyPlayingDoesNotAllocate(t *testing.T) {
	p := &Player{rate: rate}
	p.queue.Store(newQueue())
	pcm := make([]int16, 2*blockSamples)
	if count := testing.AllocsPerRun(50, func() { _ = p.Enqueue(0, "a", pcm); p.fill(pcm) }); count > 0 {
		t.Errorf("%v allocations", count)
	}
}

func TestQueueKeepsOrderAcrossThreads(t *testing.T) {
	q, want := newQueue(), ramp(10*time.Second)
	go func() {
		for chunk := range slices.Chunk(want, 1000) {
			q.write(chunk)
		}
	}()
	got := make([]int16, len(want))
	for at := 0; at < len(got); {
		at += q.readInto(got[at:min(at+333, len(got))])
	}
	if !slices.Equal(got, want) {
		t.Error("the samples changed")
	}
}
