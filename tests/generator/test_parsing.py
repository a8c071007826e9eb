"""Real training of FLAN-T5-small, and the shipped adapter on its real base."""

import json
import re
import subprocess
import sys
from dataclasses import replace
from itertools import product

import pytest
import torch
from rich.progress import Progress

from argls.errors import ModelError
from argls.generator.base import base_folder, load_base
from argls.generator.decoding import decode
from argls.generator.grammar import Grammar
from argls.generator.parser import Parser
from argls.generator.scheme import SHIPPED, Description, Form
from argls.generator.windows import windows_of
from argls.prose import Syntax, read_prose
from argls.toml_file import read_toml
from argls.training.generator.evaluation import parser_figures
from argls.training.generator.examples import texts_of
from argls.training.generator.recipe import Recipe
from argls.training.generator.train import train_generator
from benchmarks.client import Client
from tests.essays import ROOT
from tests.server.views import range_of

RECIPE = """base = "google/flan-t5-small"
form = "brief"
steps = {steps}
batch = 2
rate = 3e-3
dropout = 0.0
check_every = 15
products = "{products}"
"""
ABSTRACT = (
    "We randomly assigned 200 patients to the new drug or to placebo. Median survival was longer "
    "with the drug than with placebo (14 v 9 months; P = .01). The drug prolongs survival and "
    "should be offered to these patients."
)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """A user's own brat corpus."""
    folder = tmp_path_factory.mktemp("towns")
    things = product(["cars", "dogs", "drones", "fires", "boats"], ["loud", "dirty", "unsafe"])
    for number, (thing, fault) in enumerate(things):
        view, why = f"We should ban {thing}.", f"They are {fault}."
        (folder / f"{number}.txt").write_text(f"{view} {why}")
        (folder / f"{number}.ann").write_text(
            f"T1\tView 0 {len(view)}\t{view}\n"
            f"T2\tGround {len(view) + 1} {len(view) + 1 + len(why)}\t{why}\nR1\tBacks Arg1:T2 Arg2:T1\n"
        )
    return folder


def test_an_adapter_learns_a_users_scheme_and_parses_with_it(argls, corpus, tmp_path):
    (tmp_path / "recipe.toml").write_text(RECIPE.format(steps=30, products="float32"))
    launch = [
        sys.executable,
        "-m",
        "accelerate.commands.launch",
        "--cpu",
        "-m",
        "argls",
        "train",
        "generator",
    ]
    options = ["recipe.toml", "--corpus", f"towns={corpus}", "--out", "mine"]
    trained = subprocess.run([*launch, *options], cwd=tmp_path, capture_output=True, text=True)
    assert trained.returncode == 0 and "mean F1 on dev 100" in trained.stderr, trained.stderr
    text = "We should ban kites. They are loud."
    record = json.loads(
        argls("parse", "-", "--adapter", "mine", "--format", "jsonl", stdin=text).stdout
    )
    assert [(text[s["start"] : s["end"]], s["element"]) for s in record["spans"]] == [
        ("We should ban kites.", "view"),
        ("They are loud.", "ground"),
    ]
    assert (record["scheme"], record["relations"]) == (
        "towns",
        [{"source": 1, "target": 0, "type": "backs"}],
    )

    parser, scheme = (
        Parser.load(tmp_path / "mine", None, "cpu", print),
        Description.read(tmp_path / "mine").scheme(None),
    )
    figures = parser_figures(parser, scheme, texts_of(corpus, "test", False), plain=True)
    assert figures["Relation-F1, Morio"] == 100 >= figures["plain: Relation-F1, Morio"]
    prose = read_prose(ABSTRACT, Syntax.PLAIN)
    for form in Form:
        window = windows_of(prose, parser.marks, replace(scheme, window=30))[0]
        grammar = Grammar(window, replace(scheme, form=form), parser.marks)
        assert decode(parser.model, grammar).tokens == decode(parser.model, grammar, draft=1).tokens
    with pytest.raises(ModelError, match="for another base model"):
        Parser.load(SHIPPED, "google/flan-t5-small", "cpu", print)


