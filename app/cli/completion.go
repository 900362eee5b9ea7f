package cli

import (
	"embed"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"earshot/app/cli/console"
	"earshot/internal/i18n"
	"earshot/internal/protocol"
	"earshot/speech/models"
	"earshot/store"
)

//go:embed completion
var completionScripts embed.FS

type completionCommands struct {
	Completion completionCmd `cmd:"" help:"Print the script that completes commands in a shell."`
	Complete   completeCmd   `cmd:"" hidden:"" verbatim:""`
}

type completionCmd struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (c completionCmd) Run() error {
	script, err := completionScripts.ReadFile("completion/" + c.Shell)
	if err == nil {
		_, err = os.Stdout.Write(script)
	}
	return err
}

// completeCmd is what the scripts call, with the words so far. The last is the one being typed.
// It prints a word and its help on each line, or asks the shell for its own :file, :folder or :program.
type completeCmd struct {
	Words []string `arg:"" optional:""`
}

type offer struct{ word, help string }

func (c completeCmd) Run(app App, parsed *kong.Context) error {
	at, typed := place{node: parsed.Model.Node}, ""
	if last := len(c.Words) - 1; last >= 0 {
		for _, word := range c.Words[:last] {
			at.pass(word)
		}
		typed = c.Words[last]
	}
	var prefix string
	if name, value, joined := strings.Cut(typed, "="); joined && at.flag(name) != nil {
		at.pass(name)
		prefix, typed = name+"=", value
	}
	for _, o := range at.offers(app, typed) {
		if strings.HasPrefix(o.word, ":") {
			fmt.Println(o.word)
		} else if strings.HasPrefix(o.word, typed) {
			fmt.Printf("%s\t%s\n", console.OneLine(prefix+o.word), console.OneLine(o.help))
		}
	}
	return nil
}

// place is how far some words lead into the grammar.
type place struct {
	node      *kong.Node
	arguments int
	awaited   *kong.Value // the flag whose value comes next
}

func (p *place) pass(word string) {
	child := slices.IndexFunc(p.node.Children, func(n *kong.Node) bool { return n.Name == word || slices.Contains(n.Aliases, word) })
	switch flag := p.flag(word); {
	case word == "=": // bash splits --flag=value there
	case p.awaited != nil:
		p.awaited = nil
	case flag != nil && !flag.IsBool():
		p.awaited = flag.Value
	case child >= 0 && p.arguments == 0:
		p.node = p.node.Children[child]
	case !strings.HasPrefix(word, "-"):
		p.arguments++
	}
}

func (p *place) flags() []*kong.Flag {
	if p.node.Tag.Has("verbatim") {
		return nil
	}
	return slices.Concat(p.node.AllFlags(true)...)
}

func (p *place) flag(word string) *kong.Flag {
	for _, flag := range p.flags() {
		if word == "--"+flag.Name {
			return flag
		}
	}
	return nil
}

func (p *place) offers(app App, typed string) (offers []offer) {
	positional := p.node.Positional
	switch last := len(positional) - 1; {
	case p.awaited != nil:
		return valuesOf(app, p.awaited)
	case strings.HasPrefix(typed, "-"):
		for _, flag := range p.flags() {
			offers = append(offers, offer{"--" + flag.Name, i18n.T(flag.Help)})
			if flag.Tag.Negatable != "" {
				offers = append(offers, offer{word: "--no-" + flag.Name})
			}
		}
	case p.arguments <= last:
		return valuesOf(app, positional[p.arguments])
	case last >= 0 && positional[last].IsCumulative() && positional[last].Tag.Has("complete"):
		return []offer{{word: ":file"}} // more files, or a program's arguments
	case p.arguments == 0:
		for _, child := range p.node.Children {
			if !child.Hidden {
				offers = append(offers, offer{child.Name, i18n.T(child.Help)})
			}
		}
	}
	return offers
}

// valuesOf reads a value's enum or its complete tag, which lists words or names where they come from.
// What cannot be asked just now offers nothing.
func valuesOf(app App, value *kong.Value) (offers []offer) {
	switch source := value.Tag.Get("complete"); source {
	case ":setting":
		reply, _ := app.doSettings(protocol.Command{Op: protocol.OpConfigList})
		for _, setting := range reply.Settings {
			offers = append(offers, offer{setting.Key, i18n.T(setting.Help)})
		}
	case ":binding":
		reply, _ := app.doSettings(protocol.Command{Op: protocol.OpBindingList})
		for _, binding := range reply.Bindings {
			offers = append(offers, offer{binding.Name, binding.Provider})
		}
	case ":remote":
		reply, _ := app.doSettings(protocol.Command{Op: protocol.OpRemoteList})
		for _, remote := range reply.Remotes {
			offers = append(offers, offer{remote.Name, strings.Join(remote.Command, " ")})
		}
	case ":session":
		snapshot, _ := currentSnapshot()
		for _, session := range snapshot.Sessions {
			offers = append(offers, offer{session.ID, session.Name})
		}
	case ":provider", ":profile", ":transport":
		for _, p := range store.Providers {
			for _, word := range map[string][]string{":provider": {p.Name}, ":profile": p.Profiles, ":transport": p.Transports}[source] {
				if !slices.Contains(offers, offer{word: word}) {
					offers = append(offers, offer{word: word})
				}
			}
		}
	case ":model":
		for _, model := range models.List() {
			offers = append(offers, offer{word: model.Name})
		}
	default:
		for word := range strings.FieldsFuncSeq(source+","+value.Enum, func(r rune) bool { return r == ',' }) {
			offers = append(offers, offer{word: word})
		}
	}
	return offers
}
