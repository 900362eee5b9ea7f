package transport

import (
	"strings"
	"unicode"

	"earshot/internal/lazy"
)

// stockWords are those of which providers make their errors, and the names of the protocols' parts.
const stockWords = ` a access account active after allowed already an and api append are argument arrears at audio auth
authentication authorization bad balance be been beta billing blocked buffer busy by call cancel cannot channel check client
closed code commit concurrency config connection content context conversation could create credentials credits deactivated
deadline decode delete denied deployment deprecated detection disabled does duration empty enabled encountered ended error event
exceeded exceeds exhausted exist expected expired failed field filter for forbidden format found frame function gateway
generation goaway granted handle has id idle implemented in incorrect inference input instructions insufficient internal invalid
is item json key language large length limit limited load location long malformed many max maximum message minutes missing
modalities model must name no not of on only operation or out output overloaded param parameter payload permission please policy
processing project prompt provided provider quota rate reached realtime received redacted refused region request requested
requests required resource response resumption retry safety schema sdp server service session setup size speech status supported
temperature text the throttling time timed timeout to token tokens too tool tools transcription truncate turn type unauthorized
unavailable unexpected unknown unsupported update upstream usage user valid value values version violation voice was with words `

// wordPattern also takes InvalidApiKey and invalid_api_key apart.
var wordPattern = lazy.Regexp(`\p{Lu}?\p{Ll}+|\pL+|\pN+`)

// stockOnly replaces every other word with an ellipsis, because an error may quote the user in any spelling or encoding.
// A number stays where it is a code: at the start, or after "code" or "status".
func stockOnly(text string) string {
	stock := strings.ReplaceAll(stockWords, "\n", " ")
	var kept strings.Builder
	end, previous := 0, "code"
	for _, at := range wordPattern().FindAllStringIndex(text, -1) {
		word := strings.ToLower(text[at[0]:at[1]])
		isCode := unicode.IsDigit(rune(word[0])) && (previous == "code" || previous == "status")
		switch keep := isCode || strings.Contains(stock, " "+word+" "); {
		case keep && previous != "":
			kept.WriteString(text[end:at[1]])
		case keep:
			kept.WriteString(" " + text[at[0]:at[1]])
		case previous != "":
			kept.WriteString(" …")
			fallthrough
		default:
			word = ""
		}
		end, previous = at[1], word
	}
	if previous != "" {
		kept.WriteString(text[end:])
	}
	return strings.TrimSpace(kept.String())
}
