// Package chat asks a text model, at any OpenAI-compatible chat endpoint, for one answer. It offers the model no tools.
package chat

import (
	"context"
	"encoding/json"
	"net/http"
	"regexp"
	"strings"
	"time"

	"earshot/internal/notices"
	"earshot/providers"
	"earshot/providers/internal/transport"
)

const route = "/chat/completions"

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

type request struct {
	Model    string    `json:"model"`
	Messages []message `json:"messages"`
	Stream   bool      `json:"stream"`
}

type response struct {
	Choices []struct {
		Message message `json:"message"`
	} `json:"choices"`
}

// Complete returns the model's answer, within ctx's deadline. The endpoint may end at the host, at /v1 or at the route.
func Complete(ctx context.Context, account providers.Account, instructions, text string) (string, error) {
	endpoint, err := providers.CheckEndpoint(account.Endpoint, account.AllowPlain)
	if err != nil {
		return "", err
	}
	if endpoint.Path == "" {
		endpoint.Path = "/v1"
	}
	endpoint.Path = strings.TrimSuffix(endpoint.Path, route) + route
	log := transport.NewLog("notes", account.Key)
	target := transport.Target{URL: endpoint, Header: http.Header{"Content-Type": {"application/json"}}, Log: log}
	if account.Key != "" {
		target.Header.Set("Authorization", "Bearer "+account.Key)
	}
	body, _ := json.Marshal(request{Model: account.Model, Messages: []message{{"system", instructions}, {"user", text}}})
	if deadline, set := ctx.Deadline(); set {
		ctx = transport.WithDeadlines(ctx, transport.Deadlines{Connect: time.Until(deadline)})
	}
	raw, _, err := transport.Post(ctx, target, body)
	if err != nil {
		return "", err
	}
	var answer response
	if json.Unmarshal(raw, &answer) != nil || len(answer.Choices) == 0 {
		return "", transport.Malformed()
	}
	// Local reasoning models put their thoughts in front of the answer.
	content := strings.TrimSpace(regexp.MustCompile(`(?s)^\s*<think>.*?(</think>|$)`).ReplaceAllString(answer.Choices[0].Message.Content, ""))
	if content == "" {
		return "", notices.LiveProtocolUnsupported.Errorf("the model gave no text")
	}
	return content, nil
}
