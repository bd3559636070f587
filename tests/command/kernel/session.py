"""Plays the steps in a JSON file to a nimlab kernel, and writes what came back in its place."""

import json
import sys
import time
from pathlib import Path
from queue import Empty

from jupyter_client.manager import start_new_kernel

manager, client = start_new_kernel(kernel_name="nimlab", startup_timeout=600)


def collect(request, react=lambda shown: None):
    """The reply's status and all that the cell showed. `react` sees that as it grows."""
    shown = ""
    while True:
        react(shown)
        try:
            message = client.get_iopub_msg(timeout=0.02)
        except Empty:
            assert manager.is_alive()
            continue
        content = message["content"]
        if message["parent_header"].get("msg_id") != request:
            continue
        if content.get("execution_state") == "idle":
            while (reply := client.get_shell_msg(timeout=60))["parent_header"]["msg_id"] != request:
                pass
            return {"status": reply["content"]["status"], "shown": shown}
        shown += content.get("text", "") + content.get("data", {}).get("text/plain", "")
        shown += "\n".join(content.get("traceback", []))


def once(condition, action):
    done = []

    def react(shown):
        if not done and condition(shown):
            done.append(action())

    return react


def play(action, code, cue):
    if action == "run":
        return collect(client.execute(code))
    if action == "stop":
        return collect(client.execute(code), once(lambda it: cue in it, manager.interrupt_kernel))
    if action == "stop at file":
        appeared = once(lambda _: Path(cue).exists(), manager.interrupt_kernel)
        return collect(client.execute(code), appeared)
    if action == "stop when idle":
        manager.interrupt_kernel()
        time.sleep(0.5)
        return collect(client.execute(code))
    if action == "remove file":
        return collect(client.execute(code), once(lambda it: "Waiting" in it, Path(cue).unlink))
    if action == "behind":
        client.execute(cue)
        return collect(client.execute(code))
    if action == "type":
        request = client.execute(code, allow_stdin=True)
        client.get_stdin_msg(timeout=60)
        client.input(cue)
        return collect(request)
    request = client.complete if action == "complete" else client.inspect
    content = request(code, reply=True, timeout=600)["content"]
    return {"status": content["status"], "shown": json.dumps(content)}


try:
    script = Path(sys.argv[1])
    answers = []
    for step in json.loads(script.read_text()):
        answers.append(play(*step))
    script.write_text(json.dumps(answers))
finally:
    manager.shutdown_kernel(now=True)
