package panel

import (
	"strings"

	"earshot/internal/i18n"
	"earshot/internal/lazy"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// pageSentences replace those that send the user to the command line for something that the page can do.
var pageSentences = map[notices.Code]string{
	notices.BindingUnknown:       i18n.Mark("This binding no longer exists."),
	notices.BridgeInTerminal:     i18n.Mark("The bridge cannot work through a terminal. Give a command without -t."),
	notices.ClipboardUnavailable: i18n.Mark("The clipboard could not be reached. Select the draft here, and copy it."),
	notices.DraftWaiting:         i18n.Mark("A closed session left a draft. Move it here from the tray."),
	notices.HotkeyTaken:          i18n.Mark("Another program already uses this hotkey. Choose another."),
	notices.KeyringUnavailable:   i18n.Mark("The system keyring is missing or locked. Unlock it, or keep the key in an environment variable."),
	notices.LanguageUnknown:      i18n.Mark("The recogniser does not know this language. Choose another under Speech."),
	notices.LiveAuthRequired:     i18n.Mark("The provider did not accept the key or sign-in. Enter it again with Edit, under Bindings."),
	notices.LiveEndpointInvalid:  i18n.Mark("This endpoint cannot be used. Correct it."),
	notices.LiveMicNotFound:      i18n.Mark("No microphone was found. Plug it in, or choose another under Audio."),
	notices.LiveOff:              i18n.Mark("Cloud calls are off. Allow them under Bindings."),
	notices.LiveSpeakerNotFound:  i18n.Mark("No speaker was found. Plug it in, or choose another under Audio."),
	notices.ModelDownloadFailed:  i18n.Mark("The model could not be downloaded. Check the network, and try again."),
	notices.ModelMissing:         i18n.Mark("The speech model is not installed. Download it under Speech."),
	notices.ModelUnknown:         i18n.Mark("There is no model of that name. Those under Speech can be used."),
	notices.ModelVoiceMissing:    i18n.Mark("The voice is not installed. Download it on this page."),
	notices.ModelWakeMissing:     i18n.Mark("The wake model is not installed. Download it above."),
	notices.NoteFailed:           i18n.Mark("The text model gave no note. Check Notes, under General, and ask again."),
	notices.NoteNotSaved:         i18n.Mark("The note could not be written, and is still proposed. Check its folder under General, and accept it again."),
	notices.RemoteInvalid:        i18n.Mark("That remote cannot be added."),
	notices.RemoteNoBridge:       i18n.Mark("Earshot's bridge is not on the remote. Install it with “Check and set up”, under Remotes."),
	notices.RemoteNotPrepared:    i18n.Mark("The remote could not be prepared. Fix the cause and try again."),
	notices.RemoteUnknown:        i18n.Mark("This remote no longer exists."),
	notices.RemoteVersion:        i18n.Mark("The remote has another version of Earshot. Update its bridge with “Check and set up”, under Remotes, or update Earshot there."),
	notices.SetupNotWritten:      i18n.Mark("A settings file could not be changed and was left as it is. Fix the cause and try again."),
	notices.SetupUnreadable:      i18n.Mark("A settings file could not be understood and was left as it is. Repair it and try again."),
	notices.WakeBluetooth:        i18n.Mark("Standby holds a Bluetooth microphone open, which lowers the headset's sound quality and drains it. Choose another under Audio."),
	notices.WakeCancelled:        i18n.Mark("Recording was cancelled, and nothing has changed."),
	notices.WakeEnrolmentInvalid: i18n.Mark("The saved wake word is damaged or is from another version of Earshot. Record it again."),
	notices.WakeNotEnrolled:      i18n.Mark("There is no wake word yet. Record your phrase above."),
	notices.WakePhraseInvalid:    i18n.Mark("The phrase is too long. Use a few words."),
}

// pageDetails do the same for details, by their format. An empty one leaves the detail out.
var pageDetails = map[string]string{
	"that name is taken; `earshot binding edit` changes it":                                              i18n.Mark("that name is taken"),
	"it holds a credential: give the key with --key-stdin or --key-env":                                  i18n.Mark("it holds a key or a password, which belongs in the key's own field"),
	"it is too long for the keyring; use --key-env":                                                      i18n.Mark("it is too long for the keyring; keep it in an environment variable"),
	"--key-env takes the name of a variable, such as OPENAI_API_KEY; give a key itself with --key-stdin": i18n.Mark("write the name of a variable, such as OPENAI_API_KEY, and not the key"),
	"none is called %q": "", // a device's id
}

// rowLabels are what the page calls the settings that details name.
var rowLabels = map[string]string{
	"hotkey.talk": i18n.Mark("Talk key"), "hotkey.call": i18n.Mark("Call key"), "hotkey.send": i18n.Mark("Send key"),
	"notes.allow_plain": i18n.Mark("Allow it without TLS"),
}

var (
	commandLineAdvice = lazy.Regexp("`earshot |(^|[ `])--[a-z]")
	// leadingKey names the setting that was refused, which the place of the error already shows.
	leadingKey = lazy.Regexp(`^[a-z_.]+(: |：)`)
)

// Failure is an error as a page shows it.
type Failure struct {
	Code notices.Code `json:"code"`
	Text string       `json:"text"`
}

// FailureOf leaves out err's cause, which may hold a provider's words. It is nil for nil.
func FailureOf(err error) *Failure {
	if err == nil {
		return nil
	}
	coded := notices.AsError(err)
	text := pageSentence(coded.Code)
	if detail := pageDetail(coded); detail != "" {
		text = i18n.Tf("%s (%v)", text, detail)
	}
	return &Failure{coded.Code, text}
}

func pageSentence(code notices.Code) string {
	if sentence, reworded := pageSentences[code]; reworded {
		return i18n.T(sentence)
	}
	return code.Sentence()
}

func pageDetail(failure *notices.Error) string {
	if phrase := failure.Phrase; phrase != nil {
		for _, part := range append([]i18n.Phrase{*phrase}, phrase.Args...) {
			if detail, reworded := pageDetails[part.Format]; reworded {
				return i18n.T(detail)
			}
		}
	}
	// The flags in a remote's trouble are those of the user's own command.
	if commandLineAdvice().MatchString(failure.Detail) && !strings.HasPrefix(string(failure.Code), "REMOTE_") {
		return ""
	}
	detail := i18n.Tf("%v", failure.Reason())
	if failure.Code == notices.SettingInvalid {
		detail = leadingKey().ReplaceAllString(detail, "")
	}
	for key, label := range rowLabels {
		detail = strings.ReplaceAll(detail, key, "“"+i18n.T(label)+"”")
	}
	return detail
}

// pageNotice returns a notice in the page's words.
func pageNotice(notice *protocol.Notice) *protocol.Notice {
	if notice == nil || pageSentences[notice.Code] == "" {
		return notice
	}
	reworded := *notice
	reworded.Text = i18n.T(pageSentences[notice.Code])
	return &reworded
}
