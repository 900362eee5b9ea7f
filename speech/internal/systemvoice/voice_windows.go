package systemvoice

import (
	"context"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"golang.org/x/sys/windows"

	"earshot/internal/audio"
	"earshot/internal/notices"
	"earshot/internal/platform/win32"
	"earshot/speech"
)

var (
	createStreamOnHGlobal = windows.NewLazySystemDLL("ole32.dll").NewProc("CreateStreamOnHGlobal")
	lcidToLocaleName      = windows.NewLazySystemDLL("kernel32.dll").NewProc("LCIDToLocaleName")

	voiceClass        = win32.GUID("{96749377-3391-11D2-9EE3-00C04F797396}") // SpVoice
	voiceInterface    = win32.GUID("{6C44DF74-72B9-4992-A1EC-EF996E0422D4}") // ISpVoice
	streamClass       = win32.GUID("{715D9C59-4442-11D2-9605-00C04F8EE628}") // SpStream
	streamInterface   = win32.GUID("{12E3CCA9-7518-44C5-A5E7-BA5A79CB929E}") // ISpStream
	categoryClass     = win32.GUID("{A910187F-0C7A-45AC-92CC-59EDAFB77B53}") // SpObjectTokenCategory
	categoryInterface = win32.GUID("{2D3D3845-39AF-4850-BBF9-40B49780011D}") // ISpObjectTokenCategory
	waveFormatID      = win32.GUID("{C31ADBAE-527F-4FF5-A230-F62BB61FF70C}") // SPDFID_WaveFormatEx
)

// The voices that Settings installs for further languages are only in the second place.
var categories = []string{
	`HKEY_LOCAL_MACHINE\SOFTWARE\Microsoft\Speech\Voices`,
	`HKEY_LOCAL_MACHINE\SOFTWARE\Microsoft\Speech_OneCore\Voices`,
}

// Places in the interfaces' tables of methods.
const (
	voiceSetOutput, voiceSetVoice, voiceSpeak = 13, 18, 20
	streamRead, streamSeek, streamSetBase     = 3, 5, 15
	categorySetID, categoryEnumerate          = 15, 18
	enumerationNext                           = 3
	keyGetString, keyOpen                     = 6, 9
)

// notXML is SPF_IS_NOT_XML. Without it, a text that begins with < is obeyed as markup.
const notXML = 0x10

// waveFormat is WAVEFORMATEX.
type waveFormat struct {
	encoding, channels             uint16
	rate, bytesPerSecond           uint32
	blockBytes, bits, furtherBytes uint16
}

var pcmFormat = waveFormat{encoding: 1, channels: 1, rate: speech.VoiceRate, bytesPerSecond: 2 * speech.VoiceRate, blockBytes: 2, bits: 16}

// Voice is SAPI, for the goroutine that opened it. It lasts as long as the process.
type Voice struct {
	voice  *win32.Object
	tokens []*win32.Object
	chosen map[string]int
}

// Open lists the installed voices.
func Open() (*Voice, error) {
	if err := win32.StartCOM(); err != nil {
		return nil, notices.VoiceFailed.Errorf("%v", err)
	}
	voice, err := win32.CreateObject(voiceClass, voiceInterface)
	if err != nil {
		return nil, notices.VoiceFailed.Errorf("%v", err)
	}
	v := &Voice{voice: voice}
	var locales []string
	for _, category := range categories {
		for _, token := range tokensIn(category) {
			v.tokens, locales = append(v.tokens, token), append(locales, localeOf(token))
		}
	}
	const userDefault = 0x400 // LOCALE_USER_DEFAULT
	v.chosen = choose(locales, localeName(userDefault))
	return v, nil
}

// tokensIn returns a category's voices, the user's default first. A category that is missing has none.
func tokensIn(id string) (tokens []*win32.Object) {
	category, err := win32.CreateObject(categoryClass, categoryInterface)
	if err != nil {
		return nil
	}
	defer category.Release()
	var all *win32.Object
	if category.Call(categorySetID, uintptr(unsafe.Pointer(windows.StringToUTF16Ptr(id))), 0) != nil ||
		category.Call(categoryEnumerate, 0, 0, uintptr(unsafe.Pointer(&all))) != nil {
		return nil
	}
	defer all.Release()
	for {
		var token *win32.Object
		var fetched uint32
		if all.Call(enumerationNext, 1, uintptr(unsafe.Pointer(&token)), uintptr(unsafe.Pointer(&fetched))) != nil || fetched == 0 {
			return tokens
		}
		tokens = append(tokens, token)
	}
}

