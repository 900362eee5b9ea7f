//go:build !darwin

package store

const defaultTalkKey = "ctrl+alt+space"
