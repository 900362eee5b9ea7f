package settings

import (
	"context"
	"errors"
	"strings"
	"time"

	"earshot/internal/bounded"
	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/speech/sample"
	"earshot/store"
)

const (
	bindingTestLimit = time.Minute
	testInstructions = "This is a connection test. Whatever the user says, answer with the one word OK."
	maxHeardBytes    = 200
)

// testBinding connects, and has a model hear and answer a built-in sentence. It opens no microphone.
// It works with `live` off, because the user has asked for this one connection.
func (s *Service) testBinding(ctx context.Context, current store.Settings, name string) (string, error) {
	binding, err := s.store.Binding(name)
	if err != nil {
		return "", err
	}
	provider, err := s.Provider(binding)
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, bindingTestLimit)
	defer cancel()
	began, traits := time.Now(), provider.Traits()
	setup := providers.Setup{Mode: protocol.ModeHold, Instructions: testInstructions, Language: "en", Vocabulary: []string{"Earshot"}}
	if binding.ChatEndpoint != "" { // many text models take no tools, and their servers say so only when one is offered
		setup.Tools = []providers.Tool{{Name: "end_test", Description: "End the test."}}
	}
	conn, err := provider.Dial(ctx, setup)
	if err != nil {
		return "", notices.LiveNetwork.Wrap(err)
	}
	defer conn.Close()
	if !traits.HasModel {
		return i18n.Tf("%s works: the recogniser was ready in %v.", binding.Name, time.Since(began).Round(time.Millisecond)), nil
	}
	heard, err := takeTurn(ctx, conn, traits.InputRate)
	if err != nil {
		return "", err
	}
	result := i18n.Tf("%s works: it heard a test sentence as %q and answered, in %v.", binding.Name, heard, time.Since(began).Round(time.Millisecond))
	if traits.Remote && !current.Live {
		result += "\n" + i18n.T("Calls also need `earshot config set live on`.")
	}
	return result, nil
}

// takeTurn says the sample in one hold, and returns its transcript once the model has begun to answer.
func takeTurn(ctx context.Context, conn providers.Conn, rate int) (heard string, err error) {
	if err := errors.Join(conn.BeginHold("test"), conn.SendAudio(sample.Speech(rate)), conn.EndHold()); err != nil {
		return "", notices.LiveNetwork.Wrap(err)
	}
	for answered := false; heard == "" || !answered; {
		var event providers.Event
		select {
		case event = <-conn.Events():
		case <-ctx.Done():
			return "", notices.LiveNetwork.Errorf("the provider's model failed to reply")
		}
		switch e := event.(type) {
		case providers.Transcript:
			if e.Final {
				heard = bounded.Prefix(strings.TrimSpace(e.Text), maxHeardBytes)
			}
			if e.Final && heard == "" {
				// If a failure took the words, the call is over and this returns its cause.
				return "", notices.LiveNoTranscript.Wrap(conn.Interrupt(providers.Heard{}))
			}
		case providers.ReplyAudio, providers.ReplyText, providers.Delegation, providers.ToolCalls:
			answered = true
		case providers.ModelFailed:
			if e.Notice.Code != notices.ChatSlow { // its server may be loading it
				return "", notices.ChatTestFailed.Errorf("%v", e.Notice.Reason())
			}
		case providers.Closed:
			return "", notices.LiveNetwork.Wrap(e.Err)
		}
	}
	return heard, nil
}
