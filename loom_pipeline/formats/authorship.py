"""The sentence by which every output says who wrote its text."""

from loom_pipeline.story.corpus import DRAFT, Corpus


def describe_authorship(corpus: Corpus) -> str:
    if corpus.provider != DRAFT:
        text = (
            f"Synthetic data made with Loom. The model {corpus.model or corpus.provider} wrote the dialogue."
        )
    elif corpus.replay_model:
        text = "Synthetic data made with Loom. No model wrote the user's turns: Loom's draft writer did."
    else:
        text = "Synthetic data made with Loom. No model wrote it: Loom's draft writer did, by rules."
    if corpus.replay_model:
        text += f" The replies are those of the agent {corpus.replay_model}."
    return text
