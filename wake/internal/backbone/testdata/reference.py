"""Runs openWakeWord's own front end and embedding model on onnxruntime: int16 samples in, float32 rows out."""

import sys

import numpy as np
import onnxruntime

folder, hiss = sys.argv[1], float(sys.argv[2])
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1


def run(model: str, values: np.ndarray) -> np.ndarray:
    session = onnxruntime.InferenceSession(f"{folder}/{model}.onnx", options)
    return session.run(None, {session.get_inputs()[0].name: values.astype(np.float32)})[0].squeeze()


decibels = run("melspectrogram", np.frombuffer(sys.stdin.buffer.read(), "<i2")[None])
frames = np.log10(10 ** (decibels / 10) + hiss) + 2
windows = np.stack([frames[end - 76 : end] for end in range(80, len(frames) + 1, 8)])
sys.stdout.buffer.write(run("embedding_model", windows[..., None]).astype("<f4").tobytes())
