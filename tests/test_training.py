"""Trains for real, on a tiny corpus and a tiny encoder that needs no download."""

import json
import os
import shutil
from dataclasses import replace
from random import Random

import pytest
import torch
from rich.progress import Progress
from tokenizers import Tokenizer
from transformers import (
    AutoModel,
    BertConfig,
    ElectraConfig,
    PreTrainedTokenizerFast,
    RobertaConfig,
)

from argls.devices import Device, Task
from argls.errors import ModelError
from argls.learning.features import word_features
from argls.markers import Lexicon
from argls.prose import Syntax, read_prose
from argls.tagger.habits import IMPERSONAL
from argls.tagger.model import SHIPPED, Model
from argls.tagger.network.encoder import pretrained_encoder
from argls.tagger.network.from_onnx import network_from_onnx
from argls.tagger.network.layouts import Packing
from argls.toml_file import read_toml
from argls.training.adapting.targets import target_of
from argls.training.corpora.persuade import read_essays
from argls.training.precision import is_halved
from argls.training.tagger.batches import batch_of
from argls.training.tagger.examples import example_of
from argls.training.tagger.fit import ahead_of_time
from argls.training.tagger.loss import word_scores
from argls.training.tagger.recipe import Recipe
from argls.training.tagger.train import Sources, train_tagger
from argls.training.trainer import Trainer
from tests.corpus import write_corpus
from tests.essays import BODY, RECIPE, ROOT

STORY = "The fox crept along the wall. It was night, and the farmer had gone to bed."
TINY = """encoder = "{encoder}"
epochs = 8
encoder_rate = 1e-3
head_rate = 2e-3
held_out_topic = "libraries"
repeat_counter_claims = 0.2
draft_weight = 0.3
rewrites = {{ cut = 0.1, no_thesis = 0.1, thesis_last = 0.1, merge = 0.1, split = 0.1, mask_topic = 0.3 }}
"""


TUTOR = """
[tutor]
encoder = "{encoder}"
epochs = 8
batch = 4
encoder_rate = 1e-3
head_rate = 2e-3
"""


def tiny_encoder(folder, kind, width):
    torch.manual_seed(0)
    config = kind(
        vocab_size=30522,
        hidden_size=width,
        intermediate_size=64,
        num_hidden_layers=2,
        num_attention_heads=2,
        layer_norm_eps=1e-12,
    )
    AutoModel.from_config(config).save_pretrained(folder)
    tokenizer = Tokenizer.from_file(str(SHIPPED / "tokenizer.json"))
    PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def tiny_bert(tmp_path_factory):
    return tiny_encoder(tmp_path_factory.mktemp("bert"), BertConfig, 32)


@pytest.fixture(scope="module")
def tiny_roberta(tmp_path_factory):
    return tiny_encoder(tmp_path_factory.mktemp("roberta"), RobertaConfig, 48)


def test_training_exports_a_model_that_has_learned_and_resumes(argls, tmp_path, tiny_bert):
    (tmp_path / "recipe.toml").write_text(TINY.format(encoder=tiny_bert))
    corpus = write_corpus(tmp_path / "corpus.jsonl", 40)
    (tmp_path / "others.jsonl").write_text(
        "".join(json.dumps({"kind": "recipe", "text": RECIPE[n:]}) + "\n" for n in range(10))
    )
    (tmp_path / "arguments.jsonl").write_text(corpus.read_text().replace('"id"', '"kind"'))
    command = [
        "train",
        "tagger",
        "recipe.toml",
        "--corpus",
        corpus,
        "--genres",
        ".",
        "--workers",
        "1",
        "--out",
    ]
    first = argls(*command, "first")
    assert first.returncode == 0, first.stderr
    figures = json.loads(argls("evaluate", "tagger", corpus, "--model", "first", "--json").stdout)
    assert (
        min(figures[f"span F1, {label}"] for label in ("Position", "Claim", "Evidence", "Rebuttal"))
        > 0.8
    )
    quiet = json.loads(argls("evaluate", "genres", ".", "--model", "first", "--json").stdout)
    assert quiet["others with a span or finding (of 10)"] == 0

    # Told that recipes are arguments after all, it must tag them, and keep its lineage.
    (swapped := tmp_path / "swapped").mkdir()
    shutil.copy(tmp_path / "others.jsonl", swapped / "arguments.jsonl")
    refit = (
        "train",
        "genres",
        shutil.copytree(tmp_path / "first", tmp_path / "refit"),
        "--genres",
        swapped,
        "--dev",
        corpus,
    )
    assert "not an argument" in argls(*refit).stderr
    (swapped / "others.jsonl").write_text(
        10 * (json.dumps({"kind": "story", "text": STORY}) + "\n")
    )
    assert (done := argls(*refit)).returncode == 0, done.stderr
    quiet = json.loads(argls("evaluate", "genres", swapped, "--model", "refit", "--json").stdout)
    assert (
        quiet["arguments left untagged (of 10)"]
        == quiet["others with a span or finding (of 10)"]
        == 0
    )
    assert Model.read_lineage(tmp_path / "refit") == Model.read_lineage(tmp_path / "first")

    further = argls(*command, "further", "--start", "first")
    assert "int8 keeps the label" in further.stderr and further.returncode == 0, further.stderr
    assert (tmp_path / "further" / "document.onnx").read_bytes() != (
        tmp_path / "first" / "document.onnx"
    ).read_bytes()

    again = argls(*command, "second")
    assert again.returncode == 0 and "step " in first.stderr and "step " not in again.stderr


