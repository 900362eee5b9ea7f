package rtc

import (
	"cmp"
	"net/url"
	"os"
	"strings"

	"golang.org/x/net/http/httpproxy"

	"earshot/internal/notices"
)

// refuseProxy fails if the environment names a proxy for endpoint. Only the offer could use it: the audio would go direct.
func refuseProxy(endpoint *url.URL) error {
	target := url.URL{Scheme: strings.Replace(endpoint.Scheme, "ws", "http", 1), Host: endpoint.Host}
	env := httpproxy.FromEnvironment()
	// A proxy that httpproxy cannot parse counts too, so it is given stand-ins.
	for _, named := range []*string{&env.HTTPProxy, &env.HTTPSProxy} {
		if strings.TrimSpace(cmp.Or(*named, os.Getenv("ALL_PROXY"), os.Getenv("all_proxy"))) != "" {
			*named = "proxy"
		}
	}
	if via, err := env.ProxyFunc()(&target); via != nil || err != nil {
		return notices.LiveProxyUnusable.Errorf("WebRTC audio cannot go through a proxy: use a WebSocket binding, or add %s to NO_PROXY", endpoint.Hostname())
	}
	return nil
}
