"""A sound essay, by paragraph, and the means to give it a flaw."""

INTRODUCTION = (
    "[lead: Our square is a car park. It was a market once.] "
    "[thesis: The town should close the square to cars.]"
)
FIRST = (
    "[claim: Children could play there again.] [data: In Ghent, twice as many now walk to school.]"
)
SECOND = "[claim: The air would be cleaner.] [data: Our own meter reads half as much on Sundays.]"
OTHER = "[counter_claim: Shopkeepers fear for their trade.] [counter_data: Most of them depend on drivers.]"
ANSWER = "[rebuttal: But walkers spend more.] [rebuttal_data: Takings in Bath rose by a tenth.]"
ENDING = "[conclusion: So let us give the square back to people.]"
SOUND = "\n\n".join([INTRODUCTION, FIRST, SECOND, OTHER, ANSWER, ENDING])


def essay(*paragraphs):
    return "\n\n".join(paragraphs)


def without(*parts):
    text = SOUND
    for part in parts:
        assert part in text
        text = text.replace(f"{part}\n\n", "").replace(part, "")
    return text