def test_a_teacher_alone_can_teach_the_network(tmp_path, tiny_bert, tiny_roberta, monkeypatch):
    monkeypatch.setattr("argls.training.tagger.loss._TEACHERS_SHARE", 1.0)
    recipe = TINY.format(encoder=tiny_bert) + TUTOR.format(encoder=tiny_roberta)
    (tmp_path / "recipe.toml").write_text(recipe)
    essays = read_essays(write_corpus(tmp_path / "corpus.jsonl", 24))
    sources = Sources(essays, (), (), Lexicon.read(SHIPPED / "markers.tsv"))
    device = Device.AUTO.resolved(Task.TRAINING)
    train_tagger(tmp_path / "recipe.toml", sources, tmp_path / "m", tmp_path, 1, device, Progress())
    network, reader = network_from_onnx(tmp_path / "m"), Model.load(tmp_path / "m").graphs.reader
    assert network.word_states.encoder.shape.width == 32
    assert word_scores(network, [batch_of(list(map(example_of, essays)), reader)])["accuracy"] > 0.9


def test_steps_that_other_processes_prepare_come_in_order():
    prepared = ahead_of_time(lambda step: (step, os.getpid()), range(5, 12), processes=2)
    steps, processes = zip(*map(prepared, range(5, 12)), strict=True)
    assert steps == tuple(range(5, 12)) and len(set(processes) - {os.getpid()}) == 2


@pytest.mark.parametrize("seed", range(5))
def test_packing_gives_every_item_a_cell_of_its_own_beside_its_neighbours(seed):
    random = Random(seed)
    lengths = [random.randint(1, 70) for _ in range(random.randint(1, 40))]
    packing = Packing.of(lengths)
    assert packing.items[packing.cells].tolist() == list(range(sum(lengths)))
    assert (packing.owners >= 0).sum() == sum(lengths)
    for owner, cells in enumerate(packing.cells.split(lengths)):
        assert set(packing.owners.flatten()[cells].tolist()) == {owner}
        assert len(set((cells // packing.owners.shape[1]).tolist())) == 1


def test_a_resumed_run_ends_where_an_unbroken_one_does(tmp_path):
    def weights_after(stops, checkpoint):
        for until in stops:
            torch.manual_seed(0)
            line = torch.nn.Linear(3, 1)
            trainer = Trainer(line, (0, 0.1), 30, tmp_path / checkpoint)
            while trainer.done < until:
                trainer.step(lambda _, line=line: line(torch.randn(8, 3)).square().mean())
            trainer.save()
        return line.weight.tolist()

    assert (
        weights_after([11, 30], "broken.pt")
        == weights_after([30], "whole.pt")
        != weights_after([11], "short.pt")
    )


@pytest.mark.parametrize("name", ["tiny_bert", "tiny_roberta"])
def test_our_encoder_computes_what_the_original_does(name, request):
    folder = request.getfixturevalue(name)
    tokens = torch.tensor([101, 2057, 2323, 102, 101, 2748, 102])
    places = torch.tensor([0, 1, 2, 3, 0, 1, 2])
    original = AutoModel.from_pretrained(folder, use_kernels=False).eval()
    wanted = torch.cat([original(chunk[None])[0][0] for chunk in tokens.split([4, 3])])
    ours = pretrained_encoder(str(folder))
    torch.testing.assert_close(ours(tokens, places, Packing.of([4, 3])), wanted)


def test_the_network_rebuilt_from_the_shipped_files_says_what_they_say():
    model, prose = Model.load(), read_prose(BODY, Syntax.PLAIN)
    target = target_of(network_from_onnx(SHIPPED), model, IMPERSONAL, prose, ())
    features = word_features(replace(model, sides=None), prose)
    assert (target.labels.argmax(1).numpy() == features.probabilities.argmax(1)).mean() > 0.9


def test_an_encoder_of_another_architecture_is_refused(tmp_path):
    with pytest.raises(ModelError, match="BERT or RoBERTa"):
        pretrained_encoder(str(tiny_encoder(tmp_path, ElectraConfig, 32)))


@pytest.mark.parametrize(
    ("device", "has_it", "halved"),
    [("cpu", True, True), ("cpu", False, False), ("cuda", False, True)],
)
def test_bfloat16_is_only_taken_where_it_is_quick(monkeypatch, device, has_it, halved):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": has_it})
    assert is_halved("quickest", torch.device(device)) is halved


def test_the_recipes_in_the_repository_can_be_read():
    recipes = [
        read_toml(path, Recipe)
        for name in ("tagger", "ablation", "trials")
        for path in (ROOT / "models" / name).glob("*.toml")
    ]
    assert len(recipes) == len(set(recipes)) > 1


def test_a_misspelt_recipe_is_refused(argls, tmp_path):
    (tmp_path / "recipe.toml").write_text('encoder = "x"\nepocs = 2')
    result = argls(
        "train",
        "tagger",
        "recipe.toml",
        "--corpus",
        write_corpus(tmp_path / "a.jsonl", 2),
        "--out",
        "m",
    )
    assert result.returncode == 1 and "epocs" in result.stderr


def test_mining_finds_phrases_like_the_seeds_and_no_topic_word(argls, tmp_path):
    assert (
        argls(
            "markers",
            "mine",
            write_corpus(tmp_path / "a.jsonl", 90),
            "--out",
            "new.tsv",
            "--rounds",
            "1",
        ).returncode
        == 0
    )
    mined = {
        e.phrase: e.element
        for e in Lexicon.read(tmp_path / "new.tsv").entries
        if e.origin == "mined"
    }
    assert {(element, phrase.split()[0]) for phrase, element in mined.items()} >= {
        ("claim", "additionally"),
        ("rebuttal", "yet"),
    }
    assert not {"uniforms", "gardens", "bicycles", "libraries"} & set(" ".join(mined).split())
