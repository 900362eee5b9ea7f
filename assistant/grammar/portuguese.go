package grammar

func portuguese() phrasebook {
	return phrasebook{
		roles: map[role]string{
			send:     `(enviar|envia|envie|mandar|manda|mande) (|isso|isto|o|aí|lá|o rascunho|a mensagem|mensagem), enviá-lo, mandá-lo`,
			misheard: `(|o) (envies|mandes), o (envie|envia|mande), em via, (envia|envie|manda) (ele|ela)`,

			hesitation: `ahn`,
			okay:       `certo, (tá|está) (bom|bem|certo), tá, beleza, tudo bem, combinado, bom`,
			yes: `sim, claro, claro que sim, com certeza, isso (|mesmo|aí), exato, exatamente, correto, confirmo, pode, pode (ser|sim)
				uhum, aham, é isso (aí|mesmo)`,
			approval: `(parece|ficou) (bom|ótimo), (tá|está) ótimo`,
			goAhead:  `(vai|vá) em frente, faz isso, faça isso`,
			launch:   `manda (ver|bala), bora, vamos`,
			remark:   `perfeito, ótimo, muito (bem|bom), pronto, é (|só) isso, é tudo`,
			filler:   `hã, hum, então, bem, olha, só, melhor, (você|já) pode, podes`,
			polite:   `por favor, (se faz|faz) favor, (|muito) (obrigado|obrigada), valeu`,
			now:      `agora (|mesmo), já`,
			particle: `(para o|pro|ao) (claude|codex|gemini|agente)`,
			deferral: `depois, mais tarde, amanhã, ainda, por enquanto`,
			sequel:   `e, mas`,
			asking:   `poderia, devo, posso, será que, talvez, ou não`,

			no:      `claro que não, de jeito nenhum, nem pensar`,
			noOrNot: `não`,
			negator: `(ainda|por enquanto|melhor) não, nunca, jamais, nada, nem, sem, não (quero que|quero|precisa|é para|é pra|pode|deve)`,
			wait: `(espera|espere|aguarde|aguarda) (|aí|um pouco|um momento), peraí, pera (|aí), (|só) um (momento|segundo|minuto|instante), (cancela|cancelar|cancele) o envio, (|ainda) não terminei
				calma (|aí)`,
			cancel:       `(cancela|cancelar|cancele) (|isso), para, pare, esquece (|isso), deixa (pra|para) lá`,
			cancelOrUndo: `anular, anula (|isso)`,
			undo: `(desfazer|desfaz|desfaça) (|isso), (apaga|apague|risca) isso
				tira isso, (desfaz|desfaça|apaga|apague) a última frase`,
			wipe:    `(apaga|apagar|apague|limpa|limpar|limpe|descarta|descartar) (|o) rascunho`,
			goodbye: `desliga, desligar, desligue, (encerra|encerrar|encerre|terminar) (|a) (chamada|ligação)`,
			keep:    `(mantém|mantenha) isso`,
			asSaid:  `(como|do jeito que) eu (disse|falei)`,
		},
		shared:     `envie, mande, pare, sem, tá, bom, pronto, bora, envies`,
		standing:   `nunca, jamais, sem`,
		conditions: `se, quando, caso, assim que, depois (que|de), antes de`,
		gist: gistLists{
			negation:  `não, nenhum, nenhuma, ninguém, nem, sem, exceto, em vez de, ao invés de, mantenha, evite`,
			exclusive: `apenas, somente, no (máximo|mínimo)`,
			condition: `quando, caso, a menos que`,
		},
		plainAnswers: `sim, não`,
		ordinals: `(primeiro|primeira|opção um|número um), (segundo|segunda|opção dois|número dois), (terceiro|terceira|opção três|número três)
			(quarto|quarta|opção quatro|número quatro), (quinto|quinta)`,
		answering: map[cue]string{
			padding:    `o, a, e, usa, escolho, (|eu) (quero|prefiro)`,
			counter:    `opção, número`,
			lastOption: `último, última`,
			without:    `não, exceto, menos, nenhum, nenhuma, em vez (de|do|da)`,
			hedge:      `ou`,
		},
	}
}
