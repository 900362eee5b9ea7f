package models

import (
	"io"
	"strings"

	"earshot/internal/i18n"
	"earshot/speech/models/internal/ggml"
)

// Names with a meaning of their own. The manifest has the rest.
const (
	// Speech stands for Parakeet and Small together, which is what dictation uses unless told otherwise.
	Speech = "speech"
	// Parakeet is the most accurate model for English and 24 other European languages.
	Parakeet = "parakeet"
	// Small is the Whisper that hears the other languages, and all of them on a slow computer.
	Small = "base"
	// Wake is the model that the wake word needs.
	Wake = "wake"
	// Voice is the voice that speaks on Linux. Windows and macOS have their own.
	Voice = "voice"
)

// model is one file in Dir, and where it comes from.
type model struct {
	name string
	// ready is the file as it is installed.
	ready file
	// beside are small files that are installed with it, and before it.
	beside []file
	// originals are the publisher's files, from which convert makes the same model where ready is not served.
	originals []file
	convert   func(out io.Writer, small [][]byte, weights io.Reader) error // the weights are the last original
	// copyChecked, if set, takes a user's own build of ready from a folder, which no checksum can vouch for.
	copyChecked func(out io.Writer, in io.Reader) error
	terms       string
}

// file is a published file, pinned by its place and its SHA-256.
type file struct {
	// folder is a URL, or a path below the hub.
	folder, name string
	bytes        int64 // 0 for a small file
	// sums lists the accepted checksums. A second one is that of Earshot's own conversion, which a mirror may serve.
	sums []string
}

func onHub(repository, revision, name string, bytes int64, sums ...string) file {
	return file{repository + "/resolve/" + revision, name, bytes, sums}
}

const (
	parakeetRepository, parakeetRevision = "nvidia/parakeet-tdt-0.6b-v3", "541d1f99c6b0c3cd0b11a95167540bb8edefd82b"

	voiceFolder = "rhasspy/piper-voices/resolve/787e2bde51f316fdd6727dbe37b765f37c766413/en/en_US/ljspeech/medium"

	whisperVocab = "8f680bba319e01a653d2e8a5dbc17a9157179e0576e6ce74ce0c06356c6e24f9"
)

