package doubaolab

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"earshot/test/testkit/voicelab"
)

const maxInstructions = 12_000

var voices = []string{"zh_female_vv_jupiter_bigtts", "zh_female_xiaohe_jupiter_bigtts", "zh_male_xiaotian_jupiter_bigtts"}

// clientEvent is all that a client may send. Any other field is refused.
type clientEvent struct {
	Type    string
	EventID string `json:"event_id"`
	config
	Audio []byte
	Text  string
	Items []struct {
		CallID  string `json:"call_id"`
		Role    string
		Content []struct{ Type, Text string }
	}
}

type config struct {
	Session struct {
		Type, ID, Model, Instructions string
		Audio                         struct {
			Input  struct{ Format format }
			Output struct {
				Format format
				Voice  string
			}
		}
		Tools []struct {
			Type, Name, Description string
			Parameters              *schema
		}
	}
	Extension struct {
		ASR struct {
			AudioInfo struct {
				Format  string
				Rate    int `json:"sample_rate"`
				Channel int
			} `json:"audio_info"`
			Extra struct {
				TwoPass bool `json:"enable_asr_twopass"`
				Context struct{ Hotwords []struct{ Word string } }
			}
		}
	}
}

type format struct {
	Type string
	Rate int
}

type schema struct {
	Type, Description string
	Properties        map[string]*schema
	Required          []string
	Items             *schema
}

func (c config) check() error {
	s := c.Session
	switch {
	case s.Model != "1.2.6.0" && s.Model != "1.2.6.1":
		return errors.New("unknown model")
	case s.Audio.Input.Format != format{"pcm", inputRate}:
		return errors.New("the input must be pcm at 16 kHz")
	case s.Audio.Output.Format != format{"pcm_s16le", outputRate}:
		return errors.New("any output but pcm_s16le at 24 kHz comes as floats or Ogg")
	case !slices.Contains(voices, s.Audio.Output.Voice):
		return errors.New("unknown voice")
	case utf8.RuneCountInString(s.Instructions) > maxInstructions:
		return errors.New("the instructions are too long")
	case c.Extension.ASR.AudioInfo.Rate != inputRate:
		return errors.New("there are no transcripts without extension.asr")
	}
	for _, tool := range s.Tools {
		if tool.Type != "function" || tool.Name == "" || tool.Parameters == nil || tool.Parameters.Properties == nil {
			return errors.New("a tool needs a type, a name and parameters")
		}
	}
	return nil
}

func (c config) summary() voicelab.Setup {
	summary := voicelab.Setup{Instructions: c.Session.Instructions, Model: c.Session.Model, Voice: c.Session.Audio.Output.Voice, DetectTurns: true}
	for _, tool := range c.Session.Tools {
		summary.Tools = append(summary.Tools, tool.Name)
	}
	var words []string
	for _, hotword := range c.Extension.ASR.Extra.Context.Hotwords {
		words = append(words, hotword.Word)
	}
	summary.Hints = strings.Join(words, " ")
	return summary
}