class Interrupted(Progress):
    def update(self, task, completed=0, **_):
        if completed == 3:
            raise KeyboardInterrupt


def test_training_in_four_bits_resumes_where_it_stopped(corpus, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("argls.training.generator.train.SECONDS_BETWEEN_CHECKPOINTS", 0)
    (tmp_path / "recipe.toml").write_text(
        RECIPE.format(steps=4, products="4-bit") + "recompute = true"
    )
    run = (
        tmp_path / "recipe.toml",
        {"towns": corpus},
        None,
        tmp_path / "mine",
        tmp_path / "runs",
        "cpu",
    )
    with pytest.raises(KeyboardInterrupt):
        train_generator(*run, Interrupted())
    train_generator(*run, Progress())
    assert re.findall(r"at\s+step\s+(\d)", capsys.readouterr().out) == ["0", "2"]
    parser, text = Parser.load(tmp_path / "mine", None, "cpu", print), "We should ban kites."
    assert (
        parser.parse(
            text, read_prose(text, Syntax.PLAIN), Description.read(tmp_path / "mine").scheme(None)
        ).windows
        == 1
    )
    from safetensors.torch import load_file

    weights = load_file(tmp_path / "mine/adapter_model.safetensors")
    assert all(torch.isfinite(w).all() and w.any() for w in weights.values())


def test_the_generators_recipes_can_be_read():
    paths = [*(ROOT / "models/paper").glob("*.toml"), *SHIPPED.glob("recipe*.toml")]
    assert {read_toml(path, Recipe).base.rpartition("-")[2] for path in paths} == {
        "small",
        "base",
        "large",
        "xl",
        "xxl",
    }


def test_a_scheme_must_be_chosen(argls):
    result = argls("parse", "-", stdin=ABSTRACT)
    assert result.returncode == 2 and "microtexts" in result.stderr


def test_the_editor_parses_on_save_and_the_graph_gives_way_to_an_edit():
    uri = "file:///essays/abstract.txt"
    with Client() as client:
        client.configure(scheme="abstrct")
        client.open(uri, ABSTRACT, "plaintext")
        argument = {"uri": uri, "range": range_of(ABSTRACT, "The drug prolongs")}
        stopped = client.ask(
            "workspace/executeCommand", {"command": "argls.parse", "arguments": [argument]}
        )
        client.about(uri, "argls/analysis")
        client.change(uri, ABSTRACT + " ")
        assert client.reply(stopped)["error"]["code"] == -32801

        client.about(uri, "argls/analysis")
        client.inbox.clear()
        client.notify("textDocument/didSave", {"textDocument": {"uri": uri}})
        client.heard("workspace/codeLens/refresh")
        parse = client.about(uri, "argls/analysis")["parse"]
        assert [span["excerpt"].split()[:2] for span in parse["spans"]] == [
            ["Median", "survival"],
            ["The", "drug"],
        ]
        titles = [lens["command"]["title"] for lens in client.about(uri, "textDocument/codeLens")]
        assert titles == ["1 premise supports 2", "2 claim"]
        client.change(uri, ABSTRACT)
        assert client.about(uri, "argls/analysis")["parse"] is None


NEWER_PROCESSOR = """
import sys
class Pretend:
    def find_spec(self, name, *_):
        if name == "bitsandbytes.backends.cpu.ops":
            import bitsandbytes.functional
            bitsandbytes.functional.has_avx512bf16 = lambda: True
sys.meta_path.insert(0, Pretend())
from argls.generator.base import keep_peft_offline
keep_peft_offline()
assert sys.modules["bitsandbytes.backends.cpu.ops"].gemm_4bit_forward_kernel is None
assert not any(name.startswith("kernels") for name in sys.modules)
"""


def test_the_base_model_is_not_set_to_fetch_code_for_a_gpu():
    assert not load_base(base_folder("google/flan-t5-small", print)).use_kernels


def test_bitsandbytes_fetches_no_code_on_a_processor_where_it_would():
    subprocess.run([sys.executable, "-c", NEWER_PROCESSOR], check=True)
