package cli

import (
	"strings"

	"earshot/app/cli/console"
	"earshot/app/doctor"
	"earshot/internal/notices"
)

const verdictCells, subjectCells = 5, 15

type doctorCmd struct {
	Live bool `help:"Also connect to each cloud binding's provider, which may charge for that."`
}

// Run prints each finding as it comes, because some checks take seconds.
func (c doctorCmd) Run(app App) error {
	ctx, stop := untilSignal()
	defer stop()
	var failure error
	doctor.Examine(ctx, app.Doctor, doctor.Request{Live: c.Live, Settings: app.settings, Report: func(f doctor.Finding) {
		if f.Verdict == doctor.Failed {
			failure = notices.DoctorFailed.Err()
		}
		margin := padded(string(f.Verdict), verdictCells) + padded(f.Subject, subjectCells) + " "
		for line := range strings.SplitSeq(f.Text, "\n") {
			_ = console.Print(margin + console.OneLine(line))
			margin = padded("", verdictCells+subjectCells+1)
		}
	}})
	if ctx.Err() != nil {
		return console.ExitStatus(exitStopped)
	}
	return failure
}
