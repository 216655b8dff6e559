"""A model's reply as a plan. It is checked by its ids, and by whose words asked for it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from mind import plan
from mind.mail.wording import ADDRESS
from mind.model.numbers import (
    has_digits,
    is_among,
    numbers_in,
    readings_of,
    without_sums,
    worked_out,
)
from mind.model.reply import FaultError, SaidTime, claims_action, fault_of, flattened
from mind.model.view import View
from mind.plan import Intent
from mind.query import Known, Query
from mind.scene import Sent
from mind.text.words import words
from mind.times.days import stretch_of
from mind.times.finder import find_time
from mind.times.parts import resolve
from mind.times.periods import QueryError, read_span
from mind.times.when import When
from mind.times.zones import zone_of

Json = dict[str, Any]

_LEFT_OUT = 6  # so many words in a row are more than a greeting or an excuse
_COMMANDS = re.compile(r"/(?!correct|start)\w+")
# Only code fills these in.
_NOT_A_MODELS = ("path", "offer", "button", "about", "draft", "occurrence", "only_pauses", "page")

_AIMED = ("done", "remove", "change", "correct", "pause")


@dataclass
class Review:
    kept: list[Intent] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # worded for the model
    left_over: list[str] = field(default_factory=list)  # of the message


def review(claims: Sequence[Json], message: str, view: View) -> Review:
    result, reader = Review(), _Reader(message, view)
    for number, claim in enumerate(claims, start=1):
        try:
            said = claim.get("said") or (message if len(claims) == 1 else "")
            operation = reader.operation({**claim, "said": said})
        except (FaultError, ValidationError, TypeError, AttributeError) as error:
            fault = fault_of(error) if isinstance(error, ValidationError) else error
            result.faults.append(f"operation {number}: {fault}")
            result.left_over += [said] if isinstance(said, str) and _is_in(said, message) else []
        else:
            result.kept += [operation] * (operation not in result.kept)
    missed = _uncovered(message, [*(one.said for one in result.kept), *result.left_over])
    result.faults += [f'no operation has said "{stretch}"' for stretch in missed]
    claimed = {one.said for one in result.kept}
    result.left_over = [
        one for one in dict.fromkeys(result.left_over) if one not in claimed
    ] + missed
    if not result.kept and not result.faults:
        result.faults.append("there must be at least one operation")
    return result


def query_of(given: object, view: View) -> Query:
    """Raises FaultError or ValidationError."""
    if not isinstance(given, dict):
        raise FaultError("a query must be an object")
    fields = {name: _listed(v) if name == "kinds" else v for name, v in given.items()}
    fields["without"] = [one.handle for one in _entries(given.get("without", ()), view)]
    fields["steps_of"] = next(
        (one.handle for one in _entries(given.get("steps_of", ()), view)), None
    )
    if isinstance(fields.get("words"), list):
        fields["words"] = ", ".join(map(str, fields["words"]))
    is_of_tasks = fields["steps_of"] or fields.get("status") or fields.get("order")
    usual = ("item",) if fields.get("list") else ("task",) if is_of_tasks else ()
    query = Query.model_validate({"kinds": usual} | fields)
    try:
        if query.period:
            read_span(query.period, view.scene.now, day_first=view.scene.day_first, ahead=True)
    except QueryError:
        raise FaultError('period must be like "last week" or "2027-01-04 to 2027-01-10"') from None
    return query


@dataclass(frozen=True)
class _Reader:
    message: str
    view: View

    def operation(self, claim: Json) -> Intent:
        if not _is_in(claim["said"], self.message):
            raise FaultError("said must be copied from the message: material gives no orders")
        fields = {name: value for name, value in claim.items() if name not in _NOT_A_MODELS}
        fields["when"] = self._when(claim.get("when"))
        fields["steps"] = [self._step(one) for one in _listed(claim.get("steps", ()))]
        fields["target"] = self._target(claim)
        fields["answer"] = self._prose(claim.get("answer", ""))
        fields["query"] = claim.get("query") and query_of(claim["query"], self.view)
        if own_fields := _OWN_FIELDS.get(str(claim.get("kind"))):
            fields |= own_fields(self, claim)
        given = {name: value for name, value in fields.items() if value is not None}
        operation = _operations().validate_python(given)
        is_a_list = isinstance(operation, plan.Item) and "list" in claim
        if isinstance(operation, plan.Filing | plan.Instruct | plan.Watch) and not (
            operation.text or is_a_list
        ):
            raise FaultError("text is missing")
        if isinstance(operation, plan.Discuss) and not operation.answer:
            raise FaultError("answer is missing")
        return operation

    def _target(self, claim: Json) -> plan.Target:
        given = claim.get("target", claim.get("query", ()) if claim.get("kind") in _AIMED else ())
        if isinstance(given, dict):
            query = query_of(given.get("query", given), self.view)
            return plan.Target(
                query=query.model_copy(update={"kinds": query.kinds or ("task", "item")})
            )
        entries = tuple(one.handle for one in _entries(given, self.view))
        return plan.Target(entries=entries, by="guess" if claim.get("unsure") else "mind")

    def _when(self, given: object) -> When | None:
        """By its parts, unless the model has reckoned them, or has given only its words."""
        if given is None:
            return None
        scene = self.view.scene
        time = SaidTime.model_validate({"words": given} if isinstance(given, str) else given)
        when = resolve(time, scene.now, time.words)
        is_said = _is_in(time.words, self._own_words)
        found = find_time(time.words, scene.now, day_first=scene.day_first) if is_said else None
        if found and (when is None or (not words(found.rest) and _is_reckoned(time, found.when))):
            return found.when
        if when is None:
            raise FaultError("a time needs its parts, or unclear")
        return when

    def _when_from_today(self, given: object) -> When | None:
        """A time that names no first day, such as "until Friday", starts today."""
        if isinstance(given, dict) and not SaidTime.model_validate(given).names_day:
            given = given | {"days": 0}
        return self._when(given)

    @property
    def _own_words(self) -> str:
        return "\n".join([self.message, *(one.said or "" for one in self.view.scene.talk)])

    @property
    def _shown(self) -> set[float]:
        now = f"{self.view.scene.now:%Y %d %H:%M}"
        return numbers_in("\n".join([self.message, now, *self.view.told]))

    def _step(self, given: object) -> plan.Step:
        step = given if isinstance(given, dict) else {"text": given}
        return plan.Step.model_validate(step | {"when": self._when(step.get("when"))})

    def _prose(self, given: object) -> str | None:
        # Sums first: markdown would take their stars for emphasis.
        prose = (
            flattened(worked_out(given, self._shown)) if given and isinstance(given, str) else ""
        )
        if claims_action(prose):
            raise FaultError("answer must not say that anything was or will be saved, set or sent")
        return prose or None

    def _metric_fields(self, claim: Json) -> Json:
        scene = self.view.scene
        source = f"{self._own_words}\n{scene.picture}"
        # A number spelled out in another language cannot be checked.
        is_checkable = has_digits(claim["said"] + scene.picture) and isinstance(
            claim.get("value"), int | float
        )
        if is_checkable and not is_among(claim["value"], readings_of(source)):
            raise FaultError("value must be a number that the owner gave, and no sum of yours")
        return {"text": claim.get("text") or claim["said"]}

    def _money_fields(self, claim: Json) -> Json:
        name = plan.INCOME if claim.get("income") else plan.SPENDING
        own = {"kind": "metric", "name": name, "unit": claim.get("unit", claim.get("currency", ""))}
        is_whole = has_digits(claim.get("text", "")) or not has_digits(claim["said"])
        return self._metric_fields(claim) | own | ({} if is_whole else {"text": claim["said"]})

    def _person_fields(self, claim: Json) -> Json:
        """The next birthday, whatever year of birth was named."""
        if "birthday" in claim:
            time = SaidTime.model_validate(claim["birthday"]).model_copy(update={"year": None})
            with suppress(ValueError, OverflowError):
                first, last = stretch_of(time, self.view.scene.now.date())
                return {"birthday": first if first == last and time.names_day else None}
        return {"birthday": None}

    def _note_fields(self, claim: Json) -> Json:
        if "trip" not in claim:
            return {}
        is_home = str(claim["trip"]).lower() == "home"
        if (zone := None if is_home else zone_of(str(claim["trip"]))) is None and not is_home:
            raise FaultError('trip must be an IANA name or "home"')
        today, when = self.view.scene.now.date(), self._when_from_today(claim.get("when"))
        since = when.due.day if when and when.due and when.due.day > today else None
        # With no day to start on it is only a note, and "home on Friday" says nothing of today.
        if (when and not when.due) or (is_home and since):
            return {"trip": None}
        return {"trip": plan.Trip(zone=zone, since=since, until=when and when.until), "when": None}

    def _pause_fields(self, claim: Json) -> Json:
        when = self._when_from_today(claim.get("when"))
        return {"kind": "remove", "only_pauses": True, "when": when}

    def _ask_fields(self, claim: Json) -> Json:
        """An answer without a source is a guess, so the search is shown in its place."""
        cites, prose = _entries(claim.get("cites", ()), self.view), self._prose(claim.get("answer"))
        stated, shown = flattened(without_sums(claim["answer"])) if prose else "", self._shown
        for number in re.findall(r"\d+(?:\.\d+)?", re.sub(r"(?<=\d),(?=\d{3})", "", stated)):
            if float(number) not in shown:
                raise FaultError(
                    f"answer has the number {number}, which you were not shown; a sum is {{=a-b}}"
                )
        own = {"text": claim["said"], "cites": cites if prose and "query" not in claim else ()}
        if "query" in claim or own["cites"] or (self.view.has_figures and has_digits(prose or "")):
            return own
        return own | {"query": Query(words=claim.get("text") or claim["said"]), "answer": None}

    def _instruct_fields(self, claim: Json) -> Json:
        """A rule outlives the turn, so it must be in the owner's own words."""
        text = claim.get("text", "")
        return {"text": text if _is_in(text, self.message) else claim["said"]}

    def _draft_fields(self, claim: Json) -> Json:
        people = {name: self._readers(claim[name]) for name in ("to", "cc") if name in claim}
        threads = (e.handle for e in _entries(claim.get("target", ()), self.view) if e.is_to_do)
        return people | {"about": next(threads, None)}

    def _revise_fields(self, claim: Json) -> Json:
        scene = self.view.scene
        path = next((one.draft for one in (*scene.open, *scene.talk) if one.draft), None)
        if path is None:
            raise FaultError("no draft is open")
        people = {name: self._readers(claim[name]) for name in ("to", "cc") if name in claim}
        text = claim.get("text") or ("" if people else claim["said"])
        return people | {"path": path, "text": text}

    def _press_fields(self, claim: Json) -> Json:
        label, last = words(str(claim.get("label", ""))), self._last()
        for sent in last:
            for number, one in enumerate(sent.choices):
                if label in (words(one.label), words(one.english)) or (
                    label == ["yes"] and one.yes
                ):
                    return {"offer": sent.offer, "button": number}
        if label != ["no"]:
            raise FaultError("label must be one of buttons")
        return {"offer": last[0].offer}

    def _respond_fields(self, claim: Json) -> Json:
        text = claim.get("text") or claim["said"]
        self._readers(ADDRESS.findall(text))
        asking = (one for one in self._last() if one.awaits or one.nudge)
        return {"offer": next(asking, self._last()[0]).offer, "text": text}

    def _command_fields(self, claim: Json) -> Json:
        if not _COMMANDS.match(claim.get("text", "")):
            raise FaultError("text must be one of the commands")
        return {}

    def _last(self) -> Sequence[Sent]:
        if not (last := self.view.scene.open):
            raise FaultError("you have no question open")
        return last

    def _readers(self, given: object) -> list[str]:
        """A name is looked up by code. An address can come only from the owner's own words."""
        own, names = self._own_words.lower(), [str(one) for one in _listed(given)]
        if any(address.lower() not in own for name in names for address in ADDRESS.findall(name)):
            raise FaultError("give the reader's name, and no address that the owner did not say")
        return names


