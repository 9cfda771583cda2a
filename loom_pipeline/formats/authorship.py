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
    if corpus.imported_sessions:
        text += (
            " That holds for the sessions with events. The filler sessions are chats from the file "
            f"{corpus.settings.shareable()['filler_from']}: they may be real, and keep their own licence."
        )
    return text