var manifest = []model{
	{
		name: Wake,
		ready: file{"https://github.com/dscripka/openWakeWord/releases/download/v0.5.1", "embedding_model.onnx", 1_326_578,
			[]string{"70d164290c1d095d1d4ee149bc5e00543250a7316b59f31d056cff7bd3075c1f"}},
		terms: i18n.Mark(`The wake model is Google's speech_embedding, as openWakeWord publishes it. Earshot does not redistribute it.
openWakeWord's README credits this model to Google under Apache-2.0. The same README puts all its "included
pre-trained models" under CC BY-NC-SA 4.0, which forbids commercial use, without exempting this one.`),
	},
	{
		name:   Voice,
		ready:  file{voiceFolder, "en_US-ljspeech-medium.onnx", 63_531_379, []string{"6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22"}},
		beside: []file{{voiceFolder, "en_US-ljspeech-medium.onnx.json", 0, []string{"141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860"}}},
		terms:  i18n.Mark("The voice is Piper's ljspeech, which speaks English. It was trained on the LJ Speech recordings, which are in the public domain."),
	},
	whisper("tiny", 43_537_433, []string{"c2085835d3f50733e2ff6e4b41ae8a2b8d8110461e18821b09a15c40c42d1cca"}, whisperOriginals{
		revision: "169d4a4341b33bc18d8881c4b69c2e104e1cc0af", bytes: 151_061_672, vocab: whisperVocab,
		config:  "ffdccec4f3211f4c63310f2b7098f309fe70f3952cedc5e4d11e43f5b2379b98",
		weights: "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395",
	}),
	whisper(Small, 81_768_585, []string{
		"c577b9a86e7e048a0b7eada054f4dd79a56bbfa911fbdacf900ac5b567cbb7d9",
		"2031aa97347173fef126a7dc57ed74295456a6cbc1a23fd51ded22a1a7b2da73",
	}, whisperOriginals{
		revision: "e37978b90ca9030d5170a5c07aadb050351a65bb", bytes: 290_403_936, vocab: whisperVocab,
		config:  "a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1",
		weights: "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b",
	}),
	whisper("small", 264_464_607, []string{"49c8fb02b65e6049d5fa6c04f81f53b867b5ec9540406812c643f177317f779f"}, whisperOriginals{
		revision: "973afd24965f72e36ca33b3055d56a652f456b4d", bytes: 966_995_080, vocab: whisperVocab,
		config:  "e6a2b489da1b5aed65a8eb8d1e7466fa867ad5643a8bc138ba708bd56b2875c4",
		weights: "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b",
	}),
	whisper("large-v3-turbo", 874_188_075, []string{"317eb69c11673c9de1e1f0d459b253999804ec71ac4c23c17ecf5fbe24e259a1"}, whisperOriginals{
		revision: "41f01f3fe87f28c78e2fbf8b568835947dd65ed9", bytes: 1_617_824_864,
		vocab:   "e2aa043ef015641d363d8288e7c241c85e36a5c761fb303598e0710233344387",
		config:  "c5b526b3e3cd64cd8940dabb45e8ba726629e22d8ed389c29b552f9140daf04a",
		weights: "542566a422ae4f3fd23f1ba11add198fca01bbf82e66e6a2857b3f608b1eb9d1",
	}),
	{
		name: Parakeet,
		ready: onHub("handy-computer/parakeet-tdt-0.6b-v3-gguf", "85ac09ea12fc4b1112fa76810059364bc6adc9de",
			"parakeet-tdt-0.6b-v3-Q8_0.gguf", 739_508_576,
			"5859f77944efcd8eafa23a6350731960b2b55b2203df51f319665c807d802cc7",
			"fdbb0682340cb34b6fd0b1e8fc5661440c7a052f6a0a2321afb40f9bce7389c3"),
		originals: []file{
			onHub(parakeetRepository, parakeetRevision, "tokenizer.json", 0, "bd321b096832a3f270bd3b2a88823957920f1a5c5ada71114a26ea729d0cbe91"),
			onHub(parakeetRepository, parakeetRevision, "model.safetensors", 2_508_311_120, "3a2026366188c8c68598edbbff92f8d11590a08e0ae2e6775544e7b07d6a5e11"),
		},
		convert: func(out io.Writer, small [][]byte, weights io.Reader) error {
			return ggml.ConvertParakeet(out, parakeetLanguages, small[0], weights)
		},
		terms: i18n.Mark(`Parakeet TDT 0.6B v3 is NVIDIA's model, under CC BY 4.0. Earshot uses it with 8-bit weights, a download of 740 MB.
Where that file is not served, it downloads NVIDIA's original of 2.5 GB, converts it, and deletes the original.`),
	},
}

var parakeetLanguages = strings.Fields("bg cs da de el en es et fi fr hr hu it lt lv mt nl pl pt ro ru sk sl sv uk")

// whisperOriginals pins OpenAI's files for one size. bytes is the size of the weights.
type whisperOriginals struct {
	revision, config, vocab, weights string
	bytes                            int64
}

func whisper(size string, bytes int64, sums []string, from whisperOriginals) model {
	repository := "openai/whisper-" + size
	return model{
		name:  size,
		ready: onHub("ggerganov/whisper.cpp", "5359861c739e955e79d9a303bcbc70fb988958b1", "ggml-"+size+"-q8_0.bin", bytes, sums...),
		originals: []file{
			onHub(repository, from.revision, "config.json", 0, from.config),
			onHub(repository, from.revision, "vocab.json", 0, from.vocab),
			onHub(repository, from.revision, "model.safetensors", from.bytes, from.weights),
		},
		convert: func(out io.Writer, small [][]byte, weights io.Reader) error {
			return ggml.ConvertWhisper(out, small[0], small[1], weights)
		},
		copyChecked: ggml.Copy,
	}
}
