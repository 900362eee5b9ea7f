package view

// Codes for commands that span several parts.
var (
	BindingInUse   = define("BINDING_IN_USE", "A call is running on this binding. End it, then edit the binding.")
	FileUnreadable = define("FILE_UNREADABLE", "The file cannot be opened. Check its path and permissions.")
)
