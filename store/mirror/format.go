package mirror

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"fmt"
	"slices"

	"earshot/internal/notices"
)

// A file starts with a line that states its version and its form.
// A plain one goes on with the content's SHA-256 and the content, a sealed one with AES-256-GCM's nonce and output.
const (
	version      = 1
	plainHeader  = "earshot drafts 1 plain\n"
	sealedHeader = "earshot drafts 1 sealed\n"
)

func encodePlain(content []byte) []byte {
	sum := sha256.Sum256(content)
	return slices.Concat([]byte(plainHeader), sum[:], content)
}

func encodeSealed(content, key []byte) ([]byte, error) {
	gcm, err := newGCM(key)
	if err != nil {
		return nil, err
	}
	return gcm.Seal([]byte(sealedHeader), nil, content, []byte(sealedHeader)), nil
}

// decode asks for the key only if data is sealed.
func decode(data []byte, getKey func() ([]byte, error)) ([]byte, error) {
	if body, sealed := bytes.CutPrefix(data, []byte(sealedHeader)); sealed {
		key, err := getKey()
		if err != nil {
			return nil, err
		}
		return unseal(body, key)
	}
	if body, plain := bytes.CutPrefix(data, []byte(plainHeader)); plain && len(body) >= sha256.Size {
		sum, content := body[:sha256.Size], body[sha256.Size:]
		if sha256.Sum256(content) == [sha256.Size]byte(sum) {
			return content, nil
		}
	}
	var stated int
	if _, err := fmt.Fscanf(bytes.NewReader(data), "earshot drafts %d", &stated); err == nil && stated > version {
		return nil, notices.MirrorTooNew.Err()
	}
	return nil, notices.MirrorLost.Err()
}

func unseal(body, key []byte) ([]byte, error) {
	gcm, err := newGCM(key)
	if err != nil {
		return nil, notices.MirrorLost.Wrap(err)
	}
	content, err := gcm.Open([]byte{}, nil, body, []byte(sealedHeader))
	if err != nil {
		return nil, notices.MirrorLost.Wrap(err)
	}
	return content, nil
}

func newGCM(key []byte) (cipher.AEAD, error) {
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}
