"""Runs each task briefly on a device, and compares the result with the CPU's."""

from collections.abc import Callable
from dataclasses import replace

import torch

from argls.analyzer import Analyzer
from argls.devices import Device, Task
from argls.errors import ModelError
from argls.extras import Extra
from argls.prose import Syntax, read_prose
from argls.settings import Settings
from argls.tagger.habits import IMPERSONAL
from argls.tagger.model import Model
from argls.tagger.network.from_onnx import network_from_onnx
from argls.tagger.network.stages import Network
from argls.training.adapting.targets import Target, rehearsal_texts, target_of
from argls.training.precision import is_halved
from argls.training.trainer import Trainer

_STEPS = 4


def check_tagging(device: str) -> str:
    text, analyzer = rehearsal_texts()[0], Analyzer(gpu=device)
    ours, theirs = (
        analyzer.analyze(text, settings=Settings(profile=None, device=where), force=True)
        for where in (Device.CUDA, Device.CPU)
    )
    if ours.warning:
        raise ModelError(ours.warning)
    pairs = ([found.span_at(at) for found in (ours, theirs)] for at in range(len(text)))
    share = sum((a and a.element) == (b and b.element) for a, b in pairs) / len(text)
    return _verdict(share >= 0.95, f"{share:.1%} of the text has the CPU's label")


def check_training(device: str) -> str:
    network, target = _untaught(device)
    network.word_states.encoder.halved = is_halved("quickest", torch.device(device))
    before, trainer = target.loss(network).item(), Trainer(network, (1e-4, 1e-3), _STEPS)
    for _ in range(_STEPS):
        trainer.step(lambda _: target.loss(network))
    return _fell(before, target.loss(network).item())


def check_adapting(device: str) -> str:
    from argls.training.adapting.adapt import fine_tune

    network, target = _untaught(device)
    before = target.loss(network).item()
    fine_tune(network, [target], [target], _STEPS // 2, lambda share: None)
    return _fell(before, target.loss(network).item())


def check_parsing(device: str) -> str:
    from argls.generator.parser import Parser
    from argls.generator.scheme import SHIPPED, Description

    text, notes = rehearsal_texts()[0].partition("\n")[0], list[str]()
    prose, scheme = read_prose(text, Syntax.PLAIN), Description.read(SHIPPED).schemes["microtexts"]
    parser = Parser.load(SHIPPED, None, device, notes.append)
    ours = parser.parse(text, prose, scheme)
    if parser.model.device.type != torch.device(device).type:
        raise ModelError(notes[-1])
    parser.model.to("cpu")
    found = [
        [(span.start, span.end, span.element) for span in parse.spans]
        for parse in (ours, parser.parse(text, prose, scheme))
    ]
    shared = len(set(found[0]) & set(found[1]))
    return _verdict(found[0] == found[1], f"{shared} of the CPU's {len(found[1])} spans are found")


CHECKS: dict[Task, tuple[Extra, Callable[[str], str]]] = {
    Task.TAGGING: ("gpu", check_tagging),
    Task.TRAINING: ("train", check_training),
    Task.ADAPTING: ("train", check_adapting),
    Task.PARSING: ("generator", check_parsing),
}


def _untaught(device: str) -> tuple[Network, Target]:
    """The shipped network, and labels that it does not give yet."""
    model, prose = Model.load(), read_prose(rehearsal_texts()[0], Syntax.PLAIN)
    network = network_from_onnx(model.folder).to(device)
    target = target_of(network, model, IMPERSONAL, prose, ())
    return network, replace(target, labels=target.labels.roll(1, 1))


def _fell(before: float, after: float) -> str:
    return _verdict(after < before, f"the loss went from {before:.2f} to {after:.2f}")


def _verdict(passed: bool, finding: str) -> str:
    if not passed:
        raise ModelError(finding)
    return finding
