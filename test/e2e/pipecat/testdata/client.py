"""The least that pipecat needs to hold an OpenAI Realtime call on the default microphone and speaker.

Usage: client.py ENDPOINT CHUNKS, where CHUNKS is how many 10 ms go to the speaker at once.
The key is in VOICELAB_KEY.
"""

import os
import sys

import uvloop
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineParams, PipelineWorker
from pipecat.services.openai.realtime import events
from pipecat.services.openai.realtime.llm import OpenAIRealtimeLLMService
from pipecat.transports.local.audio import LocalAudioTransport, LocalAudioTransportParams
from pipecat.turns.user_start import ExternalUserTurnStartStrategy
from pipecat.turns.user_stop import ExternalUserTurnStopStrategy
from pipecat.turns.user_turn_processor import UserTurnProcessor
from pipecat.turns.user_turn_strategies import UserTurnStrategies
from pipecat.workers.runner import WorkerRunner

# The wire's own, so that pipecat resamples nothing.
RATE = 24000


async def converse(endpoint: str, chunks: int) -> None:
    devices = LocalAudioTransport(
        LocalAudioTransportParams(audio_in_enabled=True, audio_out_enabled=True, audio_out_10ms_chunks=chunks)
    )
    hearing = events.AudioInput(transcription=events.InputAudioTranscription(), turn_detection=events.TurnDetection())
    session = events.SessionProperties(audio=events.AudioConfiguration(input=hearing))
    model = OpenAIRealtimeLLMService(
        api_key=os.environ["VOICELAB_KEY"],
        base_url=endpoint,
        settings=OpenAIRealtimeLLMService.Settings(session_properties=session),
        enable_direct_mode=True,
    )
    # Without it the server's speech_started interrupts nothing.
    strategies = UserTurnStrategies(
        start=[ExternalUserTurnStartStrategy()], stop=[ExternalUserTurnStopStrategy(wait_for_transcript=False)]
    )
    turns = UserTurnProcessor(user_turn_strategies=strategies, enable_direct_mode=True)
    worker = PipelineWorker(
        Pipeline([devices.input(), turns, model, devices.output()]),
        params=PipelineParams(audio_in_sample_rate=RATE, audio_out_sample_rate=RATE),
        enable_rtvi=False,
        enable_turn_tracking=False,
        idle_timeout_secs=None,
    )
    runner = WorkerRunner()
    await runner.add_workers(worker)
    await runner.run()


uvloop.run(converse(sys.argv[1], int(sys.argv[2])))
