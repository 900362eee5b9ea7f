package soak_test

import (
	"os"
	"slices"
	"strings"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voicelab"
)

// caller makes one call after another.
type caller struct {
	*user
	made, sent int
	// prompts are what the present agent should have received.
	prompts []string
}

// plot is what happens in one call.
type plot struct {
	server *voicelab.Server // nil for the local recogniser
	name   string
	play   func(*voicelab.Server)
}

var providerFaults = []voicelab.Fault{
	voicelab.BadKey, voicelab.BadKeyAfterUpgrade, voicelab.TooManyRequests, voicelab.NoICE, voicelab.Forbidden, voicelab.Unavailable, voicelab.Redirected,
	voicelab.Malformed, voicelab.Oversized, voicelab.Stall, voicelab.Drop, voicelab.OutOfQuota, voicelab.Expired,
}

// plots lists every one on every binding. The slow ones last until a deadline of the product's.
func (c *caller) plots() (quick, slow []plot) {
	anywhere := func(server *voicelab.Server) []plot {
		return []plot{
			{server, "a hang-up at any moment", c.hangUpAtOnce},
			{server, "an unplugged microphone", c.unplugMicrophone},
			{server, "a dead agent", c.killAgent},
		}
	}
	quick = slices.Repeat(append(anywhere(nil), plot{nil, "healthy", c.dictateAndSend}, plot{nil, "a killed recogniser", c.killRecogniser}), 2)
	for _, server := range c.servers {
		healthy := plot{server, "healthy", c.talkAndSend}
		quick = append(append(quick, anywhere(server)...), healthy, healthy,
			plot{server, "an interrupted reply", c.interruptReply}, plot{server, "a hang-up in a stalled handshake", c.hangUpInHandshake})
		slow = append(slow, plot{server, "a stalled handshake", c.stallHandshake})
		for _, fault := range providerFaults {
			p := plot{server, string(fault), func(server *voicelab.Server) { c.suffer(server, fault) }}
			switch {
			case !server.Dialect.Plays(fault):
			case fault == voicelab.Stall || fault == voicelab.NoICE:
				slow = append(slow, p)
			default:
				quick = append(quick, p)
			}
		}
	}
	return quick, slow
}

// start begins a call by the talk key or the call key.
func (c *caller) start() (letGo func()) {
	if c.random.IntN(2) == 0 {
		c.op(protocol.OpCallStart)
		return func() {}
	}
	c.op(protocol.OpTalkDown)
	return func() { c.op(protocol.OpTalkUp) }
}

func (c *caller) connect(server *voicelab.Server) (letGo func()) {
	letGo = c.start()
	if server != nil {
		c.accept(server)
	}
	c.awaitConnected()
	return letGo
}

// hearReply returns in the middle of a reply in a hands-free call.
func (c *caller) hearReply(server *voicelab.Server) *voicelab.Call {
	c.op(protocol.OpCallStart)
	call := c.accept(server)
	c.awaitConnected()
	call.Reply().Say("Let me think.", voicelab.Tone(server.Dialect.OutputRate, 3*time.Second))
	c.Await("the reply", func(s protocol.Snapshot) bool { return s.Call.Speaking })
	return call
}

func (c *caller) awaitSent() {
	c.AwaitNotice(notices.AgentDone)
	c.prompts, c.draft = append(c.prompts, c.draft), ""
	c.sent++
	c.op(protocol.OpCallEnd)
}

func (c *caller) talkAndSend(server *voicelab.Server) {
	c.hold("Send it.")
	call := c.accept(server)
	call.NextTurn().Transcribe("Send it.")
	call.Speak("Okay.", voicelab.Tone(server.Dialect.OutputRate, 100*time.Millisecond))
	c.awaitSent()
}

// dictateAndSend takes any words, because sound that stutters on a busy machine may be misheard.
func (c *caller) dictateAndSend(*voicelab.Server) {
	c.hold("Remove the button.")
	c.draft = c.Await("more words in the draft", func(s protocol.Snapshot) bool {
		return strings.HasPrefix(s.Draft.Text, c.draft+" ") && !s.Call.Transcribing
	}).Draft.Text
	c.do(protocol.Command{Op: protocol.OpSay, Text: "Send it."})
	c.awaitSent()
}

func (c *caller) interruptReply(server *voicelab.Server) {
	call := c.hearReply(server)
	c.op(protocol.OpCallInterrupt)
	c.op(protocol.OpCallEnd)
	call.AwaitEnd()
}

func (c *caller) suffer(server *voicelab.Server, fault voicelab.Fault) {
	if fault.AtHandshake() {
		server.Refuse(fault)
		defer server.Refuse("")
		defer c.start()()
	} else {
		c.hearReply(server).Break(fault)
	}
	c.AwaitNotice(fault.Code())
}

func (c *caller) stallHandshake(server *voicelab.Server) {
	defer server.HoldHandshake()()
	defer c.start()()
	c.AwaitNotice(notices.LiveNetwork)
}

func (c *caller) hangUpInHandshake(server *voicelab.Server) {
	defer server.HoldHandshake()()
	before := server.Attempts()
	defer c.start()()
	desktop.Await(c.t, "the handshake", func() bool { return server.Attempts() > before })
	c.op(protocol.OpCallEnd)
	c.awaitNoCall(protocol.MicFree)
}

func (c *caller) hangUpAtOnce(*voicelab.Server) {
	defer c.start()()
	c.dawdle(80 * time.Millisecond)
	c.op(protocol.OpCallEnd)
}

func (c *caller) unplugMicrophone(server *voicelab.Server) {
	defer c.connect(server)()
	c.Unplug()
	defer c.Plug("mic")
	c.AwaitNotice(notices.LiveMicLost)
}

func (c *caller) killRecogniser(*voicelab.Server) {
	defer c.connect(nil)()
	recogniser, _ := os.FindProcess(int(c.Child("whisper")))
	must.Equal(c.t, recogniser.Kill(), nil)
	c.AwaitNotice(notices.RecogniserFailed)
}

// killAgent gives the focus and the draft to the next agent. That ends a provider's call, but dictation follows the focus.
func (c *caller) killAgent(server *voicelab.Server) {
	defer c.connect(server)()
	c.agent.Kill()
	dead := c.AwaitNotice(notices.AgentGone).Session.ID
	must.Equal(c.t, c.agent.Prompts(), c.prompts)
	c.agent, c.prompts = c.AttachAgent(), nil
	c.do(protocol.Command{Op: protocol.OpDraftTake, ID: dead})
	if server == nil {
		c.op(protocol.OpCallEnd)
	}
}
