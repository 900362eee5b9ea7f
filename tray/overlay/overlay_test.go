package overlay

import (
	"context"
	"image"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/must"
	"earshot/tray/internal/fronttest"
)

// Distances from the bottom-right corner at scale 1.
var (
	toSend = image.Pt(50, 28)
	toEnd  = image.Pt(124, 28)
	toMute = image.Pt(196, 28)
	toBare = image.Pt(300, 6)
)

func drafting(text string, revision uint64) protocol.Snapshot {
	return protocol.Snapshot{
		Call:    protocol.Call{State: protocol.CallConnected},
		Session: &protocol.Session{ID: "a", Name: "claude · uploader · main", State: protocol.SessionIdle},
		Draft:   protocol.Draft{Text: text, Revision: revision},
	}
}

func countingDown() protocol.Snapshot {
	s := drafting("Run the tests.", 1)
	s.Send = protocol.Send{State: protocol.SendCountdown, Text: s.Draft.Text, Since: time.Now(), Until: time.Now().Add(1500 * time.Millisecond)}
	return s
}

// stage runs the overlay on a pretend window and a pretend clock.
type stage struct {
	*fronttest.Core
	queue  chan event
	placed atomic.Value // image.Rectangle
	cursor image.Point
	frames atomic.Int64
	ground atomic.Uint32 // the red of the background
	themes chan bool
}

func (*stage) scale() float64              { return 1 }
func (*stage) monitors() []image.Rectangle { return []image.Rectangle{image.Rect(0, 0, 1280, 800)} }
func (*stage) close()                      {}
func (s *stage) pointer() image.Point      { return s.cursor }
func (s *stage) hide()                     { s.placed.Store(image.Rectangle{}) }
func (s *stage) events() <-chan event      { return s.queue }

func (s *stage) show(bounds image.Rectangle, picture *image.RGBA, _ []image.Rectangle) {
	s.ground.Store(uint32(picture.RGBAAt(100, 3).R))
	s.placed.Store(bounds)
	s.frames.Add(1)
}

func (s *stage) bounds() image.Rectangle {
	bounds, _ := s.placed.Load().(image.Rectangle)
	return bounds
}

func (s *stage) publish(snapshot protocol.Snapshot) {
	s.Publish(snapshot)
	synctest.Wait()
}

// act does things with the pointer at an offset from the bottom-right corner.
func (s *stage) act(offset image.Point, kinds ...eventKind) {
	s.cursor = s.bounds().Max.Sub(offset)
	for _, kind := range kinds {
		s.queue <- event{kind, s.cursor}
		synctest.Wait()
	}
}

func (s *stage) click(offset image.Point) { s.act(offset, pointerMoved, pressed, released) }

func (*stage) pass(span time.Duration) {
	time.Sleep(span)
	synctest.Wait()
}

func (s *stage) watchTheme(ctx context.Context, report func(light bool)) {
	for ctx.Err() == nil {
		select {
		case light := <-s.themes:
			report(light)
		case <-ctx.Done():
		}
	}
}

func onStage(t *testing.T, script func(t *testing.T, s *stage)) { onStageWith(t, Options{}, script) }

func onStageWith(t *testing.T, opts Options, script func(t *testing.T, s *stage)) {
	synctest.Test(t, func(t *testing.T) {
		s := &stage{Core: fronttest.NewCore(), queue: make(chan event), themes: make(chan bool)}
		ended := make(chan error, 1)
		go func() { ended <- run(t.Context(), s, opts, s, s.watchTheme) }()
		script(t, s)
		s.ExpectNone(t)
		close(s.queue)
		if err := <-ended; notices.CodeOf(err) != notices.OverlayDisplayLost {
			t.Errorf("losing the display gave %v", err)
		}
	})
}