// localeOf reads a voice's Language attribute, which is a list of hexadecimal locale numbers such as "409;9".
func localeOf(token *win32.Object) string {
	var attributes *win32.Object
	if token.Call(keyOpen, uintptr(unsafe.Pointer(windows.StringToUTF16Ptr("Attributes"))), uintptr(unsafe.Pointer(&attributes))) != nil {
		return ""
	}
	defer attributes.Release()
	var value *uint16
	if attributes.Call(keyGetString, uintptr(unsafe.Pointer(windows.StringToUTF16Ptr("Language"))), uintptr(unsafe.Pointer(&value))) != nil {
		return ""
	}
	defer windows.CoTaskMemFree(unsafe.Pointer(value))
	first, _, _ := strings.Cut(windows.UTF16PtrToString(value), ";")
	number, err := strconv.ParseUint(first, 16, 32)
	if err != nil {
		return ""
	}
	return localeName(uintptr(number))
}

func localeName(number uintptr) string {
	var name [85]uint16 // LOCALE_NAME_MAX_LENGTH; it stays empty on failure
	_, _, _ = lcidToLocaleName.Call(number, uintptr(unsafe.Pointer(&name[0])), uintptr(len(name)), 0)
	return windows.UTF16ToString(name[:])
}

// Languages are those of the installed voices.
func (v *Voice) Languages() []string { return slices.Sorted(maps.Keys(v.chosen)) }

// Say returns the sound of a sentence in one of Languages. A sentence takes SAPI too little time to be worth cancelling.
func (v *Voice) Say(_ context.Context, language, sentence string) ([]int16, error) {
	sound, err := v.render(v.tokens[v.chosen[language]], sentence)
	if err != nil {
		return nil, notices.VoiceFailed.Errorf("%v", err)
	}
	return audio.Samples(sound), nil
}

func (v *Voice) render(token *win32.Object, sentence string) ([]byte, error) {
	text, err := windows.UTF16PtrFromString(sentence)
	if err != nil {
		return nil, err
	}
	const freeOnRelease = 1
	var memory *win32.Object
	result, _, _ := createStreamOnHGlobal.Call(0, freeOnRelease, uintptr(unsafe.Pointer(&memory)))
	if err := win32.Failure(result); err != nil {
		return nil, err
	}
	defer memory.Release()
	stream, err := win32.CreateObject(streamClass, streamInterface)
	if err != nil {
		return nil, err
	}
	defer stream.Release()
	err = stream.Call(streamSetBase, uintptr(unsafe.Pointer(memory)), uintptr(unsafe.Pointer(waveFormatID)), uintptr(unsafe.Pointer(&pcmFormat)))
	if err != nil {
		return nil, err
	}
	// Speak must not follow a failure here: it would use the system's speaker, which the echo canceller does not hear.
	if err := v.voice.Call(voiceSetOutput, uintptr(unsafe.Pointer(stream)), 0); err != nil {
		return nil, err
	}
	if err := v.voice.Call(voiceSetVoice, uintptr(unsafe.Pointer(token))); err != nil {
		return nil, err
	}
	if err := v.voice.Call(voiceSpeak, uintptr(unsafe.Pointer(text)), notXML, 0); err != nil {
		return nil, err
	}
	if err := memory.Call(streamSeek, 0, io.SeekStart, 0); err != nil {
		return nil, err
	}
	return readAll(memory)
}

func readAll(stream *win32.Object) (all []byte, err error) {
	buffer := make([]byte, 64<<10)
	for {
		var count uint32
		err := stream.Call(streamRead, uintptr(unsafe.Pointer(&buffer[0])), uintptr(len(buffer)), uintptr(unsafe.Pointer(&count)))
		if err != nil || count == 0 {
			return all, err
		}
		all = append(all, buffer[:count]...)
	}
}
