package codex

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/providers"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/codexlab"
)

var (
	freshToken  = codexlab.Token(time.Now().Add(time.Hour))
	freshSignIn = codexlab.SignIn(freshToken)
)

func writeIn(t *testing.T, folder, name, text string) {
	if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
		t.Error(err)
	}
}

func TestSignIns(t *testing.T) {
	const absent = "\x00"
	for name, c := range map[string]struct {
		auth, config string
		want         notices.Code
	}{
		"fresh":                    {freshSignIn, "", ""},
		"saved by an editor":       {"\ufeff" + strings.ReplaceAll(freshSignIn, `",`, "\",\r\n") + "\r\n", "", ""},
		"account only in a token":  {strings.Replace(freshSignIn, `"account_id":"lab-account"`, `"account_id":null`, 1), "", ""},
		"a key beside the tokens":  {strings.Replace(freshSignIn, "null", `"sk-other"`, 1), "", ""},
		"auto, with no keyring":    {freshSignIn, `cli_auth_credentials_store = "auto"`, ""},
		"missing":                  {absent, `# cli_auth_credentials_store = "keyring"`, notices.CodexSignInMissing},
		"no tokens":                {`{"tokens":null}`, "", notices.CodexSignInMissing},
		"expired":                  {codexlab.SignIn(codexlab.Token(time.Now().Add(-time.Second))), "", notices.CodexSignInExpired},
		"API key":                  {`{"OPENAI_API_KEY":"sk-other"}`, "", notices.CodexSignInAPIKey},
		"API key, with old tokens": {strings.Replace(freshSignIn, `"chatgpt"`, `"apikey"`, 1), "", notices.CodexSignInAPIKey},
		"keyring":                  {absent, "model = 'x'\r\n cli_auth_credentials_store='keyring' # safer\r\n", notices.CodexSignInKeyring},
		"keyring, with an old one": {freshSignIn, "\ufeffcli_auth_credentials_store = \"keyring\"", notices.CodexSignInKeyring},
		"auto":                     {absent, `cli_auth_credentials_store = "auto"`, notices.CodexSignInKeyring},
		"cut short":                {freshSignIn[:len(freshSignIn)/2], "", notices.CodexSignInUnreadable},
		"no account":               {`{"tokens":{"access_token":"opaque"}}`, "", notices.CodexSignInUnreadable},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			writeIn(t, folder, "config.toml", c.config)
			if c.auth != absent {
				writeIn(t, folder, "auth.json", c.auth)
			}
			login, err := readSignIn(folder)
			must.Code(t, err, c.want)
			if err == nil {
				must.Equal(t, login, signIn{freshToken, codexlab.Account})
			}
		})
	}
}

func TestTheUsersFolder(t *testing.T) {
	t.Setenv("HOME", "/home/someone")
	t.Setenv("CODEX_HOME", "")
	must.Equal(t, userFolder(), "/home/someone/.codex")
	t.Setenv("CODEX_HOME", "/elsewhere")
	must.Equal(t, userFolder(), "/elsewhere")
}

func TestTheTokenGoesOnlyToTheServiceOrLoopback(t *testing.T) {
	for endpoint, allowed := range map[string]bool{
		"": true, " ChatGPT.com/ ": true, "https://chatgpt.com:443/backend-api/other": true, "localhost:8080": true, "http://[::1]:8080": true,
		"http://chatgpt.com": false, "https://chatgpt.com:8443": false, "https://chatgpt.com.example": false,
		"https://notchatgpt.com": false, "https://chatgpt.com@relay.example": false, "http://192.0.2.1": false,
	} {
		_, err := New(providers.Account{Endpoint: endpoint, AllowPlain: true})
		if (err == nil) != allowed || err != nil && notices.CodeOf(err) != notices.LiveEndpointInvalid {
			t.Errorf("%q: %v", endpoint, err)
		}
	}
}

func FuzzSignIn(f *testing.F) {
	f.Add([]byte(freshSignIn))
	f.Add([]byte(`{"OPENAI_API_KEY":"` + voicelab.Key + `","tokens":{"access_token":"a.e30.c"}}`))
	f.Fuzz(func(t *testing.T, file []byte) {
		login, err := parseSignIn(file, time.Now())
		if err == nil && (login.token == "" || login.account == "") {
			t.Error("an incomplete sign-in was accepted")
		}
		if err != nil && (!strings.HasPrefix(err.Error(), "CODEX_SIGN_IN_") || strings.Contains(err.Error(), voicelab.Key)) {
			t.Errorf("err = %v", err)
		}
	})
}
