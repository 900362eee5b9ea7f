package remote

import (
	"context"
	"strings"

	"earshot/internal/build"
	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// Step is something that Add does on the far side only if the user agrees.
type Step string

// They come in this order.
const (
	Install Step = "install"
	SetUp   Step = "setup"
)

// Addition is one `earshot remote add`.
type Addition struct {
	// Remote has a name and a command.
	Remote  protocol.Remote
	Say     func(line string)
	Confirm func(step Step, question string) bool
	// Save is called once the bridge has answered.
	Save func(protocol.Remote) error
}

// Add checks the far side, installs or updates the bridge, saves the remote and sets its agents up.
// To run it again does only what is left to do.
func Add(ctx context.Context, a Addition) error {
	c, err := check(ctx, a.Remote)
	if lacksBridge(err) || err == nil && outdated(c) {
		c, err = a.provideBridge(ctx, err)
	}
	if err != nil {
		return err
	}
	if c.warning.Exists() {
		a.Say(string(c.warning.Code) + ": " + c.warning.Text())
	}
	if err := a.Save(a.Remote); err != nil {
		return err
	}
	a.Say(i18n.Tf("%s is added, and its bridge answers.", a.Remote.Name))
	return a.setUp(ctx)
}

func lacksBridge(err error) bool {
	return notices.CodeOf(err) == notices.RemoteNoBridge || notices.CodeOf(err) == notices.RemoteVersion
}

func outdated(c *conn) bool { return c.build != "" && c.build != build.Version() }

// check returns a closed link to a bridge that has answered a request.
func check(ctx context.Context, remote protocol.Remote) (*conn, error) {
	c, err := dialBridge(ctx, remote, newAllowance())
	if err != nil {
		return nil, err
	}
	defer c.close()
	go c.discardReports()
	if _, alive := c.clock(beatWait); !alive {
		return nil, notices.RemoteNoAnswer.Err()
	}
	return c, nil
}

// provideBridge follows a check that has failed with trouble, or has found a bridge of another build.
func (a *Addition) provideBridge(ctx context.Context, trouble error) (*conn, error) {
	far, err := survey(ctx, a.Remote.Command)
	if err != nil {
		return nil, err
	}
	var c *conn
	if far.program != "" {
		a.Remote.Program = far.program
		c, trouble = check(ctx, a.Remote)
	}
	switch {
	case trouble == nil && c != nil && !outdated(c), trouble != nil && !lacksBridge(trouble):
		return c, trouble
	case far.whole: // which is the user's own to update
		return c, trouble
	}
	bridge, err := far.bridge()
	if err != nil && c != nil {
		return c, nil
	} else if err != nil {
		return nil, err
	}
	if far.program == "" {
		a.Say(i18n.Tf("%s has no bridge yet.", a.Remote.Name))
	} else {
		a.Say(i18n.Tf("%s has the bridge of another version of Earshot.", a.Remote.Name))
	}
	if !a.Confirm(Install, i18n.Tf("Install it there as %s (%d MB)?", far.target, len(bridge)>>20)) {
		if c == nil {
			return nil, notices.SetupUnconfirmed.Err()
		}
		return c, nil
	}
	if err := far.install(ctx, bridge); err != nil {
		return nil, err
	}
	a.Remote.Program = far.target
	return check(ctx, a.Remote)
}

// setUp runs `earshot setup` there with no input to see what it would change, and then with the user's yes.
func (a *Addition) setUp(ctx context.Context) error {
	run := func(more ...string) (result, error) {
		return runToEnd(ctx, a.Remote.Command, append([]string{program(a.Remote), "setup", "--no-alias"}, more...))
	}
	preview, err := run()
	if err != nil {
		return err
	}
	shown := preview.lines()
	for _, text := range shown {
		a.Say(text)
	}
	switch {
	case strings.Contains(preview.stderr, string(notices.SetupNoAgent)):
		a.Say(i18n.Tf("%s has no supported agent yet. Install one there, and add the remote again.", a.Remote.Name))
		return nil
	case !strings.Contains(preview.stderr, string(notices.SetupUnconfirmed)):
		return preview.err()
	case !a.Confirm(SetUp, i18n.Tf("Make these changes on %s?", a.Remote.Name)):
		a.Say(i18n.T("Its agents are not set up. Add the remote again to do that."))
		return nil
	}
	done, err := run("--yes")
	if err != nil {
		return err
	}
	// It begins with the preview again.
	all := done.lines()
	for _, text := range all[min(len(shown), len(all)):] {
		a.Say(text)
	}
	return done.err()
}
