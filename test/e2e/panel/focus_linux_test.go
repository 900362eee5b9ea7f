package panel_test

import (
	"slices"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/fakeagent"
	"earshot/test/testkit/must"
)

type session struct {
	*fakeagent.Agent
	id, name string
}

// twoSessions opens the editor on the first of them.
func (u *user) twoSessions() (first, second session) {
	u.Start()
	attach := func() session {
		before := u.Status().Sessions
		agent := u.AttachAgent()
		added := slices.DeleteFunc(u.Status().Sessions, func(s protocol.Session) bool { return len(before) > 0 && s.ID == before[0].ID })[0]
		return session{agent, added.ID, added.Name}
	}
	first, second = attach(), attach()
	u.Run("session", "focus", first.id)
	u.open("draft").See(".target", first.name)
	return first, second
}

func (u *user) awaitPrompts(s session, want ...string) {
	u.t.Helper()
	desktop.Await(u.t, "the prompts of "+s.name, func() bool { return slices.Equal(s.Prompts(), want) })
}

func TestTheEditorStaysWithItsSession(t *testing.T) {
	u := newUser(t)
	first, second := u.twoSessions()
	page := u.page

	page.Type("Delete the old")
	u.AwaitDraft("Delete the old")
	u.Run("session", "focus", second.id)
	u.Run("say", "Write the docs.")
	page.See(".elsewhere", second.name)
	page.Type(" migrations.")
	u.photograph("draft-elsewhere")
	page.Key(sendKey)
	u.awaitPrompts(first, "Delete the old migrations.")
	page.SeeValue(field, "")

	page.Type("Saved on leaving.")
	page.Use(".elsewhere button", "Open")
	page.SeeValue(field, "Write the docs.")
	page.See(".target", second.name)
	page.SeeNo(".elsewhere")
	u.Run("session", "focus", first.id)
	must.Equal(t, u.Status().Draft.Text, "Saved on leaving.")
	u.awaitPrompts(second)
}

func TestTypedTextOutlivesItsSession(t *testing.T) {
	u := newUser(t)
	first, second := u.twoSessions()
	page := u.page

	first.Kill()
	page.See(".elsewhere", "exited")
	u.Run("session", "focus", second.id)
	u.Run("draft", "set", "Write the docs.")
	u.arrived("Write the docs.")
	page.Type("Meant for the first.")
	page.Key(sendKey)
	page.See(".error", "Not sent")
	u.photograph("draft-exited")
	must.Equal(t, u.Status().Draft.Text, "Write the docs.")
	page.Use(".elsewhere button", "Move")
	const both = "Write the docs.\n\nMeant for the first."
	u.AwaitDraft(both)

	// A session with a draft stays listed, and gives the draft up when it is moved.
	u.AttachAgent()
	second.Kill()
	page.See(".target", "exited")
	u.Run("session", "focus", slices.DeleteFunc(u.Status().Sessions, func(s protocol.Session) bool { return s.Gone })[0].ID)
	page.Use(".elsewhere button", "Move")
	page.SeeNo(".elsewhere")
	page.SeeValue(field, both)
	u.Await("the exited session to go", func(s protocol.Snapshot) bool { return len(s.Sessions) == 1 && s.Draft.Text == both })
}

func TestASendBesideAnotherSessionsUnacknowledgedOne(t *testing.T) {
	u := newUser(t)
	first, second := u.twoSessions()
	page := u.page

	first.Next(fakeagent.Hold(), fakeagent.Say("Finished."))
	page.Type("The slow one.")
	page.Key(sendKey)
	page.See(".sending", "Sending…")
	page.Type(" More.")
	page.Key(sendKey)
	page.See(".error", string(notices.SendPending))

	u.Run("session", "focus", second.id)
	page.Use(".elsewhere button", "Open")
	page.See(".target", second.name)
	page.SeeNo(".editor .banner")
	second.Next(fakeagent.Fail("refused"))
	page.Type("The quick one.")
	page.Key(sendKey)
	u.awaitPrompts(second, "The quick one.")
	page.See(".outcome .error", "")

	page.Eval(nil, `void new MutationObserver(() => window.succeeded ||= !!document.querySelector(".editor .success")).observe(document.body, {subtree: true, childList: true})`)
	first.Release()
	u.AwaitNotice(notices.Sent)
	u.Run("draft", "set", "After the notice.")
	page.SeeValue(field, "After the notice.")
	var succeeded bool
	page.Eval(&succeeded, `window.succeeded`)
	must.Equal(t, succeeded, false)
	u.awaitPrompts(first, "The slow one.")
}
