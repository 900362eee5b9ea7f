// Package theme follows the desktop's choice of light or dark.
package theme

import "context"

// Watch reports whether the theme is light, at the start and after each change, until ctx ends.
// It reports nothing on a desktop that does not say.
func Watch(ctx context.Context, report func(light bool)) { watch(ctx, report) }
