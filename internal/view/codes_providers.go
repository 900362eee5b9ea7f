package view

// Codes for a connection to a voice provider.
var (
	LiveAuthRequired        = define("LIVE_AUTH_REQUIRED", "The provider did not accept the key or sign-in. Enter it again with `earshot binding edit`.")
	LiveAccessDenied        = define("LIVE_ACCESS_DENIED", "The provider refused this account. Check its access to the model and voice.")
	LiveProtocolUnsupported = define("LIVE_PROTOCOL_UNSUPPORTED", "The server does not speak the expected protocol. Check the binding's endpoint, model and profile.")
	LiveNetwork             = define("LIVE_NETWORK", "The connection to the provider failed. Check the network and try again.")
	LiveRateLimited         = define("LIVE_RATE_LIMITED", "The provider's rate limit or quota was reached. Wait, or check the account's billing.")
	LiveSessionExpired      = define("LIVE_SESSION_EXPIRED", "The provider ended the call at its time limit. Start a new one; the draft is kept.")
	LiveEndpointInvalid     = define("LIVE_ENDPOINT_INVALID", "This endpoint cannot be used. Correct it with `earshot binding edit`.")
	LiveProxyUnusable       = define("LIVE_PROXY_UNUSABLE", "The proxy named in the environment cannot be used. Correct HTTPS_PROXY or NO_PROXY.")
)
