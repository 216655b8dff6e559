from mind.embedded.kinds.classifier import Classifier, shipped
from mind.embedded.kinds.fit import examples, fingerprint, fit


def test_the_shipped_weights_are_those_of_the_examples():
    assert shipped().fingerprint == fingerprint(examples()), "run python -m mind.embedded.kinds.fit"


def test_a_fitted_classifier_knows_its_examples_after_saving(encoder, tmp_path):
    few = examples()[::25]
    fit(few, encoder).save(tmp_path / "weights.npz")
    classifier = Classifier.load(tmp_path / "weights.npz")
    for kind, text in few:
        chances = classifier.chances(text, encoder)
        assert max(chances, key=chances.get) == kind
