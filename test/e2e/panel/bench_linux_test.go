package panel_test

import (
	"testing"
	"time"

	"earshot/test/testkit/chromium"
	"earshot/test/testkit/program"
)

func BenchmarkIdleAfterThePanel(b *testing.B) {
	p, rest := program.New(b), func() { time.Sleep(time.Minute) }
	p.Start()

	address := p.Run("settings", "--print")
	page := chromium.Open(b, address+"&screen=audio")
	page.See("select", "Virtual-Mic")
	page.Use("nav a", "Bindings")
	page.See(".binding", "local")
	b.ReportMetric(p.Process().Megabytes(), "open-MB")

	page.Close()
	awaitStop(b, address)
	p.ReportCost(b, "closed", program.IdleTarget, rest)
}
