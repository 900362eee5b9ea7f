package notices

// Codes for agents on other hosts.
var (
	RemoteInvalid = failure("REMOTE_INVALID", "That remote cannot be added. Write it as `earshot remote add devbox -- ssh devbox`.")
	RemoteUnknown = failure("REMOTE_UNKNOWN", "There is no such remote. `earshot remote list` shows them.")
	RemoteSession = info("REMOTE_SESSION", "A remote session has opened. Go to its terminal, pick it in the tray, or say “switch to” and its name:")
	RemoteOffline = failure("REMOTE_OFFLINE", "The link to the agent's host was down, so nothing was sent. Try again when it is back.")

	RemoteUnreachable  = failure("REMOTE_UNREACHABLE", "The remote could not be reached. Try its command in a terminal.")
	RemoteAuthRequired = failure("REMOTE_AUTH_REQUIRED", "The remote wants a password or a passphrase, which Earshot never asks for. Set up a key with `ssh-copy-id`, and load it with `ssh-add`.")
	RemoteHostKey      = failure("REMOTE_HOST_KEY", "SSH does not know the remote's host key, or the key has changed. Connect once in a terminal, and check the key there.")
	RemoteNoAnswer     = failure("REMOTE_NO_ANSWER", "The remote's bridge did not answer. Check that the command passes its input on, as `docker exec -i` does, and that no login script waits for input.")
	RemoteNoisy        = attention("REMOTE_NOISY", "A login script on the remote prints text, which Earshot skips. Let it print only in interactive shells. It printed:")
	RemoteNoBridge     = failure("REMOTE_NO_BRIDGE", "Earshot's bridge is not on the remote. Run `earshot remote add` for it again.")
	RemoteVersion      = failure("REMOTE_VERSION", "The remote has another version of Earshot. Run `earshot remote add` for it again, or update Earshot there.")
	RemoteNotPrepared  = failure("REMOTE_NOT_PREPARED", "The remote could not be prepared. Fix the cause and run `earshot remote add` again.")

	BridgeBesideTray = failure("BRIDGE_BESIDE_TRAY", "Earshot's tray is running on the remote, and has its agents. End it there with `earshot quit`.")
	BridgeInTerminal = failure("BRIDGE_IN_TERMINAL", "The bridge cannot work through a terminal. Give `earshot remote add` a command without -t.")
)
