package codex

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"earshot/internal/notices"
)

const (
	maxFile = 1 << 20
	// Codex rewrites its file in place, so a reader can meet half of it.
	readAttempts = 3
	rereadDelay  = 100 * time.Millisecond
)

// signIn is what a call needs of Codex's login. The refresh token is never decoded:
// it works only once, so using it would sign Codex out.
type signIn struct{ token, account string }

func userFolder() string {
	home, _ := os.UserHomeDir() // without one, the sign-in is reported as missing
	return cmp.Or(os.Getenv("CODEX_HOME"), filepath.Join(cmp.Or(home, os.DevNull), ".codex"))
}

func readSignIn(folder string) (signIn, error) {
	store := credentialStore(folder)
	if store == "keyring" { // a file beside it is left from an earlier sign-in
		return signIn{}, notices.CodexSignInKeyring.Err()
	}
	for attempt := 1; ; attempt++ {
		file, err := readFile(filepath.Join(folder, "auth.json"))
		switch {
		case errors.Is(err, fs.ErrNotExist) && store == "auto":
			return signIn{}, notices.CodexSignInKeyring.Err()
		case errors.Is(err, fs.ErrNotExist):
			return signIn{}, notices.CodexSignInMissing.Errorf("%s holds no auth.json", folder)
		case err != nil:
			return signIn{}, notices.CodexSignInUnreadable.Wrap(err)
		}
		login, err := parseSignIn(file, time.Now())
		if notices.CodeOf(err) != notices.CodexSignInUnreadable || attempt == readAttempts {
			return login, err
		}
		time.Sleep(rereadDelay)
	}
}

// readFile reads the start of a regular file, less any byte order mark. Opening a pipe could block for good.
func readFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fs.ErrInvalid
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFile))
	return bytes.TrimPrefix(data, []byte("\ufeff")), err
}

// credentialStore returns the setting that says where Codex keeps its sign-in, or "".
func credentialStore(folder string) string {
	config, _ := readFile(filepath.Join(folder, "config.toml")) // Codex needs none either
	if match := regexp.MustCompile(`(?m)^\s*["']?cli_auth_credentials_store["']?\s*=\s*["'](\w+)["']`).FindSubmatch(config); match != nil {
		return string(match[1])
	}
	return ""
}

// parseSignIn keeps the decoder's errors out of its own, since they may quote a token.
func parseSignIn(file []byte, now time.Time) (signIn, error) {
	var auth struct {
		Mode   string `json:"auth_mode"`
		APIKey string `json:"OPENAI_API_KEY"`
		Tokens struct {
			ID      string `json:"id_token"`
			Access  string `json:"access_token"`
			Account string `json:"account_id"`
		} `json:"tokens"`
	}
	if json.Unmarshal(file, &auth) != nil {
		return signIn{}, notices.CodexSignInUnreadable.Errorf("it is not the JSON that Codex writes")
	}
	token := strings.TrimSpace(auth.Tokens.Access)
	access := claimsOf(token)
	account := cmp.Or(strings.TrimSpace(auth.Tokens.Account), claimsOf(auth.Tokens.ID).Auth.Account, access.Auth.Account)
	switch {
	case strings.EqualFold(auth.Mode, "apikey"), token == "" && auth.APIKey != "":
		return signIn{}, notices.CodexSignInAPIKey.Err()
	case token == "":
		return signIn{}, notices.CodexSignInMissing.Err()
	case access.Expiry != 0 && access.Expiry <= float64(now.Unix()):
		return signIn{}, notices.CodexSignInExpired.Err()
	case account == "":
		return signIn{}, notices.CodexSignInUnreadable.Errorf("it names no ChatGPT account")
	}
	return signIn{token, account}, nil
}

type claims struct {
	Expiry float64 `json:"exp"`
	Auth   struct {
		Account string `json:"chatgpt_account_id"`
	} `json:"https://api.openai.com/auth"`
}

// claimsOf reads a JWT without verifying it. Of any other token nothing is known, and the server will judge it.
func claimsOf(token string) (c claims) {
	if parts := strings.Split(token, "."); len(parts) == 3 {
		payload, _ := base64.RawURLEncoding.DecodeString(strings.TrimRight(parts[1], "="))
		_ = json.Unmarshal(payload, &c)
	}
	return c
}
