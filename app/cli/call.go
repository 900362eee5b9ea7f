package cli

import (
	"strings"

	"earshot/internal/protocol"
)

type talkCmd struct {
	Down    plainCmd `cmd:"" op:"talk.down" help:"Start talking."`
	Up      plainCmd `cmd:"" op:"talk.up" help:"Stop talking."`
	Toggle  plainCmd `cmd:"" op:"talk.toggle" help:"Start talking, or stop."`
	Discard plainCmd `cmd:"" op:"talk.discard" help:"Stop talking, and drop what was said."`
}

type callCmd struct {
	Start     callStartCmd `cmd:"" help:"Start a hands-free call."`
	End       plainCmd     `cmd:"" op:"call.end" help:"Hang up. The draft is kept."`
	Toggle    plainCmd     `cmd:"" op:"call.toggle" help:"Start a call or hang up, as the call key does."`
	Mute      plainCmd     `cmd:"" op:"call.mute" help:"Mute the microphone."`
	Unmute    plainCmd     `cmd:"" op:"call.unmute" help:"Unmute the microphone."`
	Interrupt plainCmd     `cmd:"" op:"call.interrupt" help:"Cut off the reply that is playing."`
}

type callStartCmd struct {
	VoiceOnly bool `help:"Only talk: no draft and no agent."`
}

func (c callStartCmd) Run() error {
	return tell(protocol.Command{Op: protocol.OpCallStart, VoiceOnly: c.VoiceOnly})
}

type sayCmd struct {
	Text []string `arg:"" help:"What you would have said."`
}

func (c sayCmd) Run() error {
	return tell(protocol.Command{Op: protocol.OpSay, Text: strings.Join(c.Text, " ")})
}
