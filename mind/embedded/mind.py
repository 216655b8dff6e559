"""A message in, its plan out, with nothing leaving the machine."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from mind.embedded.answers import labelled_answer
from mind.embedded.context import at_hand, context_of, looked_up
from mind.embedded.evidence import weighed
from mind.embedded.introduction import read_introduction
from mind.embedded.marks import CHANGES, Context, Thing
from mind.embedded.operations import plan_of
from mind.embedded.reading import Reading
from mind.encoder import Encoder
from mind.entries import read_as
from mind.interface import (
    Answer,
    Comparison,
    DraftRequest,
    Outdated,
    Passage,
    Recounted,
    Trouble,
    Understanding,
    Written,
)
from mind.mail.changes import changed_exactly, changed_plainly
from mind.mail.prose import plainly
from mind.mail.wording import Wording, ends_with_a_sign_off
from mind.plan import Alteration, Ask, Correct, Instruct, Intent, Note, Setting, Task
from mind.query import Known, Query
from mind.scene import Scene
from mind.text.sentences import is_english
from mind.text.words import sharing_words

if TYPE_CHECKING:
    from mind.embedded.tagger import Tagger

MOST_THINGS = 40
_PATIENCE = 30  # seconds, for an encoder that is still being downloaded
_PROSE_WORDS = 60
_KEPT_WHOLE = ("note", "person", "idea", "lesson", "discuss", "chat", "answer")
_CORRECT = "/correct"


class EmbeddedMind:
    reads_rules = False

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._tagger: Tagger | None = None

    def load(self) -> None:
        """Blocks until it can read, or is known not to."""
        self._encoder.load()
        if self._encoder.ready:
            from mind.embedded.tagger import tagger_for  # brings numpy

            self._tagger = tagger_for(self._encoder)

    def sort_of(self, text: str) -> tuple[object, dict[str, float]]:
        """For `Likeness`, once the encoder is ready."""
        self.load()
        assert self._tagger
        return self._tagger.sort_of(text)

    async def understand(self, text: str, scene: Scene) -> Understanding:
        text = text.strip()
        if not text:
            return Understanding([])
        if introduction := read_introduction(text, scene):
            return Understanding([introduction])
        if labelled := labelled_answer(text, scene):
            return Understanding([labelled])
        if not is_english(text):
            # The search needs no English, and a question mark means the same everywhere.
            if text.endswith(("?", "？", "؟")):
                return Understanding([Ask(text=text, said=text, query=Query(words=text))])
            return Understanding([Note(text=text, said=text)], trouble=Trouble.LANGUAGE)
        if self._tagger is None and not self._encoder.failed:
            with suppress(TimeoutError):
                await asyncio.wait_for(asyncio.to_thread(self.load), _PATIENCE)
        if self._tagger is None:
            return Understanding([_unread(text, scene)], trouble=Trouble.NO_ENCODER)
        if text.lower().startswith(_CORRECT):
            return Understanding([await self._correction(text[len(_CORRECT) :].strip(), scene)])
        return Understanding(await self._plan(text, scene))

    async def judge(self, check: str, passages: Sequence[Passage], scene: Scene) -> Answer:
        return Answer(())

    async def recount(self, what: Recounted, passages: Sequence[Passage], scene: Scene) -> Answer:
        return Answer(())

    async def compare(self, pairs: Sequence[Comparison], scene: Scene) -> Sequence[Outdated]:
        return ()

    async def write(self, commission: DraftRequest, scene: Scene) -> Written:
        frame = commission.wording
        if commission.change:
            exact = changed_exactly(frame, commission.change)
            return Written(
                exact or changed_plainly(frame, commission.change), is_dictated=bool(exact)
            )
        plain = plainly(commission.gist)
        sign_off = "" if ends_with_a_sign_off(plain.body) else frame.sign_off
        return Written(
            Wording(frame.subject or plain.subject, frame.greeting, plain.body, sign_off)
        )

    async def _plan(self, text: str, scene: Scene) -> list[Intent]:
        reading = self._read(text, at_hand(text, scene), scene)
        if _is_prose(reading.things):
            return [Note(text=text, said=text)]
        if lost := [one for one in reading.things if _lacks_a_target(one, reading)]:
            meant = (known for one in reading.things for known in reading.meant(one, 0.1))
            known = await looked_up(lost, [*scene.spoken_of[:2], *meant], scene)
            if any(one not in reading.known for one in known):
                reading = self._read(text, known, scene)
        if any(one.operation in ("metric", "total") for one in reading.things):
            reading = replace(reading, measured=await scene.memory.measured())
        return await plan_of(reading) or [Note(text=text, said=text)]

    def _read(self, text: str, known: Sequence[Known], scene: Scene) -> Reading:
        tagger = self._tagger
        assert tagger

        things = weighed(tagger.things(text, context_of(scene, known)), known, scene)
        return Reading(
            things, known, scene, lambda said: tagger.things(said, Context()), tagger.closeness
        )

    async def _correction(self, words: str, scene: Scene) -> Intent:
        """After /correct: a wish for the entry if there is one, else a complaint as it stands."""
        for said in (f"no, {words}", words) if words else ():
            match await self._plan(said, scene):
                case [Alteration(has_a_wish=True) as wish]:
                    return Correct.model_validate(dict(wish) | {"kind": "correct", "said": words})
                case [Instruct() | Setting() as rule] if said == words:
                    return rule
                case [Correct()] if said == words:
                    return Correct(said=words)
        return Instruct(text=words, said=words, is_a_complaint=True) if words else Correct()


def _lacks_a_target(thing: Thing, reading: Reading) -> bool:
    is_named = thing.words("own", "old") and not thing.words("num")
    meant = reading.meant(thing)
    if thing.operation in ("reopen", "keep", "forget", "correct"):  # often not at hand
        meant = sharing_words(thing.words("own"), meant, lambda one: one.text)
    return thing.operation in (*CHANGES, "find") and bool(is_named) and not meant


def _is_prose(things: Sequence[Thing]) -> bool:
    """Long, and mostly nothing to do or to buy: an article or a diary entry."""
    lengths = [len(one.said.split()) for one in things]
    is_plain = not any(one.flag("remind", "meeting") for one in things)
    is_plain = is_plain and not any(one.flag("journal") for one in things[:1])
    practical = sum(
        length
        for one, length in zip(things, lengths, strict=True)
        if one.operation not in _KEPT_WHOLE and one.confidence > 0.7
    )
    is_long = bool(things) and len(things[0].message.split()) >= _PROSE_WORDS
    return len(things) > MOST_THINGS or (is_long and is_plain and practical < 0.3 * sum(lengths))


def _unread(text: str, scene: Scene) -> Intent:
    """With no tagger, a plain time still rings, a question is searched, and all is kept."""
    if text.endswith("?"):
        return Ask(text=text, said=text, query=Query(words=text))
    task = read_as("task", text, scene)
    if isinstance(task, Task) and (task.wants_reminder or (task.when and task.when.due)):
        return task
    return Note(text=text, said=text)
