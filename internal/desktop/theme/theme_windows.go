package theme

import (
	"context"

	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"
)

func watch(ctx context.Context, report func(light bool)) {
	key, err := registry.OpenKey(registry.CURRENT_USER, `Software\Microsoft\Windows\CurrentVersion\Themes\Personalize`, registry.QUERY_VALUE|registry.NOTIFY)
	if err != nil {
		return
	}
	defer key.Close()
	changed, err := windows.CreateEvent(nil, 0, 0, nil)
	if err != nil {
		return
	}
	defer windows.CloseHandle(changed) //nolint:errcheck // nothing is left to do
	defer context.AfterFunc(ctx, func() { _ = windows.SetEvent(changed) })()
	const changes = windows.REG_NOTIFY_CHANGE_LAST_SET | windows.REG_NOTIFY_THREAD_AGNOSTIC
	for ctx.Err() == nil && windows.RegNotifyChangeKeyValue(windows.Handle(key), false, changes, changed, true) == nil {
		if light, _, err := key.GetIntegerValue("AppsUseLightTheme"); err == nil {
			report(light != 0)
		}
		if _, err := windows.WaitForSingleObject(changed, windows.INFINITE); err != nil {
			return
		}
	}
}