func TestVisibility(t *testing.T) {
	for name, c := range map[string]struct {
		snapshot protocol.Snapshot
		want     bool
	}{
		"nothing":       {protocol.Snapshot{Call: protocol.Call{State: protocol.CallIdle}, Send: protocol.Send{State: protocol.SendIdle}}, false},
		"standby":       {protocol.Snapshot{Mic: protocol.MicStandby, Session: &protocol.Session{State: protocol.SessionIdle}}, false},
		"other waiting": {protocol.Snapshot{Sessions: []protocol.Session{{State: protocol.SessionWaiting}}}, false},
		"call":          {protocol.Snapshot{Call: protocol.Call{State: protocol.CallPreparing}}, true},
		"between holds": {protocol.Snapshot{Call: protocol.Call{State: protocol.CallConnected, Route: protocol.Route{Dictation: true}}}, false},
		"a hold":        {protocol.Snapshot{Call: protocol.Call{Listening: true, Route: protocol.Route{Dictation: true}}}, true},
		"hands-free":    {protocol.Snapshot{Call: protocol.Call{State: protocol.CallConnected, Mode: protocol.ModeHandsFree, Route: protocol.Route{Dictation: true}}}, true},
		"an old reply":  {protocol.Snapshot{LastReply: &protocol.AgentReply{Text: "x"}}, false},
		"queue":         {protocol.Snapshot{Queue: []protocol.Queued{{Text: "x"}}}, true},
		"help":          {protocol.Snapshot{Help: []protocol.Hint{{Say: "x"}}}, true},
		"draft":         {protocol.Snapshot{Draft: protocol.Draft{Text: "x"}}, true},
		"send":          {protocol.Snapshot{Send: protocol.Send{State: protocol.SendDelivering}}, true},
		"question":      {protocol.Snapshot{Question: &protocol.Question{}}, true},
		"note":          {protocol.Snapshot{Note: &protocol.Note{}}, true},
		"working":       {protocol.Snapshot{Session: &protocol.Session{State: protocol.SessionWorking}}, true},
		"waiting":       {protocol.Snapshot{Session: &protocol.Session{State: protocol.SessionWaiting}}, true},
	} {
		onStage(t, func(t *testing.T, s *stage) {
			s.publish(c.snapshot)
			if s.bounds().Empty() == c.want {
				t.Errorf("%s: visible = %v", name, !c.want)
			}
			c.snapshot.Dismissed = true
			s.publish(c.snapshot)
			if !s.bounds().Empty() {
				t.Errorf("%s: visible though dismissed", name)
			}
		})
	}
}

func TestNoticesFadeAndErrorsStayLonger(t *testing.T) {
	onStage(t, func(t *testing.T, s *stage) {
		for tone, lasts := range map[notices.Tone]bool{notices.ToneSuccess: false, notices.ToneError: true} {
			s.publish(protocol.Snapshot{Notice: &protocol.Notice{Code: "X", Tone: tone, At: time.Now()}})
			s.pass(3 * time.Second)
			if s.bounds().Empty() {
				t.Errorf("%s went within 3 s", tone)
			}
			s.pass(7 * time.Second)
			if s.bounds().Empty() == lasts {
				t.Errorf("%s: visible after 10 s = %v", tone, !lasts)
			}
			s.pass(time.Minute)
			if !s.bounds().Empty() {
				t.Errorf("%s never went", tone)
			}
		}
	})
}

func TestOnlyMovingThingsRunTimers(t *testing.T) {
	onStage(t, func(t *testing.T, s *stage) {
		framesInAMinute := func(snapshot protocol.Snapshot) int64 {
			s.publish(snapshot)
			before := s.frames.Load()
			s.pass(time.Minute)
			return s.frames.Load() - before
		}
		call := drafting("still", 1)
		if got := framesInAMinute(call); got != 0 {
			t.Errorf("a still picture took %d frames", got)
		}
		call.Call.Metered, call.Call.Started = true, time.Now()
		if got := framesInAMinute(call); got != 60 {
			t.Errorf("the clock took %d frames", got)
		}
		if got := framesInAMinute(countingDown()); got < 40 || got > 50 {
			t.Errorf("the countdown took %d frames", got)
		}
	})
}

