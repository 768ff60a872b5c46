"""The one place that imports ONNX Runtime."""

import os
from typing import Any

from patterns.runtime.errors import LexbootError


def import_onnxruntime() -> Any:
    """With its telemetry off."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # It is read on import, which already sends an event.
    try:
        import onnxruntime
    except ModuleNotFoundError as error:
        raise LexbootError(
            "Word vectors need onnxruntime, which is missing. It has no build for Intel Macs on Python 3.14 or later: "
            "there, install lexboot under Python 3.13; elsewhere, run `pip install onnxruntime`. "
            "Or learn without it by --no-vectors."
        ) from error
    onnxruntime.disable_telemetry_events()  # Windows has a second channel, which ignores the variable.
    return onnxruntime


def open_session(graph: bytes) -> Any:
    """On one thread, since batches are shared among threads or processes instead."""
    onnxruntime = import_onnxruntime()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # It would plan afresh for every length.
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