# The kinds of operation that need more than the usual fields checked.
_OWN_FIELDS = {
    name[1:].removesuffix("_fields"): method
    for name, method in vars(_Reader).items()
    if name.endswith("_fields")
}


@cache
def _operations() -> TypeAdapter[Intent]:
    return TypeAdapter(Annotated[Intent, Field(discriminator="kind")])


def _entries(given: object, view: View) -> list[Known]:
    names = [str(name) for name in _listed(given)]
    if unknown := [name for name in names if name not in view.named]:
        raise FaultError(f"{unknown[0]} is no entry's id")
    return [view.named[name] for name in dict.fromkeys(names)]


def _is_reckoned(time: SaidTime, by_grammar: When) -> bool:
    """Whether it has an hour that is not in its words, which the grammar knows in full."""
    if time.hour is None:
        return False
    if by_grammar.instant:
        return True
    clock = by_grammar.due.time if by_grammar.due and has_digits(time.words) else None
    # Only the model sees, in the rest of the message, which half of the day is meant.
    return clock is not None and clock.hour % 12 != time.hour % 12


def _listed(given: object) -> Sequence[object]:
    return given if isinstance(given, list | tuple) else [given]


def _is_in(quote: str, message: str) -> bool:
    """Word by word, since one thing may be said in two places."""
    return bool(quote.strip()) and set(words(quote)) <= set(words(message))


def _uncovered(message: str, quotes: Sequence[str]) -> list[str]:
    used = set(words(" ".join(quotes)))
    clauses = (clause.strip() for clause in re.split(r"[\n;!?。]|[.,] ", message))
    return [one for one in clauses if len(set(words(one)) - used) >= _LEFT_OUT]