func TestSendCarriesTheRevisionDrawnAtThePress(t *testing.T) {
	onStage(t, func(t *testing.T, s *stage) {
		s.publish(drafting("seen", 4))
		s.act(toSend, pointerMoved, pressed)
		s.publish(drafting(strings.Repeat("unseen\n", 5), 5))
		s.act(toSend, released)
		s.Expect(t, protocol.Command{Op: protocol.OpDraftSend, Revision: 4})
		s.click(toEnd) // while that send is still pending
		s.Expect(t, protocol.Command{Op: protocol.OpCallEnd})
	})
}

func TestHalfClicksDoNothing(t *testing.T) {
	onStage(t, func(_ *testing.T, s *stage) {
		s.publish(drafting("text", 1))
		for _, slide := range [][2]image.Point{{toEnd, toSend}, {toSend, toEnd}, {toSend, toBare}} {
			s.act(slide[0], pointerMoved, pressed)
			s.act(slide[1], pointerMoved, released)
		}
		s.act(toSend, pointerMoved, pressedOther, released)
		s.publish(drafting("", 2))
		s.act(toSend, pressed)
		s.publish(drafting("arrived during the press", 3))
		s.act(toSend, released)
	})
}

func TestSendThatAppearsUnderThePointerIgnoresAHastyClick(t *testing.T) {
	onStage(t, func(t *testing.T, s *stage) {
		s.publish(drafting("text", 1))
		s.act(toSend, pointerMoved)
		s.publish(protocol.Snapshot{})
		s.publish(drafting("text", 2))
		s.click(toSend)
		s.ExpectNone(t)
		s.pass(reactionTime)
		s.click(toSend)
		s.Expect(t, protocol.Command{Op: protocol.OpDraftSend, Revision: 2})
	})
}

func TestAnyPressCancelsACountdownAndADoubleClickDoesNotSend(t *testing.T) {
	onStage(t, func(t *testing.T, s *stage) {
		for _, kind := range []eventKind{pressed, pressedOther} {
			for _, place := range []image.Point{toBare, toSend} {
				s.publish(countingDown())
				s.act(place, pointerMoved, kind)
				s.Expect(t, protocol.Command{Op: protocol.OpDraftCancel})
				s.publish(drafting("Run the tests.", 1))
				s.act(place, released, pressed, released)
				s.ExpectNone(t)
			}
		}
	})
}

func replied(text string) protocol.Snapshot {
	return protocol.Snapshot{LastReply: &protocol.AgentReply{Text: text}, Notice: &protocol.Notice{Code: notices.AgentDone, At: time.Now()}}
}

func TestAReplyGoesByItselfButNotWhileItIsRead(t *testing.T) {
	onStage(t, func(t *testing.T, s *stage) {
		gone := func(want bool) {
			t.Helper()
			must.Equal(t, s.bounds().Empty(), want)
		}
		s.publish(replied("First."))
		s.pass(replyLife - time.Second)
		gone(false)
		s.pass(time.Second)
		gone(true)

		s.publish(replied("Second."))
		s.act(toBare, pointerMoved)
		s.pass(time.Hour)
		s.act(image.Pt(-9, -9), pointerLeft)
		gone(false)
		s.pass(afterHold)
		gone(true)

		spoken := replied("Third.")
		spoken.Narrating = true
		s.publish(spoken)
		s.pass(time.Minute)
		spoken.Narrating = false
		s.publish(spoken)
		gone(false)
		s.pass(afterHold)
		gone(true)
	})
}

