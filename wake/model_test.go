package wake

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/test/testkit/must"
	"earshot/wake/internal/features"
	"earshot/wake/internal/match"
)

func smallModel() *Model {
	rows := func(count int) features.Rows { return make(features.Rows, count*features.Width) }
	return &Model{"x", make(features.Whitening, features.WhiteningSize), &match.Pattern{
		Head: rows(4), HeadScale: match.Scale{Zero: -1, Unit: 1}, Templates: []features.Rows{rows(4)}, WarpScale: match.Scale{Unit: 2},
		Ending: rows(match.LatestEnding - match.EarliestEnding + 1),
	}, wording{[]string{"Hey Earshot"}, "scripted"}}
}

func savedSmallModel(t testing.TB) []byte {
	path := filepath.Join(t.TempDir(), "model")
	must.Code(t, smallModel().Save(path), "")
	content, err := os.ReadFile(path)
	must.Code(t, err, "")
	return content
}

func TestMissingAndDamagedFiles(t *testing.T) {
	absent := filepath.Join(t.TempDir(), "absent")
	_, err := Open(absent)
	must.Code(t, err, notices.WakeNotEnrolled)
	for _, path := range []string{absent, "model.go"} {
		_, err = Load(path)
		must.Code(t, err, notices.WakeWeightsInvalid)
	}

	good := savedSmallModel(t)
	_, err = parseModel(good)
	must.Code(t, err, "")
	for _, change := range [][2]string{
		{`"format":1`, `"format":2`}, {`"head":[0,`, `"head":[`}, {`"whitening":[0,`, `"whitening":[`}, {`"ending":[0,`, `"ending":[`},
		{`"templates":[`, `"templates":[[],`}, {`"templates"`, `"other"`}, {`"unit":2`, `"unit":0`}, {`]}`, ``},
		{`"heard":[`, `"heard":[` + strings.Repeat(`"",`, match.MostTemplates)}, {`Hey`, strings.Repeat("y", longestText)},
	} {
		_, err = parseModel(bytes.Replace(good, []byte(change[0]), []byte(change[1]), 1))
		must.Code(t, err, notices.WakeEnrolmentInvalid)
	}
}

func FuzzParseModel(f *testing.F) {
	backbone := loadBackbone(f)
	f.Add(savedSmallModel(f))
	f.Fuzz(func(t *testing.T, content []byte) {
		model, err := parseModel(content)
		if err != nil {
			must.Code(t, err, notices.WakeEnrolmentInvalid)
			return
		}
		backbone.NewDetector(model, 1, &scripted{}).Feed(make([]int16, Rate/4))
	})
}

func TestAnOversizedModelCountsAsDamaged(t *testing.T) {
	good, path := savedSmallModel(t), filepath.Join(t.TempDir(), "model")
	for size, want := range map[int]notices.Code{largestFile: "", largestFile + 1: notices.WakeEnrolmentInvalid} {
		must.Code(t, os.WriteFile(path, append(bytes.Repeat([]byte(" "), size-len(good)), good...), 0o600), "")
		_, err := Open(path)
		must.Code(t, err, want)
	}
}

func TestSavingOverAReadableFileMakesItPrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no file modes")
	}
	path := filepath.Join(t.TempDir(), "model")
	must.Equal(t, os.WriteFile(path, nil, 0o600), nil)
	must.Equal(t, os.Chmod(path, 0o644), nil)
	must.Code(t, smallModel().Save(path), "")
	info, err := os.Stat(path)
	must.Equal(t, err, nil)
	must.Equal(t, info.Mode(), 0o600)
}
