"""Feeds int16 samples to openWakeWord with one phrase model, and prints the processor seconds that it took."""

import sys
import time

import numpy as np
from openwakeword.model import Model

STEP = 1280

samples = np.frombuffer(sys.stdin.buffer.read(), "<i2")
model = Model(wakeword_model_paths=[f"{sys.argv[1]}/alexa_v0.1.onnx"])
started = time.process_time()
for at in range(0, len(samples) - STEP + 1, STEP):
    model.predict(samples[at : at + STEP])
print(time.process_time() - started)
