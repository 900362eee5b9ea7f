package fakeagent

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"

	"github.com/coder/acp-go-sdk"
)

const internalError = -32603

// Step is one thing that the agent does in a turn. An error fails the turn.
type Step func(*Turn) error

// Turn is what steps act on.
type Turn struct {
	*server
	ctx     context.Context
	session acp.SessionId
}

// Update sends any session update, given as JSON. It bypasses the SDK, so the update may be invalid.
func Update(update string) Step {
	return func(t *Turn) error {
		_, err := fmt.Fprintf(t.stream, `{"jsonrpc":"2.0","method":"session/update","params":{"sessionId":%q,"update":%s}}`+"\n", t.session, update)
		return err
	}
}

func send(update acp.SessionUpdate) Step {
	return func(t *Turn) error {
		return t.conn.SessionUpdate(context.WithoutCancel(t.ctx), acp.SessionNotification{SessionId: t.session, Update: update})
	}
}

// Say sends a whole message. The last one is the turn's last message.
func Say(text string) Step {
	update := acp.UpdateAgentMessageText(text)
	update.AgentMessageChunk.MessageId = new(acp.MessageId(rand.Text()))
	return send(update)
}

// Plan sends a plan whose first done steps are completed and whose next is in progress.
func Plan(done int, steps ...string) Step {
	statuses := []acp.PlanEntryStatus{acp.PlanEntryStatusCompleted, acp.PlanEntryStatusInProgress, acp.PlanEntryStatusPending}
	entries := make([]acp.PlanEntry, len(steps))
	for i, step := range steps {
		entries[i] = acp.PlanEntry{Content: step, Priority: acp.PlanEntryPriorityMedium, Status: statuses[cmp.Compare(i, done)+1]}
	}
	return send(acp.UpdatePlan(entries...))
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
func Fail(reason string) Step {
	return func(*Turn) error { return acp.NewRequestError(internalError, reason, nil) }
}

// Ask asks a multiple-choice question and waits for the answer.
func Ask(question string, labels ...string) Step {
	choice := &acp.ElicitationPropertySchemaString{Type: "string"}
	for _, label := range labels {
		choice.OneOf = append(choice.OneOf, acp.EnumOption{Const: label, Title: label})
	}
	schema := acp.ElicitationSchema{Type: "object", Properties: map[string]acp.ElicitationPropertySchema{"choice": {String: choice}}}
	return func(t *Turn) error {
		response, err := t.conn.CreateElicitation(t.ctx, acp.CreateElicitationRequest{Form: &acp.CreateElicitationForm{
			Mode: "form", Message: question, RequestedSchema: schema, Session: &acp.ElicitationSessionScope{SessionId: t.session},
		}})
		reply := "cancelled"
		if err == nil && response.Accept != nil && response.Accept.Content["choice"].String != nil {
			reply = string(*response.Accept.Content["choice"].String)
		}
		t.noteReply(reply)
		return nil
	}
}

// Permission asks to be allowed something and waits for the reply.
func Permission(title string) Step {
	return func(t *Turn) error {
		response, err := t.conn.RequestPermission(t.ctx, acp.RequestPermissionRequest{
			SessionId: t.session, ToolCall: acp.ToolCallUpdate{ToolCallId: "call", Title: acp.PatchSet(title)},
			Options: []acp.PermissionOption{
				{OptionId: "allow", Name: "Allow", Kind: acp.PermissionOptionKindAllowOnce},
				{OptionId: "reject", Name: "Reject", Kind: acp.PermissionOptionKindRejectOnce},
			},
		})
		reply := "cancelled"
		if err == nil && response.Outcome.Selected != nil {
			reply = string(response.Outcome.Selected.OptionId)
		}
		t.noteReply(reply)
		return nil
	}
}

func (t *Turn) noteReply(reply string) {
	t.agent.locked(func() { t.agent.replies = append(t.agent.replies, reply) })
}
