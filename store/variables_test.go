package store

import (
	"os"
	"testing"

	"earshot/internal/protocol"
)

func TestAWithheldKeyIsStillReadAndGoesBack(t *testing.T) {
	const name = "EARSHOT_TEST_WITHHELD"
	t.Setenv(name, "sk-env\n")
	for range 2 {
		Withhold([]string{"", "EARSHOT_TEST_UNSET", name})
		key, err := Key(protocol.Binding{Provider: "openai", KeyEnv: name})
		if _, inherited := os.LookupEnv(name); inherited || key != "sk-env" || err != nil {
			t.Errorf("inherited: %t, and read as %q, %v", inherited, key, err)
		}
	}
	Withhold(nil)
	if _, invented := os.LookupEnv("EARSHOT_TEST_UNSET"); invented || os.Getenv(name) != "sk-env\n" {
		t.Error("the environment is not as it was")
	}
}
