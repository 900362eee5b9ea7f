package panel_test

import (
	"testing"
	"time"

	"earshot/internal/testkit/chromium"
	"earshot/internal/testkit/program"
)

func BenchmarkIdleAroundThePanel(b *testing.B) {
	p, rest := program.New(b), func() { time.Sleep(15 * time.Second) }
	p.Start()
	p.ReportCost(b, "before", rest)

	address := p.Run("settings", "--print")
	page := chromium.Open(b, address+"&screen=audio")
	page.See("select", "Virtual-Mic")
	page.Use("nav a", "Bindings")
	page.See(".binding", "local")
	p.ReportCost(b, "open", rest)

	page.Close()
	awaitStop(b, address)
	p.ReportCost(b, "closed", rest)
}
