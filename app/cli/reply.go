package cli

type replyCmd struct {
	Read plainCmd `cmd:"" op:"reply.read" help:"Read it aloud."`
}
