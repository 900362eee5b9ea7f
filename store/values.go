package store

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"earshot/internal/i18n"
)

const (
	maxLineLength = 500 // characters in a single value
	minDuration   = time.Second
	noHotkey      = "none"
)

// value converts between a field and the text that people type. A failed set leaves the field alone.
type value struct {
	get func() string
	set func(text string) error
	// encode and decode convert to and from the stored form.
	encode func() string
	decode func(stored string) error
	// entries is nil unless the value is a list.
	entries func() []string
}

func field[T any](target *T, parse func(string) (T, error), format func(T) string) value {
	v := value{
		get: func() string { return format(*target) },
		set: func(text string) error {
			parsed, err := parse(text)
			if err == nil {
				*target = parsed
			}
			return err
		},
	}
	v.encode, v.decode = v.get, v.set
	return v
}

// optional is a string field whose empty value is written as word.
func optional(target *string, word string, parse func(string) (string, error)) value {
	return field(target, func(text string) (string, error) {
		if text == "" || fold(text) == word {
			return "", nil
		}
		return parse(text)
	}, func(text string) string {
		if text == "" {
			return word
		}
		return text
	})
}

func verbatim(text string) string { return text }

// trim also removes the invisible marks that come along with pasted text.
func trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
}

// fold gives the form in which keywords are compared: trimmed, half-width and lower case.
func fold(text string) string { return strings.ToLower(width.Fold.String(trim(text))) }

func checkLine(text string, limit int) error {
	if utf8.RuneCountInString(text) > limit {
		return i18n.Reasonf("at most %d characters", limit)
	}
	if !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
		return i18n.Reasonf("one line of text, without control characters")
	}
	return nil
}

func parseLine(text string) (string, error) { return text, checkLine(text, maxLineLength) }

func parseRequired(text string) (string, error) {
	if text == "" {
		return "", i18n.Reasonf("it cannot be empty")
	}
	return parseLine(text)
}

func hotkeyValue(target *string) value {
	return optional(target, noHotkey, func(text string) (string, error) {
		if fold(text) == "off" {
			return "", nil
		}
		return parseLine(text)
	})
}

func switchValue(target *bool) value {
	return field(target, func(text string) (bool, error) {
		switch fold(text) {
		case "on", "true", "yes", "y", "1", "enable", "enabled", "开", "開":
			return true, nil
		case "off", "false", "no", "n", "0", "disable", "disabled", "关", "關":
			return false, nil
		}
		return false, i18n.Reasonf("write on or off")
	}, func(on bool) string {
		if on {
			return "on"
		}
		return "off"
	})
}

var durationUnits = strings.NewReplacer(" ", "",
	"seconds", "s", "second", "s", "secs", "s", "sec", "s", "秒", "s",
	"minutes", "m", "minute", "m", "mins", "m", "min", "m", "分钟", "m", "分鐘", "m",
	"hours", "h", "hour", "h", "hrs", "h", "hr", "h", "小时", "h", "小時", "h")

func durationValue(target *time.Duration, longest time.Duration) value {
	return field(target, func(text string) (time.Duration, error) {
		d, err := time.ParseDuration(durationUnits.Replace(fold(text)))
		if err != nil {
			return 0, i18n.Reasonf("write a time with its unit, such as 90s or 30m")
		}
		if d < minDuration || d > longest {
			return 0, i18n.Reasonf("from %s to %s", formatDuration(minDuration), formatDuration(longest))
		}
		return d.Round(time.Second), nil
	}, formatDuration)
}

func formatDuration(d time.Duration) string {
	switch {
	case d%time.Hour == 0:
		return fmt.Sprintf("%dh", d/time.Hour)
	case d%time.Minute == 0:
		return fmt.Sprintf("%dm", d/time.Minute)
	}
	return fmt.Sprintf("%ds", d/time.Second)
}

func parseFraction(text string) (float64, error) {
	text, percent := strings.CutSuffix(strings.Replace(fold(text), ",", ".", 1), "%")
	fraction, err := strconv.ParseFloat(trim(text), 64)
	if percent {
		fraction /= 100
	}
	if err != nil || !(fraction >= 0 && fraction <= 1) {
		return 0, i18n.Reasonf("write a number from 0 to 1, such as 0.6")
	}
	return fraction, nil
}

func formatFraction(fraction float64) string { return strconv.FormatFloat(fraction, 'g', 3, 64) }

func parseVariable(text string) (string, error) {
	text = strings.TrimPrefix(text, "$")
	if !isVariableName(text) {
		return "", i18n.Reasonf("write the name of a variable, such as OPENAI_API_KEY, and not the key")
	}
	return text, nil
}

// parseFolder refuses a relative path, which would depend on where the tray was started.
func parseFolder(text string) (string, error) {
	if rest, inHome := strings.CutPrefix(filepath.ToSlash(text), "~/"); inHome {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", err
		}
		text = filepath.Join(home, rest)
	}
	if !filepath.IsAbs(text) {
		return "", i18n.Reasonf("write a full path, or one that starts with ~/")
	}
	return parseLine(filepath.Clean(text))
}

func parsePoint(text string) (string, error) {
	parts := regexp.MustCompile(`^(-?\d{1,5})\s*[, ]\s*(-?\d{1,5})$`).FindStringSubmatch(fold(text))
	if parts == nil {
		return "", i18n.Reasonf("write auto, or X,Y such as 400,60")
	}
	x, _ := strconv.Atoi(parts[1])
	y, _ := strconv.Atoi(parts[2])
	return fmt.Sprintf("%d,%d", x, y), nil
}
