"""Prints what rosbags, which this project did not write, finds in a run's log."""

import json
import sys
from pathlib import Path

from rosbags.highlevel import AnyReader

with AnyReader([Path(sys.argv[1])]) as reader:
    messages = [(each.topic, reader.deserialize(raw, each.msgtype)) for each, _, raw in reader.messages()]
ticks = [tick for topic, tick in messages if topic == "/skiprope/ticks"]
events = [[event.kind, event.text] for topic, event in messages if topic == "/skiprope/events"]
print(json.dumps({"ticks": len(ticks), "stage": ticks[-1].stage, "tau": ticks[-1].command_tau.tolist(), "events": events}))
