package grammar

func spanish() phrasebook {
	return phrasebook{
		roles: map[role]string{
			send: `envíalo, mándalo, envíelo, mándelo, enviarlo, mandarlo, envíaselo, mándaselo
				(enviar|envía|envíe|mandar|manda|mande) (|lo|eso|esto|el borrador|el mensaje|mensaje)`,
			misheard: `(|lo|la) (envíes|mandes|envías|mandas|enviamos|mandamos), (lo|la) (envíe|mande|envío|mando), envíala, en vía lo
				(envíes|mandes) (eso|esto|el borrador|el mensaje)`,

			hesitation: `eh, ehm, emm`,
			okay:       `vale, bueno, bien, de acuerdo, está bien, okey, venga`,
			yes: `sí, claro, claro que sí, por supuesto, correcto, exacto, eso es, confirmo, desde luego
				por supuesto que sí, así es`,
			approval: `(se ve|suena|me parece|así está) bien`,
			goAhead:  `adelante, hazlo, dale`,
			launch:   `vamos, ándale`,
			remark:   `perfecto, genial, muy bien, listo, ya está, eso es todo`,
			filler:   `ay, uy, pues, entonces, este, a ver, oye, mejor, solo, simplemente, (|ya) (|lo) puedes, que`,
			polite:   `por favor, porfa, (|muchas) gracias`,
			now:      `ahora (|mismo), ya`,
			particle: `(a|al) (claude|codex|gemini|agente)`,
			deferral: `luego, después, más tarde, mañana, todavía, aún, por ahora`,
			sequel:   `y, pero`,
			asking:   `podrías, puede, debo, quizás, tal vez, o no`,

			no:      `claro que no, para nada, de ninguna manera, ni hablar`,
			noOrNot: `no`,
			negator: `(todavía|aún|ya|así|ahora|por ahora|de momento|mejor) no, nunca, jamás, tampoco, nada, ni, sin, no (quiero|hay) que, no (quiero|debes|vayas a)`,
			wait: `(espera|espérate|espere) (|un momento|un segundo), no espera, un (momento|segundo|momentito), (cancela|cancelar) el envío
				(|todavía|aún) no he terminado`,
			cancel: `cancela, cancelar, cancélalo, cancele, cancela eso, para, detente, alto, olvídalo, déjalo, no lo hagas`,
			undo: `deshacer, deshaz (|eso|lo último), deshazlo, (borra|tacha) (eso|lo último)
				quita eso, (deshaz|borra|quita) (el último cambio|la última frase)`,
			wipe:    `(borra|borrar|vacía|vaciar|limpia|limpiar|descarta|descartar) (|el) borrador`,
			goodbye: `cuelga, colgar, (termina|terminar|finaliza|finalizar) (|la) llamada`,
			keep:    `(conserva|mantén) eso, consérvalo`,
			asSaid:  `(|tal) como lo (dije|he dicho)`,
		},
		shared:     `no, envíe, mande, vale, dale, alto, sin, ni, bien, genial`,
		standing:   `nunca, jamás, sin`,
		conditions: `si, cuando, en cuanto, después de, antes de, una vez`,
		gist: gistLists{
			negation:  `nunca, jamás, nada, nadie, ningún, ninguno, ninguna, tampoco, ni, sin, excepto, salvo, en (vez|lugar) de, mantén, conserva, evita`,
			exclusive: `solo, solamente, únicamente, como (máximo|mínimo)`,
			condition: `si, cuando, a menos que, hasta que`,
		},
		plainAnswers: `sí`,
		ordinals: `(primero|primera|primer|opción uno|número uno), (segundo|segunda|opción dos|número dos)
			(tercero|tercera|tercer|opción tres|número tres), (cuarto|cuarta|opción cuatro|número cuatro), (quinto|quinta)`,
		answering: map[cue]string{
			padding:    `el, la, lo, y, usa, elige, elijo, quiero, prefiero`,
			counter:    `opción, número`,
			lastOption: `último, última`,
			without:    `no, excepto, menos, salvo, ninguno, ninguna, en (vez|lugar) de`,
			hedge:      `o`,
		},
	}
}
