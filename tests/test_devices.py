import subprocess
import sys

import pytest
import torch

from argls import Analyzer, Settings
from argls.devices import Device, Task, record_passed
from argls.errors import ModelError
from argls.training.gpu_checks import CHECKS
from benchmarks.teacher import shown_elements
from tests.essays import ESSAY, PAPER

ON_GPU = Settings(device=Device.CUDA, profile=None)


def test_the_torch_path_gives_the_labels_of_the_onnx_one(analyzer):
    through_torch, same = Analyzer(gpu="cpu"), []
    for text in (ESSAY, PAPER):
        ours, theirs = (
            through_torch.analyze(text, "markdown", settings=ON_GPU),
            analyzer.analyze(text, "markdown"),
        )
        assert not ours.warning and ours.spans != theirs.spans, (
            "it is the other path, with its own rounding"
        )
        same += (a == b for a, b in zip(shown_elements(ours), shown_elements(theirs), strict=True))
    assert sum(same) >= 0.99 * len(same)


def test_a_device_that_fails_in_the_middle_hands_over_to_the_cpu_and_says_so(analyzer):
    """torch's meta device takes the weights, and then cannot compute."""
    analysis = Analyzer(gpu="meta").analyze(ESSAY, "markdown", settings=ON_GPU)
    assert analysis.spans == analyzer.analyze(ESSAY, "markdown").spans
    assert "the GPU failed, so the CPU has taken over" in analysis.warning


@pytest.mark.skipif(torch.cuda.is_available(), reason="there is a GPU")
def test_asking_for_a_gpu_that_is_missing_is_an_error(argls):
    result = argls("analyze", "-", "--device", "cuda", stdin=ESSAY)
    assert (
        result.returncode == 1
        and "torch finds no CUDA device" in result.stderr
        and not result.stdout
    )


def test_the_servers_two_threads_give_the_very_result_of_one(analyzer):
    assert Analyzer(threads=2).analyze(PAPER, "markdown") == analyzer.analyze(PAPER, "markdown")


def test_looking_for_a_gpu_for_a_large_class_leaves_no_torch_in_memory(tmp_path, monkeypatch):
    monkeypatch.setenv("ARGLS_HOME", str(tmp_path))
    record_passed([Task.TAGGING])
    script = (
        "import sys; from argls.classes.essays import Choices; "
        "print(Choices().for_count(1_000_000).device, 'torch' in sys.modules)"
    )
    said = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert said.split() == ["cuda" if torch.cuda.is_available() else "cpu", "False"]


def test_auto_takes_a_gpu_only_for_a_task_that_has_passed(tmp_path, monkeypatch):
    monkeypatch.setenv("ARGLS_HOME", str(tmp_path))
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    assert {Device.AUTO.resolved(task) for task in Task} == {Device.CPU}
    record_passed([Task.PARSING])
    assert [task for task in Task if Device.AUTO.resolved(task) is Device.CUDA] == [Task.PARSING]
    assert Device.CUDA.resolved(Task.TRAINING) is Device.CUDA


@pytest.mark.parametrize("task", Task)
def test_each_check_of_a_gpu_passes_with_the_cpu_in_its_place(task):
    assert any(letter.isdigit() for letter in CHECKS[task][1]("cpu"))


def test_the_check_of_tagging_fails_on_a_device_that_cannot_compute():
    with pytest.raises(ModelError, match="the GPU failed"):
        CHECKS[Task.TAGGING][1]("meta")


@pytest.mark.skipif(torch.cuda.is_available(), reason="there is a GPU")
def test_checking_a_missing_gpu_names_what_was_not_run(argls):
    result = argls("check-gpu")
    assert result.returncode == 1
    assert [line.split()[:3] for line in result.stdout.splitlines()] == [
        ["not", "run", t] for t in Task
    ]
