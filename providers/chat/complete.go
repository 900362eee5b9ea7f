package chat

import (
	"context"
	"encoding/json"
	"strings"
	"time"

	"earshot/internal/notices"
	"earshot/providers"
	"earshot/providers/internal/transport"
)

// Complete returns the model's whole answer, within ctx's deadline. It offers the model no tools.
func Complete(ctx context.Context, account providers.Account, instructions, text string) (string, error) {
	target, err := targetOf(account, "notes")
	if err != nil {
		return "", err
	}
	if deadline, set := ctx.Deadline(); set {
		ctx = transport.WithDeadlines(ctx, transport.Deadlines{Connect: time.Until(deadline)})
	}
	asked := request{Model: account.Model, Messages: []message{{Role: system, Content: instructions}, {Role: user, Content: text}}}
	raw, _, err := transport.Post(ctx, target, asked.encode())
	if err != nil {
		return "", err
	}
	var answer struct {
		Choices []struct {
			Message      struct{ Content string }
			FinishReason string `json:"finish_reason"`
		}
	}
	if json.Unmarshal(raw, &answer) != nil || len(answer.Choices) == 0 {
		return "", transport.Malformed()
	}
	if err := checkFinish(answer.Choices[0].FinishReason); err != nil {
		return "", err
	}
	content := strings.TrimSpace(withoutThoughts(answer.Choices[0].Message.Content))
	if content == "" {
		return "", notices.LiveProtocolUnsupported.Errorf("the model gave no text")
	}
	return content, nil
}
