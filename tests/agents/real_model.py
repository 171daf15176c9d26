"""Runs an agent against a model that follows a script. Started inside the network namespace, with a job on its input.

A step of the script is `{"text": …}`, `{"call": NAME, "input": …}`, or both. What the agent printed and what it asked
of the model go to the output as JSON.
"""

import json
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

# Nothing else listens in a new namespace, so the port can be fixed.
ADDRESS = ("127.0.0.1", 8080)
OFF_SCRIPT = {"text": "The script has ended."}


def openai_responses(step, number, model):
    yield {"type": "response.created", "response": {"id": f"resp_{number}"}}
    if "text" in step:
        content = [{"type": "output_text", "text": step["text"]}]
        item = {"type": "message", "id": f"msg_{number}", "role": "assistant", "content": content}
        yield {"type": "response.output_item.done", "item": item}
    if "call" in step:
        item = {"type": "custom_tool_call", "call_id": f"call_{number}", "name": step["call"], "input": step["input"]}
        yield {"type": "response.output_item.done", "item": item}
    yield {"type": "response.completed", "response": {"id": f"resp_{number}"}}


def gemini_content(step, number, model):
    parts = [{"text": step["text"]}] if "text" in step else []
    if "call" in step:
        parts.append({"functionCall": {"name": step["call"], "args": step["input"]}})
    yield {"candidates": [{"content": {"role": "model", "parts": parts}, "finishReason": "STOP"}]}


def anthropic_messages(step, number, model):
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"type": "message", "id": f"msg_{number}", "role": "assistant", "model": model, "content": []}
    yield {"type": "message_start", "message": message | {"stop_reason": None, "usage": usage}}
    blocks = [({"type": "text", "text": ""}, {"type": "text_delta", "text": step["text"]})] if "text" in step else []
    if "call" in step:
        call = {"type": "tool_use", "id": f"toolu_{number}", "name": step["call"], "input": {}}
        blocks.append((call, {"type": "input_json_delta", "partial_json": json.dumps(step["input"])}))
    for index, (block, delta) in enumerate(blocks):
        yield {"type": "content_block_start", "index": index, "content_block": block}
        yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    reason = "tool_use" if "call" in step else "end_turn"
    yield {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage}
    yield {"type": "message_stop"}


ENDPOINTS = {"/responses": openai_responses, ":streamGenerateContent": gemini_content, "/messages": anthropic_messages}


class Model(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        answer = next((ENDPOINTS[end] for end in ENDPOINTS if self.path.partition("?")[0].endswith(end)), None)
        if answer is None:
            self.send_error(404)
            return
        request, step = json.loads(body), OFF_SCRIPT
        # A request without tools is an errand, such as naming the session.
        if request.get("tools"):
            self.server.requests.append(request)
            step = next(self.server.script, OFF_SCRIPT)
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in answer(step, f"{self.server.label}{len(self.server.requests)}", request.get("model")):
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())


def main():
    job = json.load(sys.stdin)
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        sys.exit("An agent is started only where loopback is the one network.")
    subprocess.run([job["ip"], "link", "set", "lo", "up"], check=True)
    server = ThreadingHTTPServer(ADDRESS, Model)
    server.script, server.requests, server.label = iter(job["script"]), [], job["label"]
    threading.Thread(target=server.serve_forever, daemon=True).start()
    done = subprocess.run(job["command"], stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")
    json.dump(
        {"code": done.returncode, "out": done.stdout, "err": done.stderr, "requests": server.requests}, sys.stdout
    )


if __name__ == "__main__":
    main()
