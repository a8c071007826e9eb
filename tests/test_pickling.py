"""An analysis crosses from a worker process to its parent."""

import pickle

from argls import Analyzer
from tests.essays import ONE_SIDED


def check(analyzer):
    analysis = analyzer.analyze(ONE_SIDED, "markdown")
    links = [analysis.links_to(span) for span in analysis.spans]
    copy = pickle.loads(pickle.dumps(analysis))
    assert copy == analysis and copy.clauses == analysis.clauses
    assert any(links) and [copy.links_to(span) for span in copy.spans] == links
    return pickle.dumps(analysis)


def test_an_analysis_pickles(scripted):
    check(Analyzer())


def test_an_analysis_by_the_shipped_model_holds_no_array(analyzer):
    assert b"numpy" not in check(analyzer)
