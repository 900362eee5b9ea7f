package app

import (
	"context"

	"earshot/app/backends"
	"earshot/app/cli"
	"earshot/app/doctor"
	"earshot/app/settings"
	"earshot/internal/protocol"
	"earshot/providers/local"
	"earshot/speech/worker"
	"earshot/store"
)

// CommandLine is the work that commands do in their own process.
func CommandLine() cli.App {
	return cli.App{
		ChooseLanguage: chooseLanguage,
		Run:            run, Offline: offline, Transcribe: transcribe,
		Agents: backends.Commands(""), AddRemote: addRemote, Autostart: switchAutostart,
		Doctor:          doctor.Adapters{TranscribeEnglish: transcribeEnglish, InstalledAgents: installedAgents},
		WakeRecogniser:  ownWakeRecogniser,
		GuardMutedSound: guardMutedSound,
	}
}

// offline runs a config, binding or remote command while no tray is running.
func offline(ctx context.Context, cmd protocol.Command) (protocol.Reply, error) {
	open := store.Open
	if cmd.Op == protocol.OpConfigGet || cmd.Op == protocol.OpConfigList || cmd.Op == protocol.OpBindingList || cmd.Op == protocol.OpRemoteList {
		open = store.OpenToRead
	}
	db, err := open(store.DefaultPath())
	if err != nil {
		return protocol.Reply{}, err
	}
	defer db.Close()
	recogniser := local.NewEngines()
	defer recogniser.Close()
	voice := worker.NewVoice()
	defer voice.Close()
	service, err := settings.New(db, settingsAdapters(recogniser, voice), nil)
	if err != nil {
		return protocol.Reply{}, err
	}
	return service.Do(ctx, cmd)
}
