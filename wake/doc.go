// Package wake listens for a phrase of the user's own choosing, on the device.
//
// Load the published Backbone, Enroll a few takes of the phrase to get a Model, and Feed audio to a Detector made from both.
//
// # Method
//
//  1. Rows. 32 mel bands every 10 ms feed Google's speech_embedding network. Every 80 ms it gives 96 values, which are
//     whitened and scaled to unit length.
//  2. Head. A logistic regression over the phrase's rows learns from 320 variations of the takes: pace, vocal tract,
//     microphone, room, noise and talk on either side. Its negatives are half phrases, spliced phrases, jumbled pieces of the
//     takes and the background speech that it likes best. It may skip or repeat a row at a small cost, and is trained twice
//     more on the rows that it picks, so that pace does not blur it.
//  3. Warping. Each take is also matched by dynamic time warping, with an extra cost for any row that matches badly.
//  4. Score. Both are scaled by their peaks on background speech, by the takes' own scores, and by their score for the jumbled
//     takes, which is what the voice alone earns. So one threshold serves every phrase. Warping counts for a fifth in noise,
//     and for half in quiet.
//  5. End of the phrase. The last four rows are compared with the variations' mean row at each 10 ms around the end.
//  6. Rest. After four seconds in which no band has risen 6 dB above its recent mean, only the bands are computed, until one does.
//  7. Second stage. With a Recogniser, a score near the threshold is doubtful. The last second or so is written down and compared
//     by sound with what the same recogniser wrote of the takes, and with the phrase's name. Likeness adds to the score, and
//     unlikeness takes from it. A recogniser that did not hear the takes can only add.
//
// # What is left out, and why
//
// Without the second stage, a threshold 0.2 lower in noise cut the misses there from 22% to 14%, but raised the false wakes from
// 1.1 to 4.1 an hour. More audio before the phrase, or silence after it, made Parakeet worse in noise.
// Scoring the worst segment refused more sound-alikes, but missed more phrases. A small network that makes noisy rows like
// clean ones did help, but it would be one more model, and there is nowhere to download it from.
//
// These did little or nothing: earlier layers as features, discriminant projections, noisy templates, twice the variations,
// averaging over shifts of time, gain and frequency, spectral subtraction, a small network as a third judge, and subtracting
// a score for speech in general.
package wake
