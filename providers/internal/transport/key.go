package transport

import (
	"net/url"
	"strings"

	"earshot/internal/notices"
	"earshot/providers"
)

// KeyFor returns the account's key. Only a server of the user's own may go without one.
func KeyFor(endpoint *url.URL, account providers.Account) (string, error) {
	key := strings.TrimSpace(account.Key)
	if key == "" && !providers.IsLoopback(endpoint) && !account.AllowPlain {
		return "", notices.LiveAuthRequired.Errorf("the binding has no key")
	}
	return key, nil
}
