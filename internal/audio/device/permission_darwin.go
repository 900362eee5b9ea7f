package device

import "earshot/internal/platform/macos"

func (d direction) permitted() error {
	if !d.input {
		return nil
	}
	return macos.MayRecord()
}
