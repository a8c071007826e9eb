"""Trains a side model for real, on a tiny encoder that needs no download."""

import json
import re
import shutil
import zlib
from dataclasses import fields
from itertools import pairwise
from random import Random

import numpy as np
import onnx
import pytest
import torch
from rich.progress import Progress
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import AutoModel, BertConfig, DebertaV2Config, PreTrainedTokenizerFast

from argls.errors import InputError, ModelError
from argls.tagger.labels import Label
from argls.tagger.model import SHIPPED
from argls.tagger.network.from_onnx import stored_weights
from argls.tagger.positions import POSITION_FEATURES
from argls.tagger.sides.cohesion import FEATURES, sentence_features
from argls.tagger.sides.outputs import Role, Side
from argls.toml_file import read_toml
from argls.training.corpora.persuade import Essay, LabelledSpan
from argls.training.corpora.sides import CodedSpan, CodedText, read_coded
from argls.training.sides.augmentation import Augmentation, Augmenter
from argls.training.sides.encoder import Encoder
from argls.training.sides.examples import example_of
from argls.training.sides.recipe import Recipe
from argls.training.sides.train import train_sides
from tests.essays import BODY, ROOT

THESES = ("We should keep the market.", "We should close the market.")
ENDINGS = ("So let it stay open.", "So let it be shut.")
POINTS = (
    ("The market brings joy.", "Families love its stalls."),
    ("The market makes dirt.", "Rubbish fills its streets."),
)
RECIPE = """encoder = "{encoder}"
steps = 200
batch_words = 100
encoder_rate = 2e-3
head_rate = 2e-3
lower_layers = 1
upper_layers = 1
frozen_layers = 0
pairs = 1
twins = 0.2
calm = 0.5
augmentation = {{ reverse = 0.5 }}
"""


@pytest.fixture(scope="module")
def tiny_deberta(tmp_path_factory):
    folder = tmp_path_factory.mktemp("deberta")
    torch.manual_seed(0)
    config = DebertaV2Config(
        vocab_size=99,
        hidden_size=32,
        intermediate_size=64,
        num_hidden_layers=2,
        num_attention_heads=2,
        relative_attention=True,
        position_buckets=16,
        position_biased_input=False,
        share_att_key=True,
        pos_att_type=["p2c", "c2p"],
        norm_rel_ebd="layer_norm",
        initializer_range=0.2,
    )
    AutoModel.from_config(config).save_pretrained(folder)
    words = sorted(set(" ".join([*THESES, *ENDINGS, *POINTS[0], *POINTS[1]]).split()))
    vocabulary = [(word, -1.0) for word in ("[UNK]", "[CLS]", "[SEP]", *words)]
    tokenizer = Tokenizer(models.Unigram(vocabulary, unk_id=0))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder)
    return folder


