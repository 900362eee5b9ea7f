package assistant

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"earshot/agents"
	"earshot/internal/loop"
	"earshot/internal/notices"
	"earshot/speech/words"
)

const (
	keptProjects = 4
	// A scan is repeated at the start of a call once it is this old, or an agent has worked in the project.
	projectStale = 10 * time.Minute
	// restFactor keeps scanning to this fraction of the time, however large the project and however brisk the agent.
	restFactor = 30
	scanLimit  = time.Minute
	// projectsIdle is how long the indexes take up memory after the last speech.
	projectsIdle = 30 * time.Minute
)

// project is the index of the names in one folder.
type project struct {
	folder  string
	index   *words.Index       // nil until the first scan ends
	scanned time.Time          // zero once it is known to be out of date
	rest    time.Time          // no scan starts before it
	cancel  context.CancelFunc // nil unless a scan is under way
}

// projects holds the indexes, with the one that was used last in front. Speech never waits for one.
type projects struct {
	recent []*project
	idle   loop.Timer
	// dormant is true while nobody speaks, when moving between terminals should cost nothing.
	dormant bool
}

func (p *projects) find(folder string) *project {
	if at := slices.IndexFunc(p.recent, func(each *project) bool { return each.folder == folder }); at >= 0 {
		return p.recent[at]
	}
	return nil
}

func (p *projects) index(folder string) *words.Index {
	if found := p.find(folder); found != nil {
		return found.index
	}
	return nil
}

func (p *projects) outdate(folder string) {
	if found := p.find(folder); found != nil {
		found.scanned = time.Time{}
	}
}

func (p *projects) keepOnly(count int) {
	for _, dropped := range p.recent[min(count, len(p.recent)):] {
		if dropped.cancel != nil {
			dropped.cancel()
		}
	}
	p.recent = slices.Delete(p.recent, min(count, len(p.recent)), len(p.recent))
}

// prepareProject has the focused project's names ready before the first word about it.
func (a *Assistant) prepareProject() {
	if !a.Preferences().Respell {
		a.projects.keepOnly(0)
	} else if !a.projects.dormant && a.projects.find(a.focused.info.Project()) == nil {
		a.refreshProject()
	}
}

// refreshProject brings the focused project's names up to date while the user speaks.
func (a *Assistant) refreshProject() {
	all, folder := &a.projects, a.focused.info.Project()
	if folder == "" || !a.Preferences().Respell {
		return
	}
	all.dormant = false
	all.idle.Set(a.Loop, projectsIdle, func() {
		all.keepOnly(0)
		all.dormant = true
	})
	p := all.find(folder)
	if p == nil {
		p = &project{folder: folder}
	}
	all.recent = slices.Insert(slices.DeleteFunc(all.recent, func(each *project) bool { return each == p }), 0, p)
	all.keepOnly(keptProjects)
	if p.cancel != nil || time.Since(p.scanned) < projectStale || time.Now().Before(p.rest) {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), scanLimit)
	began := time.Now()
	p.cancel, p.scanned = cancel, began
	scan := a.scanner(a.focused)
	go func() {
		defer cancel()
		index, err := scan(ctx)
		a.Loop.Post(func() {
			p.cancel, p.rest = nil, time.Now().Add(restFactor*time.Since(began))
			if err != nil {
				if notices.CodeOf(err) == notices.RemoteOffline {
					p.scanned = time.Time{}
				}
				slog.Warn("a project's names could not be read", "cause", err)
				return
			}
			p.index = index
		})
	}()
}

// scanner returns what indexes a session's project, on the host that has it.
func (a *Assistant) scanner(s *session) func(context.Context) (*words.Index, error) {
	if far, ok := s.agent.(agents.Far); ok {
		return far.Words
	}
	info := s.info
	return func(ctx context.Context) (*words.Index, error) {
		if info.Host != "" { // a draft that was restored before its session
			return nil, notices.RemoteOffline.Err()
		}
		return a.ScanProject(ctx, info.Folder)
	}
}
