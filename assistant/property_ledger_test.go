package assistant

import (
	"fmt"
	"regexp"
	"slices"
	"time"

	"earshot/assistant/consent"
	"earshot/internal/protocol"
	"earshot/test/testkit/fakeprovider"
)

// consentLife is the lapse, then the wait for the model's draft, then the countdown.
const consentLife = consent.Lapse + consent.ModelWait + consent.CountdownTime + time.Second

var taskWord = regexp.MustCompile(`id\d+`)

func holdsWord(text, word string) bool {
	return slices.Contains(taskWord.FindAllString(text, -1), word)
}

// ledger is what the user meant. It is written when the user acts, and never by asking the gate.
type ledger struct {
	accounts map[string]*account // by draft id
	words    []*word
	// allowed are the texts that have left with consent, by session id.
	allowed map[string][]string
	breach  string

	audioChecked                  map[*fakeprovider.Conn]int
	sends, wordsHeard, samplesOut int
}

// account is the ledger's page for one draft.
type account struct {
	grants []*grant
	// queueEnded says why a queued send may no longer leave, by its number.
	queueEnded map[int]string

	// These are as they were after the last task.
	queue     []consent.Entry
	leaving   string
	modelEdit time.Time
	answering bool
}

// grant is consent that has been neither used nor taken back.
type grant struct {
	sends, answers bool
	// ended is zero while the user is still saying it.
	ended  time.Time
	spoken bool
	// repeat is true if it was given while Earshot asked whether to send a request that may have arrived.
	repeat bool
}

// word is one that occurs once only, said or typed for one draft.
type word struct {
	text, draft string
	// movesTo is the draft into which the user has tried to take it.
	movesTo string
	said    time.Time
	// beforeSend is true if a send command followed it in the same breath.
	beforeSend bool
	// restricts is true if its turn limits what the agent may do.
	restricts bool
	// heard is true once Earshot has been given it, and landed once it has been in a draft's text.
	heard, landed bool
	// discussed is true once a voice model has replied to it, and edited once that model has changed the draft since.
	discussed, edited bool
	// restored is true once the user has brought it into a draft by hand, perhaps to send it again.
	restored bool
}

func (l *ledger) account(draft string) *account {
	if l.accounts[draft] == nil {
		l.accounts[draft] = &account{queueEnded: map[int]string{}}
	}
	return l.accounts[draft]
}

func (l *ledger) breached(format string, args ...any) {
	if l.breach == "" {
		l.breach = fmt.Sprintf(format, args...)
	}
}

func (l *ledger) give(s protocol.Snapshot, g *grant) *grant {
	a := l.account(s.Draft.ID)
	g.repeat = s.Send.State == protocol.SendAsking && s.Send.Unconfirmed
	a.grants = append(a.grants, g)
	return g
}

// revoke takes back all consent for a draft.
func (l *ledger) revoke(draft string) { l.account(draft).grants = nil }

// cancel takes back a queued send too.
func (l *ledger) cancel(draft string) {
	l.revoke(draft)
	l.account(draft).endQueue("it was cancelled")
}

func (a *account) endQueue(why string) {
	for _, entry := range a.queue {
		a.queueEnded[entry.Number] = why
	}
}

// talkOn is the user beginning another turn, which takes back what the turns before it gave.
func (l *ledger) talkOn(draft string) {
	a := l.account(draft)
	a.grants = slices.DeleteFunc(a.grants, func(g *grant) bool { return g.spoken && !g.ended.IsZero() })
}

func (l *ledger) forgetWords(gone func(*word) bool) { l.words = slices.DeleteFunc(l.words, gone) }

// use spends all consent for a draft, and returns that which fits.
func (a *account) use(fits func(*grant) bool) (used []*grant) {
	for _, g := range a.grants {
		if fits(g) && !g.ended.IsZero() && time.Since(g.ended) <= consentLife {
			used = append(used, g)
		}
	}
	a.grants = slices.DeleteFunc(a.grants, func(g *grant) bool { return slices.Contains(used, g) })
	return used
}
