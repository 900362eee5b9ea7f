package call

import (
	"slices"
	"time"

	"earshot/internal/audio/playback"
	"earshot/internal/bounded"
	"earshot/internal/loop"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
)

const (
	playbackPoll = 50 * time.Millisecond
	// withheldLimit bounds what a provider may say while the talk key is down.
	withheldLimit = 16384
	cutReplies    = 16
	// replyStall is how long a reply that has gone silent, but never ended, counts as under way.
	replyStall = 5 * time.Second
)

// output is the model's side of a call.
type output struct {
	player      *playback.Player
	connectedAt time.Time
	// reply is the one under way, if any, and text what it or the last one said.
	reply, text string
	cut         []string
	withheld    []providers.Event
	speaking    bool
	quietSince  time.Time
	poll        loop.Timer
}

func (o *output) stop() {
	o.poll.Stop()
	o.withheld, o.speaking = nil, false
	if o.player != nil {
		o.player.Interrupt()
	}
}

// Reply is what the model is saying, or said last.
func (c *Call) Reply() string { return c.output.text }

// Quiet is how long neither side has spoken. It is zero until the call is connected.
func (c *Call) Quiet() time.Duration {
	quiet := time.Since(c.output.quietSince)
	replying := c.output.reply != "" && quiet < replyStall
	if c.state != protocol.CallConnected || c.SpeechPending() || c.turns.voice.userSpeaking() || c.output.speaking || replying {
		return 0
	}
	return quiet
}

// Announce has the model say a short sentence.
func (c *Call) Announce(text string) {
	c.noteActivity()
	c.send(func(conn providers.Conn) error { return conn.Announce(text) })
}

// Inform gives the model context without asking it to speak.
func (c *Call) Inform(text string) {
	c.send(func(conn providers.Conn) error { return conn.Inform(text) })
}

// Interrupt silences the reply or the narration, and tells the provider how much of it was heard. The agent goes on working.
func (c *Call) Interrupt() {
	c.manager.Hush()
	if c.traits.OutputRate == 0 || c.state != protocol.CallConnected {
		return
	}
	heard := c.cutReply()
	c.send(func(conn providers.Conn) error { return conn.Interrupt(heard) })
}

func (c *Call) cutReply() (heard providers.Heard) {
	o := &c.output
	if o.player != nil {
		heard.Item, heard.Played = o.player.Interrupt()
	}
	if o.reply != "" {
		// Some of its audio may already be on its way to the loop.
		o.cut = bounded.Append(o.cut, o.reply, cutReplies)
		c.replyEnded()
	}
	if o.speaking {
		o.speaking = false
		o.poll.Stop()
		c.noteActivity()
	}
	return heard
}

func (c *Call) handleOutput(event providers.Event) {
	if c.Ending() {
		return
	}
	if c.Held() {
		c.withhold(event)
		return
	}
	switch e := event.(type) {
	case providers.ReplyAudio:
		if c.replying(e.Reply) {
			c.play(e)
		}
	case providers.ReplyText:
		if c.replying(e.Reply) {
			c.output.text = e.Text
		}
	case providers.ReplyDone:
		if e.Reply == c.output.reply {
			c.replyEnded()
			if !e.Unfinished {
				c.request.Listener.Replied()
			}
		}
	case providers.ModelFailed:
		c.request.Listener.ModelFailed(e.Notice)
	case providers.Interrupted:
		c.noteBargeIn()
		c.cutReply()
	case providers.ToolCalls:
		c.runTools(e.Calls)
	case providers.ToolCallsWithdrawn:
		c.tools.withdraw(e.IDs)
	case providers.Delegation:
		c.runDelegation(e)
	}
}

// withhold delays the model's speech and actions until the talk key is up, even if the provider thinks that the turn is over.
func (c *Call) withhold(event providers.Event) {
	switch e := event.(type) {
	case providers.Interrupted:
		c.output.withheld = slices.DeleteFunc(c.output.withheld, func(old providers.Event) bool {
			_, audible := old.(providers.ReplyAudio)
			return audible
		})
	case providers.ToolCallsWithdrawn:
		c.tools.withdraw(e.IDs)
	default:
		c.output.withheld = append(c.output.withheld, event)
		if len(c.output.withheld) > withheldLimit {
			c.Drop(notices.CallOverloaded.Notice())
		}
	}
}

func (c *Call) resumeOutput() {
	withheld := c.output.withheld
	c.output.withheld = nil
	for _, event := range withheld {
		c.handleOutput(event)
	}
}

// replying notes that a reply goes on, unless it was cut.
func (c *Call) replying(reply string) bool {
	if slices.Contains(c.output.cut, reply) {
		return false
	}
	if reply != c.output.reply {
		c.manager.Hush()
		c.replyEnded()
		c.output.reply, c.output.text = reply, ""
	}
	c.output.quietSince = time.Now()
	return true
}

func (c *Call) replyEnded() {
	if c.output.reply != "" {
		c.log.add("Assistant", c.output.text)
		c.output.reply = ""
		c.noteActivity()
	}
}

func (c *Call) play(audio providers.ReplyAudio) {
	player := c.output.player
	if player == nil {
		return
	}
	if err := player.Enqueue(player.Epoch(), audio.Item, audio.PCM); err != nil {
		c.Drop(notices.Of(err))
		return
	}
	if !c.output.speaking {
		c.output.speaking = true
		c.output.poll.Set(c.loop, playbackPoll, c.pollPlayback)
	}
}

func (c *Call) pollPlayback() {
	c.output.speaking = c.output.player.Playing()
	if c.output.speaking {
		c.output.poll.Set(c.loop, playbackPoll, c.pollPlayback)
	} else {
		c.noteActivity()
	}
}
