// Package call runs one call at a time: its lifecycle, its audio, whose turn it is and the tool loop.
// It knows nothing of drafts, agents or any one provider.
//
// Every method, and every Listener callback, runs on the loop given to NewManager.
package call

import (
	"slices"
	"time"

	"earshot/internal/audio/playback"
	"earshot/internal/bounded"
	"earshot/internal/loop"
	"earshot/internal/mic"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
)

// rememberedRequests bounds the ids kept to refuse a start that was cancelled or has already run.
const rememberedRequests = 64

// Line is a binding made ready to dial, with the settings that shape a call on it.
type Line struct {
	Binding    string
	Provider   providers.Provider
	Language   string
	Vocabulary []string
	// Input and Output name the devices; empty means the default.
	Input, Output string
	CancelEcho    bool
	Idle, Limit   time.Duration
	// Fallback, if set, is given a hold for which the provider has no words.
	Fallback Recogniser
	// Narrated gives hands-free dictation a speaker, for Manager.Narrate.
	Narrated bool
}

// Request describes a call to start.
type Request struct {
	// ID, if set, makes the start idempotent, and lets Cancel reach it even before it arrives.
	ID string
	// Session is stamped on each turn as it is captured. It means nothing to the call.
	Session      string
	Line         Line
	Mode         protocol.CallMode
	Instructions string
	// Actions and Delegate are all that the model can do. Without them the call is voice-only.
	Actions  []Action
	Delegate func(task string, done func(providers.Outcome))
	// Prelude marks a hands-free call begun by the wake word. It is called once, off the loop, when standby has had
	// its last frame, and returns what was heard since the phrase, at mic.Rate.
	Prelude  func() []int16
	Listener Listener
}

// Listener hears what happens in a call.
type Listener interface {
	// Turn delivers the user's turns in capture order.
	Turn(Turn)
	// Replied says that the model has finished a reply that was not cut off.
	Replied()
	// ModelFailed says that the model will not deal with what the user has said, or not soon.
	ModelFailed(notices.Notice)
	// Notice reports something that the user should see and that does not end the call.
	Notice(notices.Notice)
	// Engaged keeps a silent call from counting as idle.
	Engaged() bool
	// Ending comes once, when media stops; cause is notices.None for a plain hang-up. Late turns may follow.
	Ending(cause notices.Notice)
	// Closed is the last callback.
	Closed()
}

// Manager starts calls, one after another.
type Manager struct {
	loop    *loop.Loop
	mic     *mic.Microphone
	speaker playback.Opener
	latest  *Call
	used    []string

	narration *narration
	// audibleTill is when the last narration outside a call will have died away.
	audibleTill time.Time

	preroll *preroll // until a hold takes it
	// prerollStopped is closed once the last preroll has let go of the microphone.
	prerollStopped <-chan struct{}
}

// NewManager returns a manager with no call.
func NewManager(l *loop.Loop, microphone *mic.Microphone, speaker playback.Opener) *Manager {
	return &Manager{loop: l, mic: microphone, speaker: speaker}
}

// Active returns the call that has begun and is not yet closing, or nil.
func (m *Manager) Active() *Call {
	if m.latest == nil || m.latest.Ending() {
		return nil
	}
	return m.latest
}

// Start begins a call. Capture starts at once; dialling waits until the last call has closed.
func (m *Manager) Start(request Request) (*Call, error) {
	if active := m.Active(); active != nil {
		if request.ID != "" && request.ID == active.request.ID {
			return active, nil
		}
		return nil, notices.CallActive.Err()
	}
	if slices.Contains(m.used, request.ID) {
		return nil, notices.CallCancelled.Err()
	}
	m.markUsed(request.ID)
	m.Hush()
	m.latest = begin(m, request, m.latest)
	return m.latest, nil
}

// Cancel ends the call that a request started, or refuses that request when it comes.
func (m *Manager) Cancel(requestID string) {
	if active := m.Active(); active != nil && active.request.ID == requestID {
		active.End(notices.None)
	}
	m.markUsed(requestID)
}

func (m *Manager) markUsed(requestID string) {
	if requestID != "" {
		m.used = bounded.Append(m.used, requestID, rememberedRequests)
	}
}

// Shutdown ends every call, and waits for dictation's last words no longer than grace.
// The channel is closed once they have hung up.
func (m *Manager) Shutdown(grace time.Duration) <-chan struct{} {
	m.Hush()
	if m.latest == nil {
		none := make(chan struct{})
		close(none)
		return none
	}
	for c := m.latest; c != nil; c = c.previous {
		c.End(notices.None)
		if !c.over() {
			c.limitTimer.Set(m.loop, grace, func() {
				c.hangUp()
				c.stopFallback()
			})
		}
	}
	return m.latest.closed
}

// View describes the call, if there is one.
func (m *Manager) View() protocol.Call {
	view := protocol.Call{State: protocol.CallIdle}
	if m.latest != nil && !m.latest.over() {
		view = m.latest.view()
	}
	if p := m.preroll; p != nil && p.shown() {
		view.Mode, view.Listening, view.Level = protocol.ModeHold, true, p.level
	}
	return view
}
