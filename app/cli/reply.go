package cli

type replyCmd struct {
	Show plainCmd `cmd:"" op:"reply.show" help:"Print it."`
	Read plainCmd `cmd:"" op:"reply.read" help:"Read it aloud."`
}