def write_labels(root):
    """Texts in which nothing but the thesis tells whose side a paragraph is on."""
    texts, labels = [], []
    for number in range(12):
        stance, first = number % 2, number // 2 % 2
        parts = [(THESES[stance], "T", "\n\n")]
        for side in (first, 1 - first):
            codes = "CD" if side == stance else "KQ"
            parts += zip(POINTS[side], codes, (" ", "\n\n"), strict=True)
        text, spans = "", []
        for words, code, gap in (*parts, (ENDINGS[stance], "Z*", "")):
            spans.append([len(text), len(text + words), code])
            text += words + gap
        texts.append({"id": str(number), "text": text})
        labels.append(
            {
                "id": str(number),
                "crc32": zlib.crc32(text.encode()),
                "split": "train" if number < 8 else "test",
                "position": THESES[stance],
                "opposite": THESES[1 - stance],
                "reversed_ending": ENDINGS[1 - stance],
                "spans": spans,
            }
        )
    for name, rows in (("essays/a", texts), ("sides/written", labels), ("sides/essays", [])):
        (root / name).parent.mkdir(exist_ok=True)
        (root / f"{name}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return root / "sides"


def test_a_trained_side_model_judges_sides_by_the_thesis(argls, tmp_path, tiny_deberta):
    """One step more, from the exported files, must not lose what it has learned."""
    recipe = RECIPE.format(encoder=tiny_deberta)
    (tmp_path / "recipe.toml").write_text(recipe)
    (tmp_path / "further.toml").write_text(recipe.replace("steps = 200", "steps = 1"))
    shutil.copytree(SHIPPED, tmp_path / "m", ignore=shutil.ignore_patterns("sides"))
    labels = write_labels(tmp_path)
    trained = argls("train", "sides", "recipe.toml", "--labels", labels, "--out", "first")
    assert trained.returncode == 0, trained.stderr
    further = "further.toml", "--labels", labels, "--start", "first", "--out", "m/sides"
    assert (trained := argls("train", "sides", *further)).returncode == 0, trained.stderr
    (tmp_path / "m/sides/fusion.toml").write_text(
        "tagger_side = 0\ntagger_role = 0\nside_model_role = 1"
    )
    scored = argls("evaluate", "sides", labels, "--model", "m", "--force", "--json")
    figures = json.loads(scored.stdout)
    assert figures["texts that take a position"] == 4 and figures["thesis right"] == 1
    assert min(figures["other side: F1"], figures["change side when reversed"]) > 0.8


def test_several_models_to_start_from_are_averaged(tmp_path, tiny_deberta):
    texts = read_coded(write_labels(tmp_path), {})

    def train(name, steps, *starts):
        recipe, out = tmp_path / "recipe.toml", tmp_path / name
        head = f"seed = {ord(name)}\nsteps = {steps}"
        recipe.write_text(RECIPE.format(encoder=tiny_deberta).replace("steps = 200", head))
        folders = [tmp_path / start for start in starts]
        train_sides(recipe, texts, None, folders, out, tmp_path / "runs", "cpu", Progress())
        weights = stored_weights(onnx.load(out / "second.onnx").graph).values()
        return np.concatenate([w.ravel() for w in weights if w.dtype == np.float32])

    one, other = train("a", 1), train("b", 1)
    assert np.abs(one - other).max() > 0.01
    np.testing.assert_allclose(train("c", 0, "a", "b"), (one + other) / 2, atol=1e-6)
    with pytest.raises(InputError, match="start from"):
        train("d", 0)


def test_a_resumed_run_reports_the_mean_loss_of_its_own_steps(argls, tmp_path, tiny_deberta):
    """At these rates nothing is learned, so ten steps cost about as much as any fifty."""
    recipe = RECIPE.format(encoder=tiny_deberta).replace("2e-3", "1e-9")
    labels = write_labels(tmp_path)
    for steps in (40, 100):
        (tmp_path / "recipe.toml").write_text(recipe.replace("steps = 200", f"steps = {steps}"))
        trained = argls("train", "sides", "recipe.toml", "--labels", labels, "--out", "m")
        assert trained.returncode == 0, trained.stderr
    resumed, whole = map(float, re.findall(r"\bside\s+(\d\.\d+)", trained.stdout + trained.stderr))
    assert resumed == pytest.approx(whole, rel=0.3)


def test_the_recipes_in_the_repository_can_be_read():
    paths = SHIPPED / "sides/recipe.toml", *ROOT.glob("models/recipes/sides/*.toml")
    recipes = [read_toml(path, Recipe) for path in paths]
    assert len({recipe.steps for recipe in recipes}) == len(recipes) > 1


def test_our_layers_compute_what_transformers_does(tiny_deberta):
    tokens, lengths = torch.randint(99, (75,), generator=torch.manual_seed(0)), [60, 1, 14]
    original, ours = AutoModel.from_pretrained(tiny_deberta), Encoder(tiny_deberta, range(99), 1, 1)
    wanted = torch.cat([original(part[None])[0][0] for part in tokens.split(lengths)])
    torch.testing.assert_close(ours.compare(ours.read(tokens, lengths), lengths), wanted)


def test_another_architecture_is_refused(tmp_path):
    config = BertConfig(vocab_size=9, hidden_size=12, intermediate_size=8, num_hidden_layers=1)
    AutoModel.from_config(config).save_pretrained(tmp_path)
    with pytest.raises(ModelError, match="DeBERTa-v3"):
        Encoder(tmp_path, range(9), 1, 0)


def test_a_text_that_has_changed_since_it_was_labelled_is_refused(tmp_path):
    labels, texts = write_labels(tmp_path), tmp_path / "essays" / "a.jsonl"
    texts.write_text(texts.read_text().replace("joy", "fun"))
    with pytest.raises(InputError, match="as it was labelled"):
        read_coded(labels, {})


def test_augmentation_keeps_every_text_usable_and_its_labels_consistent():
    texts = [text for text in read_coded(ROOT / "corpora" / "sides", {}) if text.split == "train"]
    examples = [example_of(text) for text in Random(0).sample(texts, 60)]
    shares = Augmentation(*[0.4] * len(fields(Augmentation)))
    augment, changed = Augmenter(examples, shares), 0
    for seed, example in enumerate(examples * 3):
        new = augment(example, Random(seed))
        changed += new.paragraphs != example.paragraphs
        assert all(new.paragraphs) and all(sentence.words for sentence in new.sentences)
        for sentence in new.sentences:
            assert (sentence.side is not None) >= (sentence.role in (Role.STATEMENT, Role.EVIDENCE))
            assert not (sentence.role is Role.THESIS and sentence.side is Side.OPPONENT)
    assert changed > 2 * len(examples)


def test_a_long_paper_is_cut_to_its_opening_its_thesis_one_stretch_and_its_ending():
    codes = ["L", "L", "T", *"D" * 30, "K", *"D" * 30, "Z"]
    text, spans = "", []
    for number, code in enumerate(codes):
        paragraph = f"{number} {'word ' * 98}ends."
        spans.append(CodedSpan(len(text), len(text + paragraph), code))
        text += paragraph + "\n\n"
    paper = example_of(CodedText("", text, tuple(spans)))
    augment, opposed = Augmenter([paper], Augmentation()), 0
    for seed in range(100):
        kept = [int(s.words[0]) for s in augment(paper, Random(seed)).sentences]
        opening, stretch, ending = kept[:3], kept[3:-1], kept[-1]
        assert (opening, ending) == ([0, 1, 2], len(codes) - 1)
        assert len(stretch) <= 16 and all(b == a + 1 for a, b in pairwise(stretch))
        opposed += codes.index("K") in stretch
    assert 40 < opposed < 75


def test_raters_have_a_say_only_between_statement_and_evidence():
    text = "We should stay. It is warm. Some want to go. It rains. So stay."
    bounds = list(pairwise([0, 15, 27, 44, 54, 63]))
    ours = zip(bounds, ["T", "C", "Q", "D", "Z"], strict=True)
    labels = [Label.CLAIM, Label.EVIDENCE, Label.CLAIM, Label.CONCLUSION, Label.EVIDENCE]
    theirs = tuple(LabelledSpan(*at, label) for at, label in zip(bounds, labels, strict=True))
    coded = CodedText("", text, tuple(CodedSpan(*at, code) for at, code in ours))
    sentences = example_of(coded, Essay("", text, theirs)).sentences
    assert [s.rated for s in sentences] == [None, Role.EVIDENCE, Role.STATEMENT, None, None]
    assert sentences[2].side is Side.OPPONENT


def test_calibration_brings_confidence_down_to_the_share_of_labels_that_are_right(argls, tmp_path):
    shutil.copytree(SHIPPED, tmp_path / "m")
    labels = write_labels(tmp_path)
    (tmp_path / "essays/a.jsonl").write_text(json.dumps({"id": "a", "text": BODY}))
    spans = json.loads(argls("analyze", "--format=jsonl", "-", stdin=BODY).stdout)["spans"]
    thesis = next([span["start"], span["end"], "T"] for span in spans if span["thesis"])

    def label_only(span):
        record = {"id": "a", "crc32": zlib.crc32(BODY.encode()), "split": "dev", "spans": [span]}
        (labels / "written.jsonl").write_text(5 * (json.dumps(record) + "\n"))

    def error():
        scored = argls("evaluate", "sides", labels, "--split", "dev", "--model", "m", "--json")
        return json.loads(scored.stdout)["calibration error"]

    label_only([0, len(BODY), "O"])
    assert "some labels right" in argls("train", "confidence", "m", "--labels", labels).stderr
    label_only(thesis)
    assert error() > 0.4
    assert (fitted := argls("train", "confidence", "m", "--labels", labels)).returncode == 0, (
        fitted.stderr
    )
    assert error() < 0.2


def test_cohesion_singles_out_a_sentence_on_another_subject():
    subjects = np.array([[2, 1, 0], [1, 2, 0], [0, 0, 2], [2, 2, 0]], np.float32)
    features = sentence_features([[5], [5, 5], [5]], subjects, subjects[0])
    with_the_rest, with_the_thesis = features[:, [POSITION_FEATURES, POSITION_FEATURES + 3]].T
    assert with_the_rest.argmin() == with_the_thesis.argmin() == 2
    alone = sentence_features([[1]], np.zeros((1, 3), np.float32))
    assert alone.shape == (1, FEATURES) and np.isfinite(alone).all()
