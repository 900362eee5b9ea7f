package assistant

import (
	"slices"
	"strconv"
	"time"

	"earshot/assistant/draft"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// HistoryLimit is how many sent requests are remembered.
const HistoryLimit = 50

// history is what has left any draft. It is never written anywhere.
type history struct {
	// requests has the newest first. It is replaced and never modified, because snapshots share it.
	requests []protocol.SentRequest
	added    int
}

func (h *history) add(s *session, text string) {
	h.added++
	sent := protocol.SentRequest{ID: strconv.Itoa(h.added), Text: text, Session: s.spokenName, At: time.Now()}
	h.requests = append([]protocol.SentRequest{sent}, h.requests[:min(len(h.requests), HistoryLimit-1)]...)
}

// recall adds the request with the given id to the draft or, with no id, the last one.
func (a *Assistant) recall(s *session, id string, by draft.Author) error {
	at := slices.IndexFunc(a.history.requests, func(r protocol.SentRequest) bool { return id == "" || r.ID == id })
	if at < 0 {
		return notices.HistoryUnknown.Err()
	}
	return s.draft.Set(draft.Paragraphs(s.draft.Text(), a.history.requests[at].Text), by)
}
