package notices

// Codes for the user's own text model.
var (
	ChatFailed     = attention("CHAT_FAILED", "The text model gave no answer, so your words go into the draft as you say them.")
	ChatSlow       = info("CHAT_SLOW", "The text model is slow, so your words go into the draft as you say them.")
	ChatTestFailed = failure("CHAT_TEST_FAILED", "The text model gave no answer.")
	ChatCut        = failure("CHAT_CUT", "The text model's answer was cut off. Give the model a longer context.")
)
