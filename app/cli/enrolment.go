package cli

import (
	"context"
	"fmt"
	"os"

	"earshot/app/cli/console"
	"earshot/assets"
	"earshot/internal/control"
	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// enrolAloud has the tray record the phrase. A terminal gets the overlay's prompts too.
func enrolAloud(ctx context.Context, phrase string) (protocol.Reply, error) {
	if console.IsTerminal(os.Stderr) {
		watching, stop := context.WithCancel(ctx)
		stopped := make(chan struct{})
		go func() {
			defer close(stopped)
			printPrompts(watching)
		}()
		defer func() {
			stop()
			<-stopped
		}()
	}
	return control.Do(ctx, protocol.Command{Op: protocol.OpWakeEnroll, Text: phrase})
}

func printPrompts(ctx context.Context) {
	var last string
	_ = control.Watch(ctx, func(s protocol.Snapshot) error { // the enrolment itself reports a tray that has gone
		if prompt := enrolmentPrompt(s); prompt != "" && prompt != last {
			last = prompt
			fmt.Fprintln(os.Stderr, console.OneLine(prompt))
		}
		return nil
	})
}

func enrolmentPrompt(s protocol.Snapshot) string {
	e := s.Enrolment
	switch {
	case e == nil || e.Takes == 0:
		return ""
	case e.Done >= e.Takes:
		return i18n.T(assets.TextLearning)
	}
	prompt := i18n.T(assets.TextSayPhrase)
	if s.Notice != nil && s.Notice.Tone == notices.ToneError { // why the take must be said again
		prompt = s.Notice.Text
	} else if e.Phrase != "" {
		prompt = i18n.Tf(assets.TextSayThis, e.Phrase)
	}
	return fmt.Sprintf("%d/%d  %s", e.Done+1, e.Takes, prompt)
}