func TestAClickOpensTheWholeReplyUntilItIsClosed(t *testing.T) {
	onStage(t, func(t *testing.T, s *stage) {
		s.publish(replied(strings.Repeat("A line.\n", 50)))
		summary := s.bounds()
		s.click(image.Pt(200, 80))
		whole := s.bounds()
		must.Equal(t, whole.Dy() > 2*summary.Dy(), true)
		s.act(image.Pt(-9, -9), pointerLeft)
		s.pass(time.Hour)
		must.Equal(t, s.bounds(), whole)
		s.click(image.Pt(45, whole.Dy()-59))
		must.Equal(t, s.bounds().Empty(), true)
	})
}

func TestTheWelcomeGoesAtTheFirstWordOrAfterAWhile(t *testing.T) {
	for _, end := range []func(*stage){
		func(s *stage) { s.pass(welcomeLife) },
		func(s *stage) { s.publish(protocol.Snapshot{Dismissed: true}) },
		func(s *stage) { s.publish(protocol.Snapshot{Call: protocol.Call{Listening: true}}) },
	} {
		onStageWith(t, Options{Welcome: true}, func(t *testing.T, s *stage) {
			s.publish(protocol.Snapshot{})
			must.Equal(t, s.bounds().Empty(), false)
			end(s)
			s.publish(protocol.Snapshot{})
			must.Equal(t, s.bounds().Empty(), true)
		})
	}
}

func TestThePillKeepsTheCornerOfTheCardsAndFollowsTheTheme(t *testing.T) {
	onStage(t, func(t *testing.T, s *stage) {
		s.publish(drafting("text", 1))
		cards := s.bounds()
		s.publish(protocol.Snapshot{Call: protocol.Call{Listening: true}})
		pill := s.bounds()
		must.Equal(t, pill.Max, cards.Max)
		must.Equal(t, pill.Dx() < cards.Dx() && pill.Dy() < cards.Dy()/2, true)

		must.Equal(t, s.ground.Load() < 0x40, true)
		s.themes <- true
		synctest.Wait()
		must.Equal(t, s.ground.Load() > 0xc0, true)

		s.act(image.Pt(100, 5), pointerMoved, pressed)
		s.act(image.Pt(2000, 5), pointerMoved)
		s.act(image.Pt(2000, 5), released)
		must.Equal(t, s.bounds().Min.X, 0)
		s.Expect(t, protocol.Command{Op: protocol.OpConfigSet, ID: positionKey, Text: formatPosition(image.Pt(pill.Dx()-cards.Dx(), pill.Max.Y))})
	})
}

func TestStopThatAppearsWhereSendWasIgnoresADoubleClick(t *testing.T) {
	onStage(t, func(t *testing.T, s *stage) {
		toStop := image.Pt(60, 26)
		s.publish(drafting("text", 1))
		s.click(toStop)
		s.Expect(t, protocol.Command{Op: protocol.OpDraftSend, Revision: 1})
		s.publish(protocol.Snapshot{Session: &protocol.Session{State: protocol.SessionWorking, CanStop: true}})
		s.click(toStop)
		s.ExpectNone(t)
		s.pass(reactionTime)
		s.click(toStop)
		s.Expect(t, protocol.Command{Op: protocol.OpStop})
	})
}

func TestPlacementStaysOnAMonitor(t *testing.T) {
	monitors := []image.Rectangle{image.Rect(0, 0, 1000, 800), image.Rect(1000, 0, 1800, 600)}
	for position, want := range map[string]image.Point{
		"":            {496, 600},
		"left":        {496, 600},
		"1,99999999":  {496, 600},
		" 20 , 300 ":  {20, 300},
		"-500,-500":   {0, 200},
		"600,500":     {520, 500},
		"800,500":     {1000, 500},
		"1200,790":    {1200, 600},
		"30000,30000": {1320, 600},
	} {
		bounds := locate(parsePosition(position), 480, monitors).bounds(image.Pt(480, 200))
		if got := image.Pt(bounds.Min.X, bounds.Max.Y); got != want {
			t.Errorf("%q put the corner at %v, want %v", position, got, want)
		}
	}
}
