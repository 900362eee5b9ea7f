package view

// Operations that open the panel.
const (
	OpPanelOpen    Op = "panel.open"    // in the user's browser
	OpPanelAddress Op = "panel.address" // → Text, an address that opens it once
	OpDraftEdit    Op = "draft.edit"    // opens it on the draft editor
)
