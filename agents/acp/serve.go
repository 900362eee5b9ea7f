package acp

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"io"
	"sync"
	"sync/atomic"

	"earshot/agents"
	"earshot/agents/acp/internal/link"
	"earshot/agents/internal/eventqueue"
	"earshot/internal/notices"
)

// Serve is the tray's half of one proxy's stream. It calls attach, which must not block, for every
// session, and returns when the stream or ctx ends, with the stream and all its sessions closed.
func Serve(ctx context.Context, stream io.ReadWriteCloser, attach func(agents.Session)) {
	var writer sync.WaitGroup
	defer writer.Wait()
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	defer stream.Close()
	context.AfterFunc(ctx, func() { _ = stream.Close() })

	proxy := &downlink{requests: make(chan link.Request), waiting: map[string]chan<- *notices.Error{}}
	writer.Go(func() {
		defer hangUp()
		proxy.write(ctx, stream)
	})
	sessions := map[string]*session{}
	defer func() {
		for _, s := range sessions {
			s.close()
		}
	}()
	for reports := json.NewDecoder(stream); ; {
		var report link.Report
		if reports.Decode(&report) != nil {
			return
		}
		s, known := sessions[report.Session]
		switch {
		case report.ReplyTo != "":
			proxy.settle(report)
		case known && report.Gone:
			delete(sessions, report.Session)
			s.close()
		case known:
			s.apply(report)
		case report.Info != nil:
			s = &session{proxy: proxy, process: report.Process, queue: eventqueue.New(), gone: make(chan struct{})}
			sessions[report.Session] = s
			s.apply(report)
			attach(s)
		}
	}
}

// downlink is the tray's end of the stream to one proxy.
type downlink struct {
	requests chan link.Request // unbuffered: a request that was not taken has certainly not left

	mu      sync.Mutex
	waiting map[string]chan<- *notices.Error
}

func (d *downlink) write(ctx context.Context, stream io.Writer) {
	for requests := json.NewEncoder(stream); ; {
		select {
		case <-ctx.Done():
			return
		case request := <-d.requests:
			if requests.Encode(request) != nil {
				return
			}
		}
	}
}

func (d *downlink) expect(id string) (reply <-chan *notices.Error, forget func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	replies := make(chan *notices.Error, 1)
	d.waiting[id] = replies
	return replies, func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		delete(d.waiting, id)
	}
}

func (d *downlink) settle(report link.Report) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if reply, ok := d.waiting[report.ReplyTo]; ok {
		delete(d.waiting, report.ReplyTo)
		reply <- report.Error
	}
}

// session is an ACP session as the tray sees it.
type session struct {
	proxy   *downlink
	process int
	info    atomic.Pointer[agents.Info]
	queue   *eventqueue.Queue
	gone    chan struct{}
}

func (s *session) Info() agents.Info           { return *s.info.Load() }
func (s *session) Events() <-chan agents.Event { return s.queue.Events() }
func (s *session) Processes() []int            { return []int{s.process} }

func (s *session) Submit(ctx context.Context, text string) error {
	return s.request(ctx, link.Request{Text: text})
}

func (s *session) Answer(ctx context.Context, questionID string, labels [][]string) error {
	if questionID == "" {
		return notices.QuestionGone.Err()
	}
	return s.request(ctx, link.Request{Question: questionID, Labels: labels})
}

func (s *session) request(ctx context.Context, request link.Request) error {
	request.ID, request.Session = rand.Text(), s.Info().ID
	reply, forget := s.proxy.expect(request.ID)
	defer forget()

	handOver, cancel := context.WithTimeout(ctx, agents.HandOverLimit)
	defer cancel()
	request.Deadline, _ = handOver.Deadline()
	// Checked first, because select would choose at random between these and a ready writer.
	if err := s.refusal(handOver); err != nil {
		return err
	}
	select {
	case s.proxy.requests <- request:
	case <-s.gone:
		return s.refusal(handOver)
	case <-handOver.Done():
		return s.refusal(handOver)
	}

	var failure *notices.Error
	select {
	case failure = <-reply:
	case <-s.gone:
		failure = lastReply(reply)
	case <-ctx.Done():
		failure = lastReply(reply)
	}
	if failure != nil {
		return failure
	}
	return nil
}

// refusal says why a request cannot leave, if it cannot.
func (s *session) refusal(ctx context.Context) error {
	select {
	case <-s.gone:
		return notices.AgentGone.Err()
	default:
	}
	if err := ctx.Err(); err != nil {
		return notices.SendFailed.Wrap(err)
	}
	return nil
}

// lastReply prefers a reply that came together with the end of the wait.
func lastReply(reply <-chan *notices.Error) *notices.Error {
	select {
	case failure := <-reply:
		return failure
	default:
		return &notices.Error{Code: notices.SendUnknown}
	}
}

func (s *session) apply(report link.Report) {
	if report.Info != nil {
		s.info.Store(report.Info)
	}
	for _, event := range report.Events {
		s.queue.Push(event)
	}
}

func (s *session) close() {
	close(s.gone)
	s.queue.Close()
}
