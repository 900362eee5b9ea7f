package words

import (
	"strings"
	"sync"
)

// developersWords holds tools and formats that any project may speak of. None is also an ordinary word.
var developersWords = sync.OnceValue(func() *Index {
	x := new(Index)
	for entry := range strings.FieldsSeq(developersList) {
		name, said, _ := strings.Cut(entry, "=")
		for way := range strings.SplitSeq(said, ",") {
			if way == "" {
				way = name
			}
			x.terms = append(x.terms, term{name: name, sound: soundOf(partsOf(way)), origin: builtIn})
		}
	}
	x.arrange()
	return x
})

// After = come the ways to say a word, where its spelling misleads.
const developersList = `
	tmux nginx=engine-x OAuth=oh-auth pytest=pie-test mypy=my-pie PyPI=pie-p-i NumPy=num-pie SciPy=sigh-pie PyTorch=pie-torch
	pyenv=pie-env pylint=pie-lint Pyright=pie-right Pydantic=pie-dantic pyproject.toml virtualenv venv=v-env asyncio=async-io
	Jupyter matplotlib scikit-learn=sigh-kit-learn TensorFlow FastAPI SQLAlchemy=sequel-alchemy,s-q-l-alchemy Django=jango
	uvicorn=u-v-corn,you-vi-corn gunicorn=g-unicorn docstring
	kubectl=cube-control,cube-c-t-l,cube-cuddle Kubernetes=koober-netties kubeconfig=cube-config minikube=mini-cube
	Dockerfile Makefile Terraform Ansible Grafana systemd=system-d systemctl=system-c-t-l journalctl=journal-c-t-l
	sudo=soo-doo chmod=c-h-mod chown=c-h-own rsync=r-sync zsh ssh sshd stdin=s-t-d-in stdout=s-t-d-out stderr=s-t-d-err
	localhost crontab ripgrep ffmpeg=f-f-m-peg Neovim=neo-vim Xcode=x-code CMake=c-make LLVM WebAssembly
	GitHub GitLab Bitbucket .gitignore README=reed-me
	npm npx pnpm ESLint=e-s-lint webpack esbuild=e-s-build Vitest=vee-test TypeScript JavaScript tsconfig=t-s-config
	Node.js Next.js Vue.js=view-js jQuery package.json node_modules useEffect useState
	gofmt=go-f-m-t goroutine=go-routine goroutines=go-routines golangci-lint=go-lang-ci-lint gopls=go-p-l-s go.mod pprof=p-prof
	rustc=rust-c rustfmt=rust-f-m-t rustup Cargo.toml Gradle JUnit=j-unit Kotlin
	PostgreSQL=postgres-q-l Postgres MySQL=my-sequel,my-s-q-l SQLite=sequel-lite,s-q-lite MongoDB Redis DynamoDB
	Elasticsearch RabbitMQ GraphQL gRPC protobuf=proto-buff WebSocket websocket WebSockets websockets WebRTC webhook webhooks OpenAPI OpenSSL
	JSON YAML=yammel TOML=tommel JWT UUID UTF-8 regex=redge-ex,reg-ex mutex=mew-tex
	macOS=mac-o-s iOS=i-o-s Ubuntu Debian OpenAI ChatGPT
`

// homophones finds the developers' words that sound exactly like everyday ones, by the company that they keep.
func homophones(tokens []token) (found []match) {
	for i, t := range tokens {
		var left, right token
		if i > 0 && !t.startsClause() {
			left = tokens[i-1]
		}
		if i+1 < len(tokens) && !tokens[i+1].startsClause() {
			right = tokens[i+1]
		}
		if t.word == "dot" && right.word == "env" && (left.word == "" || left.is(common)) {
			found = append(found, match{from: i, to: i + 2, name: ".env"})
		}
		name := ""
		switch {
		case t.word == "jason" && (listed(" the a as valid invalid parse raw into ", left.word) || listed(" file files object schema body payload output response format ", right.word)):
			name = "JSON"
		case t.word == "sequel" && listed(" query queries statement injection database server ", right.word):
			name = "SQL"
		case t.word == "get" && listed(" rebase stash bisect reflog worktree checkout ", right.word),
			t.word == "get" && listed(" run do a the ", left.word) && listed(" status diff log push pull commit blame ", right.word):
			name = "git"
		}
		if name != "" && !t.attached() && !right.attached() {
			found = append(found, match{from: i, to: i + 1, name: name})
		}
	}
	return found
}
