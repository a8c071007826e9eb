"""A tiny model-labelled corpus in PERSUADE's form, made from sentence patterns."""

import json
import random

_SUBJECTS = ["uniforms", "gardens", "bicycles", "libraries"]
_GOODS = [
    "save money",
    "keep us healthy",
    "bring people together",
    "teach us patience",
    "help the town",
]


def essay_rows(count):
    chance = random.Random(4)
    for number in range(count):
        subject = _SUBJECTS[number % len(_SUBJECTS)]
        first, second = chance.sample(_GOODS, 2)
        also = chance.choice(["Moreover", "Additionally"])
        but = chance.choice(["However", "Yet"])
        paragraphs = [
            [("Position", f"I believe that every school should have {subject}.")],
            [
                ("Claim", f"Firstly, {subject} {first}."),
                (
                    "Evidence",
                    f"For example, my aunt saw {subject} {first} last year. She told me so.",
                ),
            ],
            [
                ("Claim", f"{also}, {subject} {second}."),
                (
                    "Evidence",
                    f"Last spring my class found that {subject} {second}. We were all glad.",
                ),
            ],
            [
                ("Counterclaim", f"Admittedly, some say {subject} cost too much."),
                ("Rebuttal", f"{but}, the price is small."),
            ],
            [("Concluding Statement", f"To sum up, schools need {subject} because they {first}.")],
        ]
        text, spans = "", []
        for paragraph in paragraphs:
            for label, words in paragraph:
                spans.append({"start": len(text), "end": len(text) + len(words), "label": label})
                text += words + " "
            text = text.rstrip() + "\n\n"
        yield {"id": f"essay{number}", "text": text, "topic": subject, "spans": spans}


def write_corpus(path, count):
    path.write_text("".join(json.dumps(row) + "\n" for row in essay_rows(count)))
    return path
