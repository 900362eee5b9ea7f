package app

import "earshot/app/cli"

// CommandLine is the work that commands do in their own process.
func CommandLine() cli.App {
	return cli.App{
		ChooseLanguage: chooseLanguage,
		Run:            run, Offline: offline, Transcribe: transcribe, ProxyACP: proxyACP,
		Terminals: terminalCommands(), Setup: setupCommands(), Wake: wakeCommands(),
		Autostart: switchAutostart, Doctor: examine,
	}
}
