// Package cli is the command line. It owns no state: most commands are sent to the tray, and what comes back is printed.
// To add a command, put its type in a file of its own and name it in grammar.
package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"sync"
	"syscall"
	"unicode/utf8"

	"github.com/alecthomas/kong"

	"earshot/app/cli/agentcmd"
	"earshot/app/cli/console"
	"earshot/app/doctor"
	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/speech/worker"
	"earshot/store"
	"earshot/wake"
)

const (
	exitUsage   = 2
	exitStopped = 130 // as shells report an interrupt
)

// App is the work that the command line does in its own process, not through the socket.
type App struct {
	// ChooseLanguage sets the language of all that is printed.
	ChooseLanguage func()
	// Run is the tray. It is called on Main's goroutine.
	Run func(ctx context.Context) error
	// Offline runs a binding or config command while there is no tray.
	Offline func(ctx context.Context, cmd protocol.Command) (protocol.Reply, error)
	// Transcribe runs the local recogniser on a WAV or FLAC file.
	Transcribe func(ctx context.Context, current store.Settings, wav io.Reader) (providers.Transcript, error)
	Autostart  func(op protocol.Op) (protocol.Reply, error)
	// WakeRecogniser returns what confirms doubtful wakes, or nil.
	WakeRecogniser func(ctx context.Context, current store.Settings) (recogniser wake.Recogniser, stop func())
	// GuardMutedSound waits for the end of its input, and unmutes what the tray left muted.
	GuardMutedSound func() error
	Doctor          doctor.Adapters
	Agents          agentcmd.Work
	// AddRemote checks a far side and prepares it, as far as its user agrees.
	AddRemote func(context.Context, RemoteAddition) error
}

// grammar lists the commands. One tagged verbatim takes no flags, so its text may start with a dash.
// One tagged wordless prints no translated text unless it fails, so it does not wait for the language to be looked up.
type grammar struct {
	Tray          trayCmd            `cmd:"" default:"1" hidden:"" help:"Start the tray."`
	Status        statusCmd          `cmd:"" help:"Show the call, the session and the draft."`
	Watch         watchCmd           `cmd:"" help:"Show the status again at every change."`
	Talk          talkCmd            `cmd:"" wordless:"" help:"Press or release the talk key."`
	Call          callCmd            `cmd:"" wordless:"" help:"Start or control a hands-free call."`
	Say           sayCmd             `cmd:"" wordless:"" verbatim:"" help:"Type a turn, which counts as one hold of the talk key."`
	Draft         draftCmd           `cmd:"" wordless:"" help:"Show, edit or send the draft."`
	Answer        answerCmd          `cmd:"" wordless:"" verbatim:"" help:"Answer the agent's open question."`
	Stop          plainCmd           `cmd:"" wordless:"" op:"stop" help:"Interrupt the focused session's turn."`
	Reply         replyCmd           `cmd:"" wordless:"" help:"Show or hear the focused session's last reply."`
	Note          noteCmd            `cmd:"" help:"Show, accept or discard the proposed note."`
	Session       sessionCmd         `cmd:"" help:"List or focus agent sessions."`
	Binding       bindingCmd         `cmd:"" help:"Manage speech providers."`
	Settings      settingsCmd        `cmd:"" wordless:"" help:"Open the settings page in your browser."`
	Config        configCmd          `cmd:"" help:"Show or change settings."`
	Models        modelsCmd          `cmd:"" help:"List or install speech models."`
	Transcribe    transcribeCmd      `cmd:"" help:"Run the local recogniser on a WAV or FLAC file."`
	AgentCommands agentcmd.Commands  `embed:""`
	Remote        remoteCmd          `cmd:"" help:"Reach agents over SSH, in a container or in WSL."`
	WakeCommands  wakeCommands       `embed:""`
	Autostart     autostartCmd       `cmd:"" help:"Start Earshot when you log in, or stop doing so."`
	Doctor        doctorCmd          `cmd:"" help:"Try everything that Earshot needs, and name the fix for what fails."`
	Completions   completionCommands `embed:""`
	Version       versionCmd         `cmd:"" help:"Show the version."`
	Quit          plainCmd           `cmd:"" wordless:"" op:"quit" help:"End the tray."`
	UnmuteGuard   unmuteGuardCmd     `cmd:"" hidden:"" wordless:""`
}

// Main runs one command line and returns its exit status.
func Main(args []string, app App) int {
	if agentcmd.RanHook(app.Agents, args) {
		return 0
	}
	// Earshot starts this itself, with no use for the parser or the user's language.
	if worker.Wanted(args) {
		return console.Report(worker.Serve(os.Stdin, os.Stdout))
	}
	chooseLanguage := sync.OnceFunc(app.ChooseLanguage)
	parser := kong.Must(&grammar{}, kong.Name("earshot"),
		kong.Description(i18n.Mark("Talk to your coding agent. With no command, start the tray.")),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
		kong.Help(func(options kong.HelpOptions, parsed *kong.Context) error {
			chooseLanguage()
			return printHelp(options, parsed)
		}))
	if slices.ContainsFunc(args, func(arg string) bool { return !utf8.ValidString(arg) }) {
		chooseLanguage()
		return console.Report(notices.InputInvalid.Errorf("an argument is not UTF-8"))
	}
	command, args := console.Route(parser.Model.Node, respell(args))
	if !wordless(parser.Model.Node, args) {
		chooseLanguage()
	}
	parsed, err := parser.Parse(args)
	if err != nil {
		chooseLanguage()
		fmt.Fprintf(os.Stderr, "earshot: %s\n%s\n", translateParser(console.OneLine(err.Error())), i18n.Tf("Run `%s --help` for usage.", command))
		return exitUsage
	}
	err = parsed.Run(app, app.Agents)
	if err != nil {
		chooseLanguage()
	}
	return console.Report(err)
}

// untilSignal is for commands that must tidy up. A second signal ends the process at once.
func untilSignal() (context.Context, context.CancelFunc) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// unlessStopped hides the failure that a signal caused.
func unlessStopped(ctx context.Context, err error) error {
	if err != nil && ctx.Err() != nil {
		return console.ExitStatus(exitStopped)
	}
	return err
}
