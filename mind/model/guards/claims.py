"""One of the model's claims made into an intent, or refused with a FaultError."""

from functools import cache

from pydantic import TypeAdapter, ValidationError

from mind.intents import Intent
from mind.model.guards.evidence import Evidence, Placed
from mind.model.guards.grounding import check_grounds, is_known
from mind.model.guards.prose import claims_action, flattened
from mind.model.guards.times import birthday_of, trip_of, when_of
from mind.model.reply import Claim, FaultError, fault_of

_ACTING = ("done", "remove", "change", "correct", "draft")
_TALKING = ("discuss", "chat")


def placed_intent(given: dict[str, object], evidence: Evidence, after: int) -> Placed:
    try:
        claim = Claim.model_validate(given)
        span = evidence.place_of(_said(claim, evidence), after)
        if span is None:
            raise FaultError("said must be copied exactly from the message")
        fields = _fields(claim, span.of(evidence.message), evidence)
        placed = Placed(_intents().validate_python(fields), span, claim.earlier)
    except ValidationError as error:
        raise fault_of(error) from None
    check_grounds(placed, evidence)
    return placed


def _said(claim: Claim, evidence: Evidence) -> str:
    if claim.said or claim.kind in _ACTING or claim.trip:
        return claim.said
    return evidence.message


def _fields(claim: Claim, said: str, evidence: Evidence) -> dict[str, object]:
    fields = dict(claim.model_extra or {})
    when = when_of(claim, evidence)
    fields |= {"kind": claim.kind, "said": said, "text": claim.text, "when": when}
    if claim.kind in (*_TALKING, "ask", "draft", "correct", "metric") and not claim.text:
        fields["text"] = "" if claim.kind == "correct" else said
    if claim.kind in _TALKING:
        fields |= {"text": said, "answer": _answer(claim.kind, fields.get("answer"))}
    if claim.trip:
        trip = trip_of(claim.trip, said, when, evidence.context.now.date())
        fields |= {"trip": trip, "when": None}
    # A thing is better filed under no project than under one that nobody has heard of.
    if not is_known(str(fields.get("project", "")), evidence):
        del fields["project"]
    return fields | {"birthday": birthday_of(claim, evidence)}


def _answer(kind: str, given: object) -> str | None:
    answer = flattened(given) if isinstance(given, str) else ""
    if not answer and kind == "discuss":
        raise FaultError("answer is missing")
    if claims_action(answer):
        raise FaultError("answer must not say that anything was or will be saved, set or sent")
    return answer or None


@cache
def _intents() -> TypeAdapter[Intent]:
    return TypeAdapter(Intent)
