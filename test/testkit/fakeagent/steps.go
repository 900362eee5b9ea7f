package fakeagent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// Step is one thing that the agent does in a turn. An error fails the turn.
type Step func(*Turn) error

// Turn is what steps act on.
type Turn struct {
	ctx     context.Context
	agent   *Agent
	peer    *peer
	session json.RawMessage
}

func (t *Turn) play(id json.RawMessage, script []Step) {
	for _, step := range script {
		err := step(t)
		if t.ctx.Err() != nil {
			t.peer.reply(id, `{"stopReason":"cancelled"}`)
			return
		}
		if err != nil {
			t.peer.refuse(id, internalError, err.Error())
			return
		}
	}
	t.peer.reply(id, `{"stopReason":"end_turn"}`)
}

// Update sends any session update, given as JSON.
func Update(update string) Step {
	return func(t *Turn) error {
		t.peer.notify("session/update", `{"sessionId":%s,"update":%s}`, t.session, update)
		return nil
	}
}

// Say sends a whole message. The last one is the turn's last message.
func Say(text string) Step {
	return Update(fmt.Sprintf(`{"sessionUpdate":"agent_message_chunk","messageId":"%p","content":{"type":"text","text":%s}}`, &text, quote(text)))
}

// Plan sends a plan whose first done steps are completed and whose next is in progress.
func Plan(done int, steps ...string) Step {
	entries := make([]string, len(steps))
	for i, step := range steps {
		status := []string{"completed", "in_progress", "pending"}[cmp.Compare(i, done)+1]
		entries[i] = fmt.Sprintf(`{"content":%s,"priority":"medium","status":%q}`, quote(step), status)
	}
	return Update(`{"sessionUpdate":"plan","entries":[` + strings.Join(entries, ",") + `]}`)
}

// Hold waits, silently, for Agent.Release or a cancel.
func Hold() Step {
	return func(t *Turn) error {
		select {
		case <-t.agent.released:
		case <-t.ctx.Done():
		}
		return nil
	}
}

// Fail ends the turn with an error reply.
func Fail(reason string) Step { return func(*Turn) error { return errors.New(reason) } }

// Ask asks a multiple-choice question and waits for the answer.
func Ask(question string, labels ...string) Step {
	options := make([]string, len(labels))
	for i, label := range labels {
		options[i] = fmt.Sprintf(`{"const":%[1]s,"title":%[1]s}`, quote(label))
	}
	return request("elicitation/create", fmt.Sprintf(`"mode":"form","message":%s,"requestedSchema":{"type":"object","properties":`+
		`{"choice":{"type":"string","oneOf":[%s]},"choice_custom":{"type":"string"}}}`, quote(question), strings.Join(options, ",")))
}

// Permission asks to be allowed something and waits for the reply.
func Permission(title string) Step {
	return request("session/request_permission", fmt.Sprintf(`"toolCall":{"toolCallId":"call","title":%s},"options":[`+
		`{"optionId":"allow","name":"Allow","kind":"allow_once"},{"optionId":"reject","name":"Reject","kind":"reject_once"}]`, quote(title)))
}

func request(method, fields string) Step {
	return func(t *Turn) error {
		var reply message
		select {
		case reply = <-t.peer.request(method, `{"sessionId":%s,%s}`, t.session, fields):
		case <-t.ctx.Done():
		}
		t.agent.locked(func() {
			t.agent.replies = append(t.agent.replies, cmp.Or(reply.Result.Content.Choice, reply.Result.Outcome.OptionID, "cancelled"))
		})
		return nil
	}
}
