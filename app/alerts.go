package app

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"earshot/assets"
	"earshot/internal/audio/device"
	"earshot/internal/audio/playback"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/tray"
	"earshot/wake/standby"
)

const chimeLimit = 3 * time.Second

// chimes are the sounds that Earshot makes outside a call.
type chimes struct {
	playback standby.Playback
	playing  sync.WaitGroup
}

// wait lets chimes finish before the process exits, which would otherwise kill a sound device's thread inside its driver.
func (c *chimes) wait() {
	ctx, over := context.WithTimeout(context.Background(), chimeLimit)
	defer over()
	go func() {
		c.playing.Wait()
		over()
	}()
	<-ctx.Done()
}

// play plays a tone's sound to its end, and keeps standby from hearing it.
func (c *chimes) play(ctx context.Context, output string, tone notices.Tone) (err error) {
	ctx, cancel := context.WithTimeout(ctx, chimeLimit)
	defer cancel()
	pcm, rate := assets.Sound(tone)
	c.playback.While(func() { err = playback.Once(ctx, device.OpenOutput, output, rate, pcm) })
	return err
}

// while runs the playing of the local voice, which like a chime must not wake standby or outlive the process.
func (c *chimes) while(play func()) {
	c.playing.Add(1)
	defer c.playing.Done()
	c.playback.While(play)
}

// alert sounds a chime and posts a desktop notification.
func (c *core) alert(session string, notice protocol.Notice) {
	c.chime(notice.Tone)
	postNotification(session, notice)
}

func (c *core) chime(tone notices.Tone) {
	config, active := c.settings.Current(), c.calls.Active()
	if config.Sounds && (active == nil || !active.SpeechPending()) {
		c.chimes.playing.Add(1)
		go func() {
			defer c.chimes.playing.Done()
			if err := c.chimes.play(context.Background(), config.Output, tone); err != nil {
				slog.Debug("no chime", "error", err)
			}
		}()
	}
}

func postNotification(session string, notice protocol.Notice) {
	// Only the code's own sentence: notification servers keep a history on disk.
	go func() {
		if err := tray.Notify(session, notice.Code.Sentence()); err != nil {
			slog.Debug("no desktop notification", "error", err)
		}
	}()
}
